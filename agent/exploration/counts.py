"""A bonus of weight / √n for reaching a state that has been reached n times (Tang et al. 2017).

States are counted by their SimHash, the signs of fixed random projections, so that close ones
share a count.
"""

from collections.abc import Sequence
from typing import Final

import torch
from torch import Tensor

from askless.agent.exploration.bonus import Transitions
from askless.agent.policy.replay import Replay, Span
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Stateful

_BITS: Final = 16


class Counts(Stateful):
    projection: Tensor
    visits: Tensor

    def __init__(self, features: int, weight: Schedule) -> None:
        super().__init__()
        self.register_buffer("projection", torch.randn(features, _BITS))
        self.register_buffer("visits", torch.zeros(2**_BITS, dtype=torch.int64))
        self._weight = weight

    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        met = Transitions.at(replay, replay.places(fresh))
        codes = ((met.following @ self.projection > 0) << torch.arange(_BITS)).sum(1)
        self.visits.index_add_(0, codes, met.known.long())
        bonus = self._weight(replay.dialogues) * met.known / self.visits[codes].clamp(min=1).sqrt()
        return bonus, torch.zeros_like(bonus)
