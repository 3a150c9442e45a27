"""What the trainer asks of a learning algorithm."""

from collections.abc import Sequence
from typing import Final, Protocol

from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Saveable

REWARD_UNIT: Final = 10
"""Networks estimate values in these units, which keeps their outputs near one."""


class Learner(Saveable, Protocol):
    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        """Improve the actor, now that `fresh` has joined the replay. Draws come from torch."""
