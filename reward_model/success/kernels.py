"""The priors over latent success: ours and the published one. Only this file imports gpytorch."""

import math
from typing import Final

import torch
from gpytorch.constraints import Positive
from gpytorch.kernels import RBFKernel
from torch import Tensor, nn

from askless.reward_model.gp.process import Process
from askless.reward_model.reading.reader import CHANGED, EMBEDDED, GUESS, STATISTICS, TIME

_STRETCH: Final = 1.4
"""The guess is stretched into the mean, as the process's own variance flattens it again."""
_UPSET: Final = 2.0
_LENGTHS: Final = (2.0, 0.6)
_INFORMED: Final = (0.7, 0.2, 0.5, 10.0, 0.2, 0.02, 0.09)
_UNINFORMED: Final = (1.0, 4.0, 2.0, 2.0, 0.1, 0.1, 0.5)
"""The usual variances of: the constant, the two RBFs, the embedding's linear part, the scales of
negative and of positive means, and each statistic's weight."""
_SPREAD: Final = 1.5
_STATISTIC_SPREAD: Final = 2.0
"""Standard deviations of the logarithms of those variances."""


def _rbf(length: float) -> RBFKernel:
    kernel = RBFKernel(lengthscale_constraint=Positive(torch.exp, torch.log)).double()
    kernel.lengthscale = length
    return kernel


def _reach(points: Tensor) -> Tensor:
    """Once taste has changed, success may lie further from what simulation says."""
    return 1 + (_UPSET - 1) * points[:, CHANGED]


class SuccessProcess(Process):
    """k = (constant + RBF(statistics) + RBF(embedding) + linear) · exp(−|t − t'|).

    The linear part is in the embedding and the statistics. It has one variance for each statistic,
    under a wide prior, so that a taste which hangs on one of them is picked out from few labels.
    If `informed`, the mean is the guess from simulation, whose scale is uncertain too.
    """

    usual: Tensor

    def __init__(self, informed: bool) -> None:
        super().__init__()
        self._informed = informed
        self.statistics = _rbf(_LENGTHS[0]).requires_grad_(False)
        self.embedding = _rbf(_LENGTHS[1]).requires_grad_(False)
        *parts, linear = _INFORMED if informed else _UNINFORMED
        variances = [*parts, *[linear] * (STATISTICS.stop - STATISTICS.start)]
        self.register_buffer("usual", torch.tensor(variances, dtype=torch.float64).log())
        self.log_variances = nn.Parameter(self.usual.clone())

    def mean(self, points: Tensor) -> Tensor:
        return _STRETCH * self._informed * points[:, GUESS]

    def covariance(self, left: Tensor, right: Tensor) -> Tensor:
        scales = self.log_variances.exp()
        likeness: Tensor = (
            scales[0]
            + scales[1] * self.statistics.forward(left[:, STATISTICS], right[:, STATISTICS])
            + scales[2] * self.embedding.forward(left[:, EMBEDDED], right[:, EMBEDDED])
            + scales[3] * left[:, EMBEDDED] @ right[:, EMBEDDED].T
            + (self._linear(left) * scales[4:]) @ self._linear(right).T
        )
        closeness = (-(left[:, TIME, None] - right[:, TIME]).abs()).exp()
        return likeness * closeness * _reach(left)[:, None] * _reach(right)

    def variance(self, points: Tensor) -> Tensor:
        scales = self.log_variances.exp()
        linear = self._linear(points).square() @ scales[4:]
        embedded = scales[3] * points[:, EMBEDDED].square().sum(1)
        return (scales[:3].sum() + embedded + linear) * _reach(points).square()

    def log_prior(self) -> Tensor:
        moved = (self.log_variances - self.usual).square()
        return -(moved[:6].sum() / _SPREAD**2 + moved[6:].sum() / _STATISTIC_SPREAD**2) / 2

    def _linear(self, points: Tensor) -> Tensor:
        means = self.mean(points)[:, None]
        return torch.cat([means.clamp(max=0), means.clamp(min=0), points[:, STATISTICS]], 1)


class PublishedProcess(Process):
    """Su et al. (2016): zero mean, k = p²·exp(−‖d − d'‖² / 2l²) + σ²·[same point]."""

    _WIDE: Final = 3.0
    """The paper has no prior on p, l and σ. A wide one keeps them finite if all labels agree."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding = _rbf(1.0)
        self.log_signal = nn.Parameter(torch.tensor(math.log(4), dtype=torch.float64))
        self.log_noise = nn.Parameter(torch.tensor(math.log(0.1), dtype=torch.float64))

    def mean(self, points: Tensor) -> Tensor:
        return points.new_zeros(len(points))

    def covariance(self, left: Tensor, right: Tensor) -> Tensor:
        likeness: Tensor = self.embedding.forward(left[:, EMBEDDED], right[:, EMBEDDED])
        return self.log_signal.exp() * likeness

    def variance(self, points: Tensor) -> Tensor:
        return (self.log_signal.exp() + self.log_noise.exp()).expand(len(points))

    def log_prior(self) -> Tensor:
        logs = torch.cat([parameter.flatten() for parameter in self.parameters()])
        return -(logs / self._WIDE).square().sum() / 2
