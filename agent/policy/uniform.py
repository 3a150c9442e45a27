"""The policy that knows nothing but the masks."""

from collections.abc import Sequence
from itertools import compress
from random import Random

from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.dialogue import Dialogue


class Uniform:
    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        options = (list(compress(each.actions.all, each.mask())) for each in dialogues)
        return [Choice(rng.choice(allowed), 1 / len(allowed)) for allowed in options]
