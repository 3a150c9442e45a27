"""Acts with their chances, and how they become the hypotheses that the tracker takes."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis

SURE: Final = 0.98
_NOTHING: Final = (Hypothesis((Act("null"),), 1.0),)


@dataclass(slots=True)
class Guess:
    """Acts and their chance. A `rival` is what was meant instead, with a chance of its own."""

    acts: Acts
    chance: float
    rival: "Guess | None" = None


def hypotheses(guesses: list[Guess]) -> Heard:
    """Arrange guesses as readings in which each guess's confidences add up to its chance.

    A guess covers the stretch from 0 to its chance, and its rival the stretch after that. Each
    piece between two ends is one reading.
    """
    chances = {guess.chance if guess.rival is None else None for guess in guesses}
    if len(chances) == 1 and (chance := chances.pop()):
        acts = tuple([act for guess in guesses for act in guess.acts])
        return (Hypothesis(acts, min(1.0, round(chance, 3))),)
    stretches = []
    for guess in guesses:
        stretches.append((0.0, guess.chance, guess.acts))
        if guess.rival is not None:
            stretches.append((guess.chance, guess.chance + guess.rival.chance, guess.rival.acts))
    cuts = sorted({0.0, *(min(1.0, round(high, 3)) for _, high, _ in stretches)})
    readings = [
        Hypothesis(
            tuple(
                act for low, high, acts in stretches if low <= (a + b) / 2 < high for act in acts
            ),
            round(b - a, 3),
        )
        for a, b in pairwise(cuts)
    ]
    likeliest = sorted((one for one in readings if one.acts), key=lambda one: -one.confidence)
    return tuple(likeliest) or _NOTHING
