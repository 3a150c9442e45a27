"""Fits the Gaussian process to ratings, keeping their sites for the next fit to start from."""

from collections.abc import Sequence
from typing import Final

from torch import Tensor

from askless.reward_model.gp.ep import Labels, Projection, Sites, cavities, propagate
from askless.reward_model.gp.posterior import MOST_EXACT, Posterior, chance
from askless.reward_model.gp.process import Process
from askless.reward_model.gp.tuning import tuned
from askless.reward_model.success.ledger import Rating, column

_SWEEPS: Final = 12
_TOLERANCE: Final = 0.03
_REFIT_AFTER: Final = 0.02


def labels_of(ratings: Sequence[Rating], flip: float) -> Labels:
    signs = column(1 if rating.label.success else -1 for rating in ratings)
    return Labels(signs, column(rating.weight for rating in ratings), flip)


def sites_of(ratings: Sequence[Rating]) -> Sites:
    return Sites(column(r.precision for r in ratings), column(r.shift for r in ratings))


def refit_due(held: int, new: int) -> bool:
    """Say whether to fit afresh. Otherwise the `new` labels since the last fit are absorbed."""
    return held <= MOST_EXACT or new >= _REFIT_AFTER * held


def fitted(
    process: Process, points: Tensor, ratings: Sequence[Rating], flip: float
) -> tuple[Posterior, Projection]:
    """Run EP, and note each rating's site and held-out chance."""
    prior = Posterior.before(process, points)
    at = prior.project(points)
    labels = labels_of(ratings, flip)
    sites, weights = propagate(at, labels, sites_of(ratings), sweeps=_SWEEPS, tolerance=_TOLERANCE)
    means, variances = cavities(at.features, weights, sites, labels.weights)
    held_out = chance(at.means + means, variances + at.residuals)
    for rating, *found in zip(
        ratings, *(each.tolist() for each in (*sites, held_out)), strict=True
    ):
        rating.precision, rating.shift, rating.held_out = found
    return prior.believing(weights), at


def absorbed(
    posterior: Posterior, points: Tensor, ratings: Sequence[Rating], flip: float
) -> Posterior:
    for point, rating in zip(points, ratings, strict=True):
        posterior, site = posterior.absorb(point[None], labels_of([rating], flip))
        rating.precision, rating.shift = site.precisions.item(), site.shifts.item()
    return posterior


def retuned(process: Process, points: Tensor, ratings: Sequence[Rating]) -> Process:
    """Tune the hyperparameters on the newest ratings, which must have been `fitted`."""
    newest = ratings[-MOST_EXACT:]
    weights = column(rating.weight for rating in newest)
    return tuned(process, points[-MOST_EXACT:], Sites(*(weights * s for s in sites_of(newest))))
