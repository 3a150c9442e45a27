"""The classifier's belief: exact while labels are few, on inducing points beyond (FITC)."""

from dataclasses import dataclass, replace
from typing import Final, Self

import torch
from torch import Tensor

from askless.agent.tensors import Tensors, nest, unnest
from askless.reward_model.gp.ep import Gaussian, Labels, Projection, Sites, marginals, matched_sites
from askless.reward_model.gp.process import Process

MOST_EXACT: Final = 192
_JITTER: Final = 1e-6
"""Keeps the Cholesky factor real when dialogues are identical."""


def chance(means: Tensor, variances: Tensor) -> Tensor:
    """Return P(success) = Φ(μ / √(1 + σ²))."""
    probability: Tensor = torch.special.ndtr(means / (1 + variances).sqrt())
    return probability


@dataclass(frozen=True)
class Posterior:
    """φ(x) = `whitener` · k(`inducing`, x), and `weights` is the belief about w."""

    process: Process
    inducing: Tensor
    whitener: Tensor
    weights: Gaussian

    @classmethod
    @torch.no_grad()
    def before(cls, process: Process, points: Tensor) -> Self:
        """Return the prior, ready for labels on `points`, which are in order of age.

        All are inducing points if they are few; otherwise the newest and a spread of the rest.
        """
        if len(points) > MOST_EXACT:
            half = MOST_EXACT // 2
            spread = torch.linspace(0, len(points) - half - 1, half).long()
            points = torch.cat([points[spread], points[-half:]])
        identity = torch.eye(len(points), dtype=torch.float64)
        gram = process.covariance(points, points) if len(points) else identity
        factor = torch.linalg.cholesky(gram + _JITTER * identity)
        whitener = torch.linalg.solve_triangular(factor, identity, upper=False).contiguous()
        return cls(process, points, whitener, Gaussian(identity.new_zeros(len(points)), identity))

    @torch.no_grad()
    def project(self, points: Tensor) -> Projection:
        process, features = self.process, points[:, :0]
        if len(self.inducing):
            features = process.covariance(points, self.inducing) @ self.whitener.T
        residuals = (process.variance(points) - features.square().sum(1)).clamp(min=0)
        return Projection(process.mean(points), features, residuals)

    def latent(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """Return the mean and variance of f."""
        at = self.project(points)
        means, variances = marginals(at.features, self.weights)
        return at.means + means, variances + at.residuals

    def believing(self, weights: Gaussian) -> Self:
        # A row-major copy, as restored tensors are, so that a resumed run rounds the same way.
        return replace(self, weights=Gaussian(weights.mean, weights.covariance.contiguous()))

    def absorb(self, point: Tensor, label: Labels) -> tuple[Self, Sites]:
        """Take in one more label by a single site update, at a cost that depends on no others."""
        at = self.project(point)
        mean, variance = marginals(at.features, self.weights)
        site = matched_sites(at, mean, variance, label)
        precision, shift = site.precisions * label.weights, site.shifts * label.weights
        direction = self.weights.covariance @ at.features[0]
        gain = direction / (1 + precision * variance)
        weights = Gaussian(
            self.weights.mean + gain * (shift - precision * mean),
            self.weights.covariance - torch.outer(gain * precision, direction),
        )
        return self.believing(weights), site

    def export(self) -> Tensors:
        own = {"inducing": self.inducing, "whitener": self.whitener, **self.weights._asdict()}
        return nest({"process": self.process.state_dict(), "own": own})

    @classmethod
    def restored(cls, process: Process, tensors: Tensors) -> Self:
        parts = unnest(tensors)
        process.load_state_dict(parts["process"])
        own = parts["own"]
        weights = Gaussian(own["mean"], own["covariance"])
        return cls(process, own["inducing"], own["whitener"], weights)
