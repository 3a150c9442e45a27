"""What VIME and curiosity share: a model of the next state, and a bonus for surprising it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import torch
from torch import Tensor

from askless.agent.adam import Adam
from askless.agent.exploration.bonus import Transitions
from askless.agent.policy.replay import Replay, Span
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Stateful

_MEDIANS: Final = 10


@dataclass(frozen=True, kw_only=True)
class DynamicsTuning:
    """`weight` is the bonus of a typical turn. There is none before `warm_up` turns are seen."""

    weight: Schedule
    updates: int = 2
    batch: int = 128
    warm_up: int = 500


class DynamicsBonus(Stateful):
    """Surprise is divided by the mean of the last ten rounds' medians, as in VIME."""

    medians: Tensor
    optimiser: Adam

    def __init__(self, tuning: DynamicsTuning) -> None:
        super().__init__()
        self._tuning = tuning
        self.register_buffer("medians", torch.full((_MEDIANS,), torch.nan))

    def surprise(self, transitions: Transitions) -> Tensor:
        """Return a number for each row, at least zero, on any scale."""
        raise NotImplementedError

    def loss(self, transitions: Transitions, held: int) -> Tensor:
        """Return the loss of a sample of the `held` turns in the replay."""
        raise NotImplementedError

    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        tuning, met = self._tuning, Transitions.at(replay, replay.places(fresh))
        bonus = torch.zeros(len(met.known))
        if replay.turns >= tuning.warm_up and met.known.any():
            surprise = self.surprise(met) * met.known
            self.medians = torch.cat([self.medians[1:], surprise[met.known].median()[None]])
            bonus = tuning.weight(replay.dialogues) * surprise / (self.medians.nanmean() + 1e-12)
        held = replay.turns - replay.spans[0].start
        for _ in range(tuning.updates):
            self.optimiser.descend(
                self.loss(Transitions.at(replay, replay.sample(tuning.batch)), held)
            )
        return bonus, torch.zeros_like(bonus)
