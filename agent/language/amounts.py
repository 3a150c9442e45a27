"""Reads amounts: "under £500", "2 to 4 kg", "three bedrooms", "from the 90s"."""

from typing import Final

import numpy as np

from askless.agent.dialogue.acts import Act, Op
from askless.agent.dialogue.state import plain
from askless.agent.language.english import CURRENCIES, ENGLISH
from askless.agent.language.marks import Mark
from askless.agent.language.measures import Measure
from askless.agent.language.reading import SURE, Guess, Reading

_BEFORE: Final = {
    "at_most": "<=",
    "below": "<=",
    "at_least": ">=",
    "above": ">=",
    "from": ">=",
    "around": "~",
    "exactly": "=",
}
_AFTER: Final = {"or_less": "<=", "or_more": ">=", "around": "~"}
_FLIPPED: Final = {"<=": ">=", ">=": "<="}
_DATING: Final = ("newer", "later", "earlier", "onwards", "before", "after", "since")
_ROUGHLY: Final = 0.15
_FEW_AMOUNTS: Final = 15


def read_amounts(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        following = (
            reading.beside(at, 1) if mark.cue == "multiplier" or mark.text == "one" else None
        )
        if mark.text == "one" and (
            _only_one(reading) or (following and _counts(reading, following))
        ):
            mark.amount = 1.0
        elif mark.cue == "multiplier" and not mark.used and reading.word_before(mark) == "a":
            mark.amount = ENGLISH.multipliers.get(mark.text)
        if mark.amount is not None and not mark.used:
            _Amount(reading, at).read()


def _only_one(reading: Reading) -> bool:
    return bool(reading.asked) and set(reading.words) <= {"one", "just", "only", "please"}


def _counts(reading: Reading, mark: Mark) -> bool:
    slots = reading.domain.slots
    return bool(mark.entry.units) or any(slots[slot].kind == "number" for slot in mark.entry.slots)


class _Amount:
    """A number, with the words around it that say what it measures and which side is wanted."""

    def __init__(self, reading: Reading, at: int) -> None:
        self.reading = reading
        self.at = at
        self.mark = reading.marks[at]
        self.figures = [self.mark.amount or 0.0]
        self.taken = [self.mark]
        self.bound = ""
        self.strict = False
        self.units: dict[str, float] = {}
        self.labels: list[str] = []

    def read(self) -> None:
        self._look_back()
        self._look_ahead()
        self._look_for_years()
        choice, price = self._slot(), self.reading.lexicon.price
        if choice is None:
            if price in self.units:
                self.reading.guess("options", price)
            return
        slot, chance = choice
        for mark in self.taken:
            mark.used = True
            chance = min(chance, mark.chance)
        if slot not in self.reading.domain.searchable:
            asks = self.reading.about_item(self.at)
            self.reading.guess(*(("request", slot) if asks else ("inform", slot, self.mark.text)))
            return
        factor = self.units.get(slot, 1.0)
        intent = "confirm" if self.reading.about_item(self.at) else "inform"
        bounds = self._bounds(
            self.reading.lexicon.measures[slot], [x * factor for x in self.figures]
        )
        acts = tuple(Act(intent, slot, plain(round(amount, 6)), op) for op, amount in bounds)
        self.reading.guesses.append(Guess(acts, chance))

    def _look_back(self) -> None:
        reading = self.reading
        for mark in reading.along(self.at, -1):
            degree = mark.entry.degree
            if mark.used:
                break
            if mark.text in CURRENCIES:
                self.units = mark.entry.units or {reading.lexicon.price or "": 1.0}
            elif mark.cue in _BEFORE and not self.bound:
                self.bound, self.strict = _BEFORE[mark.cue], mark.cue in ("below", "above")
            elif mark.cue in _AFTER and mark.text.startswith(("and ", "or ")) and not self.bound:
                self.bound = _AFTER[mark.cue]
            elif mark.text == "after" and not self.bound:
                self.bound, self.strict = ">=", True
            elif degree and degree.grade == "comparative" and not self.bound:
                self.bound, self.strict = "<=" if degree.direction < 0 else ">=", True
                self.labels = [degree.slot] if degree.slot else []
            elif mark.cue in ("not", "no") and self.bound in _FLIPPED:
                self.bound, self.strict = _FLIPPED[self.bound], not self.strict
            elif mark.entry.slots and _counts(reading, mark) and not self.labels:
                self.labels = mark.entry.slots
            elif mark.cue not in (*_BEFORE, "between", "to", "want", "ok", "can"):
                break
            else:
                continue
            self.taken.append(mark)
        if not self.bound and reading.word_before(self.mark) == "about":
            what_about = reading.word_before(self.mark, 2) in ("what", "how")
            self.bound = "" if what_about else "~"

    def _look_ahead(self) -> None:
        reading = self.reading
        ahead = list(reading.along(self.at, 1))
        for place, mark in enumerate(ahead):
            rest = [other for other in ahead[place + 1 : place + 3] if other.text not in CURRENCIES]
            number_next = bool(rest) and rest[0].amount is not None
            touching = mark.start <= self._end() + 1
            if mark in self.taken:
                continue
            if mark.cue == "multiplier" and touching:
                factor = ENGLISH.multipliers.get(mark.text, 1)
                self.figures = [x * factor if x <= self.figures[-1] else x for x in self.figures]
            elif mark.entry.units and touching and not (mark.text in CURRENCIES and number_next):
                self.units = self.units or mark.entry.units
                if mark.entry.slots and not self.labels:
                    self.labels = mark.entry.slots
            elif mark.cue in ("to", "and", "or") and number_next and self._opens_range(mark):
                self.figures.append(rest[0].amount or 0.0)
                self.taken += ahead[place + 1 : ahead.index(rest[0]) + 1]
            elif mark.cue in _AFTER and not number_next:
                self.bound = _AFTER[mark.cue]
            elif mark.cue in ("at_most", "at_least") and not (self.bound or number_next):
                self.bound = _BEFORE[mark.cue]
            elif mark.entry.slots and _counts(reading, mark) and touching:
                starts_next = number_next or (
                    len(rest) > 1 and rest[0].cue in _BEFORE and rest[1].amount is not None
                )
                if self.labels and starts_next:
                    break
                self.labels = mark.entry.slots
            else:
                break
            self.taken.append(mark)

    def _look_for_years(self) -> None:
        """Recognise a year by its size, and read "the 90s" and "the 1990s" as ten of them."""
        reading, start = self.reading, self.figures[0]
        measures = reading.lexicon.measures
        years = [
            slot for slot, measure in measures.items() if measure.scale is ENGLISH.scales["year"]
        ]
        if not years or self.units or self.labels:
            return
        if reading.words[self.mark.end : self.mark.end + 1] == ["s"] and start % 10 == 0:
            start += 0 if start >= 100 else 1900 if start > 20 else 2000
            self.figures, self.labels = [start, start + 9], years
            self.taken += list(reading.along(self.at, 1))[:1]
        elif measures[years[0]].plausible(start) and self.mark.text.isdigit():
            dated = any(mark.text.endswith(_DATING) for mark in self.taken)
            self.labels = years if start % 50 or dated else []

    def _end(self) -> int:
        return max(mark.end for mark in self.taken)

    def _opens_range(self, joint: Mark) -> bool:
        if len(self.figures) > 1:
            return False
        if joint.cue == "and":
            return any(mark.cue == "between" for mark in self.reading.along(self.at, -1))
        return not self.bound or self.bound == "~" or (self.bound == ">=" and joint.cue == "to")

    def _slot(self) -> tuple[str, float] | None:
        """Choose the slot by label or unit, by what was asked, or by the amount's size."""
        reading = self.reading
        measures = reading.lexicon.measures
        numeric = [slot for slot, measure in measures.items() if measure.amounts.size]
        labelled = [slot for slot in self.labels if slot in numeric]
        if labelled and (not self.units or labelled[0] in self.units):
            return labelled[0], SURE
        if self.units:
            slots = [slot for slot in self.units if slot in numeric]
            slots = [slot for slot in slots if slot in reading.domain.searchable] or slots
        else:
            following = reading.beside(self.at, 1)
            counts_other = following and following.start == self.mark.end and following.unknown()
            hinted = self.bound or len(self.figures) > 1 or reading.asked or len(reading.marks) < 3
            if counts_other or not hinted or self.mark.entry.senses:
                return None
            slots = [slot for slot in numeric if slot in reading.domain.searchable]
            slots = slots if self.bound else [slot for slot in slots if not reading.gives(slot)]
        asked = [slot for slot in reading.asked if slot in slots]
        if asked and (self.units or measures[asked[0]].plausible(self.figures[-1])):
            return asked[0], SURE
        fitting = [
            slot
            for slot in slots
            if measures[slot].plausible(self.figures[-1] * self.units.get(slot, 1))
        ]
        if not fitting and not (self.bound or self.units or asked):
            return None
        choices = fitting or asked or slots
        recent = reading.dialogue.evidence.support
        choices.sort(
            key=lambda slot: (
                self.units.get(slot, 1) != 1,
                slot != reading.lexicon.price,
                slot not in recent,
            )
        )
        if not choices:
            return None
        clear = len(choices) == 1 or self.units or (fitting and choices[0] == reading.lexicon.price)
        return choices[0], 0.93 if clear else 0.6

    def _bounds(self, measure: Measure, figures: list[float]) -> list[tuple[Op, float]]:
        if len(figures) > 1:
            return [(">=", min(figures)), ("<=", max(figures))]
        amount, amounts = figures[0], measure.amounts
        # "For 4 people" is a minimum, but "4 seats" and "4 stars" are exact.
        exact = measure.counts and self.labels and amount in amounts
        bound = self.bound or ("=" if exact or not measure.scale else measure.scale.bare)
        if bound == "=" and not self.bound and amount not in amounts:
            # "13 inch" covers 13.3 inches.
            within = amounts[np.floor(amounts) == amount]
            if within.size:
                return [(">=", amount), ("<=", within.item(-1))]
            bound = "~" if amounts.size > _FEW_AMOUNTS else "="
        if bound == "~" and any(mark.text == "budget" for mark in self.taken):
            bound = "<="
        if self.strict and measure.counts and amount.is_integer():
            amount += 1 if bound == ">=" else -1
        if bound == "~":
            spread = _ROUGHLY * min(abs(amount), amounts.item(-1) - amounts.item(0))
            return [(">=", round(amount - spread, 2)), ("<=", round(amount + spread, 2))]
        return [("<=" if bound == "<=" else ">=" if bound == ">=" else "=", amount)]
