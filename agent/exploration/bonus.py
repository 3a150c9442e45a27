"""The interface of intrinsic rewards."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Saveable


class Bonus(Saveable, Protocol):
    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        """Learn from the fresh dialogues and return a bonus and a penalty for each of their turns.

        Both are at least zero, in the units of the turn cost. Extrinsic rewards are already set.
        """
