"""The test against simulated users that catches a collapsed policy before anyone meets it."""

from statistics import fmean
from typing import Final

from askless.agent.dialogue.core import Policy
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.task import Task
from askless.server.learning.practice import assess

MARGIN: Final = 0.10
CLOSE: Final = 0.02
_DIALOGUES: Final = 300


class Gate:
    """The margin is wide because people's taste may differ from the simulator's."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self.handcrafted = self.score(Handcrafted())

    def score(self, policy: Policy) -> float:
        outcomes = assess(self._task, policy, _DIALOGUES, self._task.seed)
        return fmean(outcome.success for outcome in outcomes)

    def passes(self, score: float, margin: float = MARGIN) -> bool:
        return score >= self.handcrafted - margin
