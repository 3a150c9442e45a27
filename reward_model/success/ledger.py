"""The labels that an estimator holds, each with the point of its dialogue."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

import torch
from msgspec import Struct
from torch import Tensor

from askless.agent.dialogue.episode import Label
from askless.agent.tensors import Tensors
from askless.reward_model.packing import pack, stack, unpack
from askless.reward_model.reading.reader import WIDTH
from askless.reward_model.reading.turns import Rows

CAPACITY: Final = 4096
_LARGEST_SHARE: Final = CAPACITY // 4


class Rating(Struct, array_like=True):
    """A label, and what has been worked out about it.

    `tick` is the number of dialogues seen when it came, and `guess` the chance of success that
    simulation gives the dialogue. `forecast` is the estimator's chance before it saw the label,
    `learned` the Gaussian process's part in that, and `held_out` the estimator's chance now, with
    the label left out.
    """

    label: Label
    tick: int
    guess: float
    forecast: float | None = None
    forecast_after: int = 0
    """How many labels the forecast rested on."""
    learned: float = 0.5
    held_out: float = 0.5
    weight: float = 1.0
    credit: float = 1.0
    """The chance that its rater is an ordinary one."""
    precision: float = 0.0
    shift: float = 0.0

    @property
    def asked(self) -> bool:
        """Whether we chose the dialogue, so that the verdict had no say in its being rated."""
        return self.label.reason in ("unsure", "audit", "everyone")

    def praises(self) -> bool:
        """Say whether it calls the dialogue a success, credibly and without being doubted."""
        return self.label.success and self.weight > 0.5 and self.held_out > 0.3

    def likelihood(self, chance: float, flip: float) -> float:
        """Return the chance of this answer, given the chance of success and of a wrong rating."""
        return flip + (1 - 2 * flip) * (chance if self.label.success else 1 - chance)


class Ledger:
    """One label a dialogue, oldest first. `revised` is set when one is changed or withdrawn."""

    def __init__(self) -> None:
        self._ratings: dict[str, Rating] = {}
        self._points: dict[str, Rows] = {}
        self.excluded: set[str] = set()
        self.revised = False

    def add(self, rating: Rating, point: Rows) -> None:
        label = rating.label
        if (old := self._ratings.get(label.dialogue)) is None:
            self._ratings[label.dialogue], self._points[label.dialogue] = rating, point
        elif (old.label.success, old.label.rater) != (label.success, label.rater):
            old.label, self.revised = label, True

    def get(self, dialogue: str) -> Rating | None:
        rating = self._ratings.get(dialogue)
        return None if rating is None or rating.label.rater in self.excluded else rating

    def counted(self) -> list[Rating]:
        return [each for each in self._ratings.values() if each.label.rater not in self.excluded]

    def points(self, ratings: Sequence[Rating]) -> Tensor:
        return stack([self._points[each.label.dialogue] for each in ratings], WIDTH).double()

    def exclude(self, raters: Iterable[str]) -> None:
        before, self.excluded = self.excluded, set(raters)
        self.revised |= before != self.excluded

    def withdraw(self, dialogues: Iterable[str]) -> None:
        for dialogue in self._ratings.keys() & set(dialogues):
            self._drop(dialogue)
            self.revised = True

    def start_over(self) -> None:
        """Forget all that was worked out about the labels."""
        self._ratings = {
            name: Rating(r.label, r.tick, r.guess) for name, r in self._ratings.items()
        }
        self.revised = False

    def trim(self) -> None:
        """Drop the oldest labels beyond `CAPACITY`. A flood pushes out its own labels first."""
        if len(self._ratings) <= CAPACITY:
            return
        sources = {dialogue: _source(each.label) for dialogue, each in self._ratings.items()}
        counts = Counter(sources.values())
        for dialogue, source in sources.items():
            if counts[source] > _LARGEST_SHARE and len(self._ratings) > CAPACITY:
                counts[source] -= 1
                self._drop(dialogue)
        for dialogue in list(self._ratings)[:-CAPACITY]:
            self._drop(dialogue)

    def export(self) -> Tensors:
        facts = list(self._ratings.values()), sorted(self.excluded), self.revised
        return {"facts": pack(facts), "points": stack(list(self._points.values()), WIDTH)}

    def restore(self, tensors: Tensors) -> None:
        facts = unpack(tensors["facts"], tuple[list[Rating], set[str], bool])
        ratings, self.excluded, self.revised = facts
        self._ratings = {rating.label.dialogue: rating for rating in ratings}
        self._points = dict(zip(self._ratings, tensors["points"].numpy(), strict=True))

    def _drop(self, dialogue: str) -> None:
        del self._ratings[dialogue], self._points[dialogue]


def column(values: Iterable[float]) -> Tensor:
    return torch.tensor(list(values), dtype=torch.float64)


def _source(label: Label) -> str | None:
    return None if label.reason == "unasked" else label.rater
