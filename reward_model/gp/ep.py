"""Expectation propagation (Rasmussen and Williams 2006, section 3.6), in weight space.

Label i has the sign y = ±1 and the latent value f = m + φ·w + r, where w ~ N(0, I) and r is
independent noise. Its likelihood is ε + (1 − 2ε)·Φ(y·f): the probit, turned over with the chance
ε. All tensors are float64.
"""

import math
from typing import Final, NamedTuple

import torch
from torch import Tensor

_DAMPING: Final = 0.7


class Labels(NamedTuple):
    """`weights` in [0, 1] say how much of a whole label each counts for, and `flip` is ε."""

    signs: Tensor
    weights: Tensor
    flip: float


class Projection(NamedTuple):
    """For some points: m, the rows φ, and the variance of r."""

    means: Tensor
    features: Tensor
    residuals: Tensor


class Sites(NamedTuple):
    """Each likelihood's stand-in, exp(shift·g − precision·g²/2) with g = φ·w."""

    precisions: Tensor
    shifts: Tensor


class Gaussian(NamedTuple):
    mean: Tensor
    covariance: Tensor


def tilt(means: Tensor, variances: Tensor, signs: Tensor, flip: float) -> tuple[Tensor, Tensor]:
    """Return ∂ log Z and −∂² log Z in the mean, Z being the likelihood's mean under N(f).

    A flipped label can make the second negative. It is then taken as zero: the mean is still
    matched, and the posterior stays proper.
    """
    spread = (1 + variances).sqrt()
    z = signs * means / spread
    # In log space, as Φ(z) underflows for a confidently wrong label.
    log_z = torch.special.log_ndtr(z) + math.log(1 - 2 * flip)
    if flip:
        log_z = torch.logaddexp(log_z, torch.tensor(math.log(flip)))
    hazard = (1 - 2 * flip) / math.sqrt(2 * math.pi) * (-z.square() / 2 - log_z).exp()
    return signs * hazard / spread, (hazard * (z + hazard)).clamp(min=0) / spread.square()


def matched_sites(at: Projection, means: Tensor, variances: Tensor, labels: Labels) -> Sites:
    """Return the sites that match moments, given the cavities' `means` and `variances` of g."""
    slope, curvature = tilt(at.means + means, variances + at.residuals, labels.signs, labels.flip)
    precisions = curvature / (1 - variances * curvature)
    return Sites(precisions, means * precisions + slope * (1 + variances * precisions))


def combine(features: Tensor, sites: Sites, weights: Tensor) -> Gaussian:
    """Return the posterior of w."""
    precision = features.T @ (features * (weights * sites.precisions)[:, None])
    precision.diagonal().add_(1)
    covariance = torch.cholesky_inverse(torch.linalg.cholesky(precision))
    return Gaussian(covariance @ (features.T @ (weights * sites.shifts)), covariance)


def marginals(features: Tensor, posterior: Gaussian) -> tuple[Tensor, Tensor]:
    """Return the mean and variance of each g."""
    return features @ posterior.mean, ((features @ posterior.covariance) * features).sum(1)


def cavities(
    features: Tensor, posterior: Gaussian, sites: Sites, weights: Tensor
) -> tuple[Tensor, Tensor]:
    """Return the mean and variance of each g with its own label left out."""
    means, variances = marginals(features, posterior)
    kept = 1 - variances * weights * sites.precisions
    return (means - variances * weights * sites.shifts) / kept, variances / kept


def propagate(
    at: Projection, labels: Labels, sites: Sites, *, sweeps: int, tolerance: float
) -> tuple[Sites, Gaussian]:
    """Update all sites at once, from `sites`, until none moves by more than `tolerance`."""
    posterior = combine(at.features, sites, labels.weights)
    for _ in range(sweeps):
        matched = matched_sites(
            at, *cavities(at.features, posterior, sites, labels.weights), labels
        )
        moved = max(float((new - old).abs().max()) for new, old in zip(matched, sites, strict=True))
        if moved < tolerance:
            break
        sites = Sites(*(old.lerp(new, _DAMPING) for new, old in zip(matched, sites, strict=True)))
        posterior = combine(at.features, sites, labels.weights)
    return sites, posterior
