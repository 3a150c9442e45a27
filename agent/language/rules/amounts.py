"""Reads amounts: "under £500", "2 to 4 kg", "three bedrooms", "from the 90s"."""

import re
from typing import Final

import numpy as np

from askless.agent.dialogue.acts import Act, Op
from askless.agent.dialogue.state import plain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.english.knowledge import CURRENCIES, ENGLISH
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.reading import Reading
from askless.agent.language.rules.quantity import Quantity, counts
from askless.agent.language.vocabulary.measures import Measure

_DOTTED: Final = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_ROUGHLY: Final = 0.15
_FEW_AMOUNTS: Final = 15
_POINTING: Final = ("these", "those", "last", "first", "other", "all")


def read_amounts(reading: Reading) -> None:
    _read_dotted_thousands(reading)
    for at, mark in enumerate(reading.marks):
        following = (
            reading.beside(at, 1) if mark.cue == "multiplier" or mark.text == "one" else None
        )
        if mark.text == "one" and (
            _only_one(reading) or (following and counts(reading, following))
        ):
            mark.amount = 1.0
        elif mark.cue == "multiplier" and not mark.used and reading.word_before(mark) == "a":
            mark.amount = ENGLISH.multipliers.get(mark.text)
        elif mark.entry.units and _one_unit(reading, mark):
            half = reading.word_before(mark, 2) == "half"
            mark.amount = 0.5 if half else 1.0
        if mark.amount is not None and not mark.used:
            _Amount(reading, at).read()


def _read_dotted_thousands(reading: Reading) -> None:
    """Read "1.500 €" as fifteen hundred, unless what it may measure comes near one and a half."""
    price, measures = reading.lexicon.price, reading.lexicon.measures
    for at, mark in enumerate(reading.marks):
        if price and mark.amount and _DOTTED.fullmatch(mark.text):
            before, after = reading.beside(at, -1), reading.beside(at, 1)
            priced = any(other and price in other.entry.units for other in (before, after))
            if not priced and after and counts(reading, after):
                continue
            slots = [price] if priced else measures
            if not any(measures[slot].plausible(mark.amount) for slot in slots):
                mark.amount = float(mark.text.replace(".", ""))


def _one_unit(reading: Reading, mark: Mark) -> bool:
    """Tell "under an hour" and "a week" from "£20 an hour"."""
    article = reading.word_before(mark) in ("a", "an") and not mark.used
    bounded = reading.word_before(mark, 2) in ("under", "over", "than", "half", "within")
    rate = any(
        other.amount or other.cue == "cost" for other in reading.marks[: reading.marks.index(mark)]
    )
    return article and (bounded or (mark.text in ENGLISH.periods and not rate))


def _only_one(reading: Reading) -> bool:
    return bool(reading.asked) and set(reading.words) <= {"one", "just", "only", "please"}


class _Amount(Quantity):
    """A quantity as a wish: which slot it measures, and between which bounds."""

    def read(self) -> None:
        if self._counts_items():
            return
        choice, price = self._slot(), self.reading.lexicon.price
        if any(mark.text in CURRENCIES and not mark.entry.units for mark in self.taken):
            self.reading.leave_out(self.taken, price)
            return
        if choice is None:
            if price in self.units:
                self.reading.guess("inform", price, self.mark.text)
            elif self.bound and not (self.mark.entry.senses or self.reading.about_item(self.at)):
                unit = self.reading.beside(self.reading.marks.index(self.taken[-1]), 1)
                named = unit is not None and unit.unknown() and unit.start == self.mark.end
                self.reading.leave_out([*self.taken, unit] if unit and named else self.taken)
            return
        slot, chance = choice
        for mark in self.taken:
            mark.used = True
            chance = min(chance, mark.chance)
        if slot not in self.reading.domain.searchable:
            asks = self.reading.about_item(self.at)
            self.reading.guess(*(("request", slot) if asks else ("inform", slot, self.mark.text)))
            return
        measures = self.reading.lexicon.measures
        if self.waived:
            self.reading.guess("inform", slot, DONTCARE, chance)
            return
        limits = [other for other in self.labels or self.units if measures[other].limit]
        intent = "confirm" if self.reading.about_item(self.at) else "inform"
        for one in limits if slot in limits else [slot]:
            figures = [x * self.units.get(one, 1.0) * self._per(one) for x in self.figures]
            bounds = self._bounds(measures[one], figures)
            if self.negated and not (bounds := _beyond(measures[one], bounds)):
                self.reading.leave_out(self.taken)
                return
            digits = 6 if self._per(one) == 1 else 2
            acts = tuple(Act(intent, one, plain(round(x, digits)), op) for op, x in bounds)
            self._add(Guess(acts, chance))

    def _add(self, guess: Guess) -> None:
        """Join "the 80s or 90s" into one range. A wish cannot hold "under 5 or over 10"."""
        reading, slot = self.reading, guess.acts[0].slot
        earlier = next((g for g in reading.guesses if g.acts[0].slot == slot), None)
        first = min(self.taken, key=lambda mark: mark.start)
        if earlier is None or "or" not in (reading.word_before(first), reading.words[first.start]):
            reading.guesses.append(guess)
        elif {act.op for act in earlier.acts} != {act.op for act in guess.acts}:
            reading.leave_out(self.taken)
        elif len(guess.acts) == 2:
            ends = sorted((*earlier.acts, *guess.acts), key=lambda act: float(act.value or 0))
            earlier.acts = (ends[0], ends[-1])
        else:
            reading.guesses.append(guess)

    def _counts_items(self) -> bool:
        """Take the number of "compare the two" and "the 3 cheapest", which measures nothing."""
        reading, mark = self.reading, self.mark
        if len(self.taken) > 1 or mark.entry.senses or self.figures[0] not in range(2, 11):
            return False
        following = reading.beside(self.at, 1)
        degree = following.entry.degree if following else None
        before = reading.word_before(mark)
        ranked = before == "top" or (degree is not None and degree.grade == "superlative")
        ranked |= following is not None and following.cue in ("most", "least")
        if ranked:
            reading.guess("options", NAME)
        mark.used = ranked or before in _POINTING or (before == "the" and not reading.asked)
        return mark.used

    def _per(self, slot: str) -> float:
        """Return the factor from a price for one period, such as a week, to the column's."""
        own = ENGLISH.periods.get(self.reading.domain.slots[slot].label.partition(" per ")[2])
        said = self.period() if own else None
        return own / ENGLISH.periods[said] if own and said else 1.0

    def _slot(self) -> tuple[str, float] | None:
        """Choose the slot by label or unit, by what was asked, or by the amount's size."""
        reading = self.reading
        measures = reading.lexicon.measures
        numeric = [slot for slot, measure in measures.items() if measure.amounts.size]
        labelled = [slot for slot in self.labels if slot in numeric]
        if labelled and (not self.units or labelled[0] in self.units):
            return labelled[0], SURE
        if self.units or self.party:
            slots = [slot for slot in self.units if slot in numeric]
            slots = [slot for slot in slots if slot in reading.domain.searchable] or slots
        else:
            following = reading.beside(self.at, 1)
            counts_other = following and following.start == self.mark.end and following.unknown()
            hinted = self.bound or len(self.figures) > 1 or reading.asked or len(reading.marks) < 3
            hinted = hinted or "correction" in reading.cues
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
        # Any sum can be a budget, but 50,000 is no number of years.
        priced = [slot for slot in slots if slot == reading.lexicon.price]
        choices = fitting or asked or (slots if self.units or self.party else priced)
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
        # So are "a price of 3.20" and "max players 4", though "age 8" only has to meet a limit.
        whole_label = any(m.entry.slots and m.text.startswith(("min", "max")) for m in self.taken)
        precise = (
            whole_label
            if measure.limit
            else measure.counts or (amount % 1 and measure.bare == "<=")
        )
        exact = precise and self.labels and amount in amounts
        bound = self.bound or ("=" if exact else measure.bare)
        if self.fits and not self.bound:
            # A sofa fits a wall by being no wider, but fits four people by seating no fewer.
            bound = ">=" if measure.bare == ">=" else "<="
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


def _beyond(measure: Measure, bounds: list[tuple[Op, float]]) -> list[tuple[Op, float]]:
    """Return the bound that excludes a range, or none if there are amounts on both sides of it."""
    lower = measure.amounts[measure.amounts < bounds[0][1]]
    higher = measure.amounts[measure.amounts > bounds[-1][1]]
    if bool(lower.size) == bool(higher.size):
        return []
    return [("<=", lower.item(-1))] if lower.size else [(">=", higher.item(0))]
