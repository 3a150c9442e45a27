"""The interface of intrinsic rewards."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

from torch import Tensor

from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Saveable


class Bonus(Saveable, Protocol):
    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        """Learn from the fresh dialogues and return a bonus and a penalty for each of their turns.

        Both are at least zero, in the units of the turn cost. Extrinsic rewards are already set.
        """


class Transitions(NamedTuple):
    """One row a turn. A dialogue's last turn has no next state, so there `known` is false."""

    states: Tensor
    actions: Tensor
    following: Tensor
    known: Tensor

    @classmethod
    def at(cls, replay: Replay, places: Tensor) -> Self:
        steps = replay.steps
        following = steps.states.index_select(0, replay.following(places))
        states = steps.states.index_select(0, places)
        return cls(states, steps.actions[places], following, ~steps.last[places])
