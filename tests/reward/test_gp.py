import numpy as np
import pytest
import torch
from scipy.special import ndtr

from askless.reward_model.gp import posterior as posteriors
from askless.reward_model.gp.ep import Labels, Sites, propagate, tilt
from askless.reward_model.gp.posterior import Posterior, chance
from askless.reward_model.gp.tuning import log_evidence, tuned
from askless.reward_model.reading.reader import EMBEDDED, GUESS, STATISTICS, WIDTH
from askless.reward_model.success.kernels import PublishedProcess, SuccessProcess


def on_a_line(places):
    points = torch.zeros(len(places), WIDTH, dtype=torch.float64)
    points[:, EMBEDDED.start] = torch.as_tensor(places)
    return points


def labels(signs, flip=0.0, weight=1.0):
    signs = torch.as_tensor(signs, dtype=torch.float64)
    return Labels(signs, torch.full_like(signs, weight), flip)


def fit(process, points, told):
    prior, nothing = Posterior.before(process, points), torch.zeros_like(told.signs)
    start = Sites(nothing, nothing)
    sites, weights = propagate(prior.project(points), told, start, sweeps=200, tolerance=1e-7)
    return prior.believing(weights), sites


@torch.no_grad()
def integrate(process, points, told):
    """Return the evidence, and the last point's chance of success, by Gauss-Hermite quadrature."""
    gram = process.covariance(points, points)
    gram += (process.variance(points) - gram.diagonal()).diag()
    nodes, masses = np.polynomial.hermite_e.hermegauss(32)
    places = np.indices([len(nodes)] * len(points)).reshape(len(points), -1)
    latent = (
        np.linalg.cholesky(gram.numpy()) @ nodes[places] + process.mean(points).numpy()[:, None]
    )
    agreed = ndtr(told.signs.numpy()[:, None] * latent[:-1])
    mass = (masses / masses.sum())[places].prod(0) * (
        told.flip + (1 - 2 * told.flip) * agreed
    ).prod(0)
    return mass.sum(), mass @ ndtr(latent[-1]) / mass.sum()


@pytest.mark.parametrize("flip", [0.0, 0.15])
@pytest.mark.parametrize(
    ("places", "signs"),
    [
        ([0.0, 0.4], [1]),
        ([0.0, 1.0, 0.3], [1, -1]),
        ([0.0, 0.5, 1.5, 0.2], [1, 1, -1]),
        ([0.0, 0.6, 1.2, 2.0], [-1, -1, -1]),
    ],
)
def test_ep_predicts_as_numerical_integration_does(places, signs, flip):
    process, points, told = PublishedProcess(), on_a_line(places), labels(signs, flip)
    posterior, _ = fit(process, points[:-1], told)
    _, exact = integrate(process, points, told)
    # EP is itself an approximation, and a looser one where the likelihood is not log-concave.
    assert chance(*posterior.latent(points[-1:])).item() == pytest.approx(
        exact, abs=0.02 if flip else 0.005
    )


def test_ep_follows_a_prior_mean_as_numerical_integration_does():
    process, points, told = SuccessProcess(True), on_a_line([0.0, 0.2, 0.1]), labels([-1, 1], 0.1)
    points[:, GUESS] = torch.tensor([0.5, -0.3, 0.8])
    posterior, _ = fit(process, points[:-1], told)
    _, exact = integrate(process, points, told)
    assert chance(*posterior.latent(points[-1:])).item() == pytest.approx(exact, abs=0.01)


def test_the_evidence_has_the_gradient_of_the_integrated_one():
    process, points, told = PublishedProcess(), on_a_line([0.0, 0.5, 1.5, 9]), labels([1, 1, -1])
    _, sites = fit(process, points[:-1], told)
    [slope] = torch.autograd.grad(log_evidence(process, points[:-1], sites), process.log_signal)
    before = np.log(integrate(process, points, told)[0])
    process.log_signal.data += 0.01
    after = np.log(integrate(process, points, told)[0])
    assert slope.item() == pytest.approx((after - before) / 0.01, abs=0.02)


def test_a_confidently_wrong_label_stays_finite_and_is_shrugged_off_only_if_ratings_can_err():
    mean, variance, sign = torch.tensor([[60.0], [1.0], [-1.0]], dtype=torch.float64)
    assert tilt(mean, variance, sign, 0.0)[0].item() == pytest.approx(-30, rel=0.01)
    assert tilt(mean, variance, sign, 0.1)[0].item() == pytest.approx(0, abs=1e-9)


def test_identical_dialogues_with_conflicting_labels_give_their_share():
    posterior, _ = fit(PublishedProcess(), on_a_line([0.0] * 40), labels([1, 1, 1, -1] * 10))
    assert chance(*posterior.latent(on_a_line([0.0]))).item() == pytest.approx(0.75, abs=0.02)


def test_ten_labels_of_a_tenth_the_weight_count_about_as_one():
    one, _ = fit(PublishedProcess(), on_a_line([0.0]), labels([1]))
    ten, _ = fit(PublishedProcess(), on_a_line([0.0] * 10), labels([1] * 10, weight=0.1))
    whole, light = (chance(*each.latent(on_a_line([0.0]))).item() for each in (one, ten))
    assert light == pytest.approx(whole, abs=0.06)


@pytest.fixture
def wave():
    rng = np.random.default_rng(0)
    places = rng.uniform(-4, 4, 300)
    return on_a_line(places), np.where(np.sin(2 * places) > rng.normal(0, 0.3, 300), 1, -1)


def test_the_sparse_posterior_agrees_with_the_exact_one(wave, monkeypatch):
    points, signs = wave
    sparse, _ = fit(PublishedProcess(), points, labels(signs))
    monkeypatch.setattr(posteriors, "MOST_EXACT", 300)
    exact, _ = fit(PublishedProcess(), points, labels(signs))
    assert len(sparse.inducing) < len(exact.inducing) == 300
    torch.testing.assert_close(
        *(chance(*p.latent(points)) for p in (sparse, exact)), atol=1e-3, rtol=0
    )


def test_absorbing_labels_one_by_one_comes_close_to_fitting_afresh(wave):
    points, signs = wave
    early, _ = fit(PublishedProcess(), points[:60], labels(signs[:60]))
    afresh, _ = fit(PublishedProcess(), points, labels(signs))
    later = early
    for at in range(60, 300):
        later, _ = later.absorb(points[at : at + 1], labels(signs[at : at + 1]))
    best = chance(*afresh.latent(points))
    gap_before, gap = ((chance(*p.latent(points)) - best).abs().mean() for p in (early, later))
    assert gap < 0.01 < 0.04 < gap_before


def test_tuning_picks_out_the_one_statistic_that_matters():
    points = torch.zeros(80, WIDTH, dtype=torch.float64)
    draws = torch.rand(points[:, STATISTICS].shape, generator=torch.Generator().manual_seed(0))
    points[:, STATISTICS] = draws.round() - 0.5
    process, told = SuccessProcess(False), labels(points[:, STATISTICS.start + 7].sign())
    for _ in range(3):
        process = tuned(process, points, fit(process, points, told)[1])
    variances = process.log_variances[-draws.shape[1] :].exp()
    assert variances[7] > 5 * variances.sort().values[-2]
