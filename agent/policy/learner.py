"""What the trainer asks of a learning algorithm."""

from collections.abc import Sequence
from typing import Final, Protocol

from torch import Tensor

from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Saveable

REWARD_UNIT: Final = 10
"""Networks estimate values in these units, which keeps their outputs near one."""


def in_units(rewards: Tensor, waiver: float) -> Tensor:
    """Scale rewards for a network, forgiving up to `waiver` of each turn's cost.

    While every dialogue still fails, hanging up at once is the best policy, and one that never
    finds out better. So learners start with much of the cost waived. A waiver never makes a turn
    pay, so a bonus counts only up to 1 − `waiver`.
    """
    return (rewards + (-rewards).clamp_(0, waiver)) / REWARD_UNIT


class Learner(Saveable, Protocol):
    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        """Improve the actor, now that `fresh` has joined the replay. Draws come from torch."""
