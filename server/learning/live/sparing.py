"""Spares a policy the turns in which manners leave only one action, which are most of them."""

from collections.abc import Sequence
from random import Random

from askless.agent.dialogue.core import Choice, Policy
from askless.agent.dialogue.dialogue import Dialogue


class Sparing:
    """For a policy that obeys masks. The dialogues' `observations` miss the turns it is spared."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        forced = [_forced(dialogue) for dialogue in dialogues]
        free = [dialogue for dialogue, choice in zip(dialogues, forced, strict=True) if not choice]
        chosen = iter(self._policy.choose(free, rng) if free else ())
        return [choice or next(chosen) for choice in forced]


def _forced(dialogue: Dialogue) -> Choice | None:
    mask = dialogue.mask()
    return Choice(dialogue.actions.all[mask.index(True)]) if mask.count(True) == 1 else None
