"""Simulated dialogues in process, through the same core as live ones."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from askless.agent.dialogue.acts import Heard
from askless.agent.dialogue.core import Policy, respond
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Ending
from askless.clients.simulated.task import Task
from askless.clients.simulated.user import SimulatedUser

SUCCESS_REWARD: Final = 20


class Encounter:
    """One simulated user in one dialogue. `heard` awaits an answer until `ending` is set."""

    def __init__(
        self,
        dialogue: Dialogue,
        user: SimulatedUser,
        understand: Callable[[str, Dialogue], Heard] | None = None,
    ) -> None:
        self.dialogue, self.user, self._understand = dialogue, user, understand
        self.heard: Heard = ()
        self.ending: Ending | None = None
        self.advance()

    def advance(self) -> None:
        """Let the user take the agent's latest turn."""
        dialogue, user = self.dialogue, self.user
        self.ending = dialogue.ending()
        if user.done or dialogue.last_acts[0].intent == "bye":
            self.ending = self.ending or "abandoned"
            return
        # At the turn limit the user still takes in the last answer, which can complete the goal.
        said = user.reply(dialogue.last_acts)
        if said is None:
            self.ending = self.ending or "abandoned"
        elif isinstance(said, str):
            assert self._understand is not None, "users who speak text need an `understand`"
            self.heard = self._understand(said, dialogue)
        else:
            self.heard = said

    def reward(self) -> int:
        """Return the benchmark's score: 20 × success − turns."""
        return SUCCESS_REWARD * self.user.succeeded() - len(self.dialogue.turns)


def play(encounters: Sequence[Encounter], policy: Policy, version: str, rng: Random) -> None:
    """Take all the encounters to their end, side by side."""
    while encounters := [each for each in encounters if each.ending is None]:
        dialogues = [each.dialogue for each in encounters]
        respond(dialogues, [each.heard for each in encounters], policy, version, rng)
        for each in encounters:
            each.advance()


def simulate(
    task: Task, policy: Policy, count: int, rng: Random, version: str = ""
) -> list[Encounter]:
    """Play `count` dialogues between the policy and new users of the task."""
    encounters = [Encounter(task.dialogue(), task.users(rng)) for _ in range(count)]
    play(encounters, policy, version, rng)
    return encounters
