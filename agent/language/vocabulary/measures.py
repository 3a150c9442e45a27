"""What a column measures, so that "cheap", "lighter" and "the newest" can be tied to it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np

from askless.agent.dialogue.acts import Op
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import Slot
from askless.agent.language.english.grammar import label_of
from askless.agent.language.english.knowledge import CURRENCIES, ENGLISH, Scale, listed, synonyms_of
from askless.agent.language.english.tokens import amount_in, stems

Grade: TypeAlias = Literal["plain", "comparative", "superlative"]
GENERAL: Final = ENGLISH.scales["any"]
MIDDLING: Final = listed(GENERAL.middle)
"""Words that could describe anything, and so need their column named."""
_MOST_RANKS: Final = 6
_LIMITED: Final = (ENGLISH.scales["age"], ENGLISH.scales["people"])
_SERIES: Final = [listed(series) for series in ENGLISH.series]
_SCALES: Final = [
    (scale, {word for label in listed(scale.labels) for word in stems(label)}, listed(scale.units))
    for scale in ENGLISH.scales.values()
]


class Degree(NamedTuple):
    """An adjective: low (-1), middling (0) or high (1) on a slot, or on whichever is named."""

    slot: str | None
    direction: int
    grade: Grade


def scale_of(slot: Slot) -> Scale | None:
    words = set(stems(label_of(slot)))
    by_label = (scale for scale, labels, _ in _SCALES if words & labels)
    by_unit = (scale for scale, _, units in _SCALES if slot.unit.casefold() in units)
    scale = next(by_label, None) or next(by_unit, None)
    priced = slot.unit in CURRENCIES and scale is not ENGLISH.scales["pay"]
    return ENGLISH.scales["price"] if priced else scale


def adjectives(scale: Scale, slot: str | None) -> Iterator[tuple[str, Degree]]:
    for direction, text in ((-1, scale.low), (0, scale.middle), (1, scale.high)):
        for listed_word in listed(text):
            for word in (
                listed_word,
                *(() if listed_word in MIDDLING else synonyms_of(listed_word)),
            ):
                if slot is not None and word in MIDDLING:
                    continue
                yield word, Degree(slot, direction, "plain")
                if direction and " " not in word:
                    comparative, superlative = graded(word)
                    yield comparative, Degree(slot, direction, "comparative")
                    yield superlative, Degree(slot, direction, "superlative")


def graded(adjective: str) -> tuple[str, str]:
    if adjective in ENGLISH.irregular:
        comparative, superlative = listed(ENGLISH.irregular[adjective])
        return comparative, superlative
    if adjective.endswith("y"):
        base = adjective[:-1].removesuffix("e") + "i"
    else:
        base = "bigg" if adjective == "big" else adjective.removesuffix("e")
    return base + "er", base + "est"


def units_of(slot: Slot, counted: Iterable[str]) -> list[tuple[str, float]]:
    """Return the ways of writing a slot's unit, and the units that convert to it."""
    unit = slot.unit.casefold().removesuffix("+")
    period = slot.label.partition(" per ")[2]
    rates = [f"{word} {period}" for word in ("a", "an", "per", "or") if period]
    found = [(phrase, 1.0) for phrase in (unit, *counted, *rates) if phrase]
    for quantity in ENGLISH.units:
        sizes = {name: size for names, size in quantity.items() for name in listed(names)}
        own = sizes.get(unit) or sizes.get(unit.removesuffix("s"))
        if own:
            found += [(name, size / own) for name, size in sizes.items() if name != "in"]
    return found


def limit_of(slot: Slot) -> Op | None:
    """Return how a limit is met: someone of 14 can have any item whose minimum age is <= 14."""
    label = label_of(slot)
    if slot.kind != "number" or scale_of(slot) not in (None, *_LIMITED):
        return None
    if slot.unit == "+" or label.startswith(("min ", "minimum ")):
        return "<="
    return ">=" if label.startswith(("max ", "maximum ")) else None


def ranks_of(slot: Slot) -> dict[str, int]:
    """Return the direction of each value, if they are words such as cheap, moderate, expensive."""
    if slot.kind != "category" or len(slot.values) > _MOST_RANKS:
        return {}
    words = {
        word: degree.direction
        for scale in (GENERAL, scale_of(slot) or GENERAL)
        for word, degree in adjectives(scale, None)
    }
    ranks = {}
    for value in slot.values:
        phrase = value.casefold()
        if (rank := words.get(phrase, words.get(phrase.partition(" ")[0]))) is not None:
            ranks[value] = rank
    return ranks if len(set(ranks.values())) > 1 else {}


def standing(domain: Domain, slot: str, row: int) -> float | None:
    """Return a cell's amount, or the rank of a word such as "cheap", or None if it has neither."""
    column = domain.columns[slot]
    if column.numbers is None:
        return ranks_of(domain.slots[slot]).get(domain.cell(row, slot))
    amount = column.numbers.item(column.codes.item(row))
    return None if np.isnan(amount) else amount


def in_order(values: list[str], ranks: Mapping[str, int]) -> list[str]:
    """Sort values that have an order of their own, and leave others as they are."""
    for series in _SERIES:
        if all(value.casefold() in series for value in values):
            return sorted(values, key=lambda value: series.index(value.casefold()))
    if all(value in ranks for value in values):
        return sorted(values, key=ranks.__getitem__)
    if all(amount_in(value) is not None for value in values):
        return sorted(values, key=lambda value: amount_in(value) or 0)
    return values


class Measure:
    """A slot whose values have an order: amounts, or words such as cheap, moderate, expensive."""

    def __init__(self, domain: Domain, slot: Slot) -> None:
        self.scale = scale_of(slot)
        self.limit = limit_of(slot)
        self.bare = self.limit or (self.scale.bare if self.scale else "=")
        """The bound meant by an amount on its own."""
        column = domain.columns[slot.name]
        self.amounts = np.empty(0)
        """The distinct amounts, in rising order."""
        self.thirds = (0.0, 0.0)
        self.counts = False
        """Whether the slot counts whole things, so that "more than 2" starts at 3."""
        self.ranks = ranks_of(slot)
        if column.numbers is not None:
            self.amounts = np.unique(column.numbers[~np.isnan(column.numbers)])
        if column.numbers is not None and self.amounts.size:
            sample = column.numbers[column.codes[:: 1 + domain.size // 5000]]
            sample = np.append(sample[~np.isnan(sample)], self.amounts[self.amounts.size // 2])
            low, high = np.quantile(sample, (1 / 3, 2 / 3), method="nearest")
            self.thirds = (float(low), float(high))
            self.counts = (
                not slot.unit
                and self.scale is not ENGLISH.scales["price"]
                and not (self.amounts % 1).any()
            )

    def plausible(self, amount: float) -> bool:
        if not self.amounts.size:
            return False
        low, high = self.amounts.item(0), self.amounts.item(-1)
        margin = (high - low) / 2
        return max(low - margin, min(low, low / 4)) <= amount <= high + margin
