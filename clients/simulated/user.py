"""What the drivers of simulated dialogues need from a user."""

from collections.abc import Callable
from random import Random
from typing import Protocol, TypeAlias

from askless.agent.dialogue.acts import Acts, Heard


class SimulatedUser(Protocol):
    """One user for one dialogue. Only evaluation and simulated raters may call `succeeded`.

    A driver gives `reply` the agent's opening and then each answer, the one at the turn limit
    included, but not a `bye`. Once `done` is set, the agent may answer the turn just returned
    and the dialogue is over.
    """

    done: bool

    def reply(self, system: Acts) -> Heard | str | None:
        """Return the user's turn as heard, or as text; None means leaving without a word."""

    def succeeded(self) -> bool:
        """Say whether the user's goal has been met."""


Population: TypeAlias = Callable[[Random], SimulatedUser]
"""Makes a new user, who draws on the given generator."""
