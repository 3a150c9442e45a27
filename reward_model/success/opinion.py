"""What an estimator believes at one moment, and whom it would ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

import torch
from torch import Tensor

from askless.agent.tensors import Tensors, nest, unnest
from askless.reward_model.gp.posterior import Posterior, chance
from askless.reward_model.gp.process import Process
from askless.reward_model.packing import pack, unpack
from askless.reward_model.reading.reader import GUESS, WIDTH
from askless.reward_model.reading.turns import Rows
from askless.reward_model.success.asking import Reason, Rule
from askless.reward_model.success.averaging import averaged
from askless.reward_model.success.drift import date

Basis: TypeAlias = Literal["guess", "informed", "uninformed", "published"]
"""The guess from simulation alone, our process with or without it, or the published process."""


def _new_process(basis: Basis) -> Process:
    from askless.reward_model.success.kernels import PublishedProcess, SuccessProcess

    return PublishedProcess() if basis == "published" else SuccessProcess(basis == "informed")


@dataclass(frozen=True)
class Opinion:
    """Every dialogue, however old, is judged by the taste of `now`: a tick and its alarms."""

    rule: Rule
    basis: Basis = "guess"
    posterior: Posterior | None = None
    now: tuple[int, int] = (0, 0)
    belief: float | None = None

    def latent(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """Return the mean and variance of latent success."""
        points = points.to(torch.float64, copy=True)
        if self.posterior is None:
            return points[:, GUESS], points.new_zeros(len(points))
        date(points, self.now[:1], self.now[1:])
        return self.posterior.latent(points)

    def chances(self, points: Tensor) -> Tensor:
        return averaged(guesses(points), chance(*self.latent(points)), self.belief)

    @torch.inference_mode()
    def questions(self, rows: Rows, draws: Sequence[float]) -> list[Reason | None]:
        points = torch.from_numpy(rows)
        columns = (each.tolist() for each in (*self.latent(points), guesses(points)))
        return [self.rule.reason(*each) for each in zip(*columns, draws, strict=True)]

    def export(self) -> Tensors:
        posterior = self.posterior.export() if self.posterior else {}
        facts = pack((self.rule, self.basis, self.now, self.belief))
        return nest({"own": {"facts": facts}, "posterior": posterior})

    @classmethod
    def restored(cls, tensors: Tensors) -> Self:
        parts = unnest(tensors)
        rule, basis, now, belief = unpack(
            parts["own"]["facts"], tuple[Rule, Basis, tuple[int, int], float | None]
        )
        if basis == "guess":
            return cls(rule)
        return cls(
            rule, basis, Posterior.restored(_new_process(basis), parts["posterior"]), now, belief
        )


def untaught(rule: Rule, basis: Basis) -> Opinion:
    """Return the opinion of a Gaussian process that has seen no labels."""
    posterior = Posterior.before(_new_process(basis), torch.zeros(0, WIDTH, dtype=torch.float64))
    return Opinion(rule, basis, posterior, belief=0.0 if basis == "informed" else None)


def guesses(points: Tensor) -> Tensor:
    """Return the chances of success that simulation gives."""
    probabilities: Tensor = torch.special.ndtr(points[:, GUESS].double())
    return probabilities
