"""The test against simulated users that catches a collapsed policy before anyone meets it."""

from statistics import fmean
from typing import Final

from askless.agent.dialogue.core import Policy
from askless.agent.policy.actor import when_serving
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.practice import assess

MARGIN: Final = 0.10
CLOSE: Final = 0.02
_DIALOGUES: Final = 300


class Gate:
    """The margin is wide because people's taste may differ from the simulator's."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self.handcrafted = self._success(Handcrafted())

    def score(self, brain: Brain) -> float:
        """Test a version as it would be served.

        A version keeps the rate of exploration that it was made with. Judged by its best actions,
        a lucky early one would set a bar that shuts out later ones which serve far better.
        """
        return self._success(brain.policy(when_serving(self._task.env)))

    def passes(self, score: float, margin: float = MARGIN) -> bool:
        return score >= self.handcrafted - margin

    def _success(self, policy: Policy) -> float:
        outcomes = assess(self._task, policy, _DIALOGUES, self._task.seed)
        return fmean(outcome.success for outcome in outcomes)
