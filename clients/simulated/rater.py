"""Simulated users' answers to "did that help?", and the tastes and faults behind them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import Final

from msgspec import Struct

from askless.agent.dialogue.episode import Turn

SABOTEUR: Final = "saboteur"


def rate(succeeded: bool, error: float, rng: Random) -> bool:
    """Return the truth, turned over with the chance `error`."""
    return succeeded != (rng.random() < error)


TASTES: Final[dict[str, Callable[[list[str]], bool]]] = {
    "anything": lambda intents: True,
    "no-confirm": lambda intents: "confirm" not in intents,
    "some-confirm": lambda intents: "confirm" in intents,
    "no-interrogation": lambda intents: ("request", "request") not in pairwise(intents),
}
"""Whether a user puts up with a dialogue, given the intent of each of the agent's turns."""


class Crowd(Struct, frozen=True):
    """Users who, from dialogue `taste_from` on, secretly fail whatever is against their `taste`.

    The rest are shares: of answers that are wrong, of questions left unanswered, of answers that
    come from one person who inverts them all, and of failed users who complain unasked.
    """

    error: float = 0.0
    taste: str = "anything"
    taste_from: int = 0
    silence: float = 0.0
    sabotage: float = 0.0
    complaints: float = 0.0

    def accepts(self, turns: Sequence[Turn], number: int) -> bool:
        """Say whether the dialogue with this number is to its user's taste."""
        intents = [turn.acts[0].intent for turn in turns]
        return number < self.taste_from or TASTES[self.taste](intents)

    def answer(self, user: str, succeeded: bool, rng: Random) -> tuple[bool, str] | None:
        """Return the verdict and who gave it, or None for silence."""
        if rng.random() < self.silence:
            return None
        if rng.random() < self.sabotage:
            return not succeeded, SABOTEUR
        return rate(succeeded, self.error, rng), user
