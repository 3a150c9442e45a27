"""Reads amounts and degrees: "under £500", "2 to 4 kg", "lighter", "the cheapest"."""

from typing import Final

import numpy as np

from askless.agent.dialogue.acts import Act, Op
from askless.agent.dialogue.state import plain
from askless.agent.language.english import CURRENCIES, ENGLISH
from askless.agent.language.marks import Mark
from askless.agent.language.measures import Degree, Measure
from askless.agent.language.reading import SURE, Guess, Reading

_BEFORE: Final = {"at_most": "<=", "at_least": ">=", "from": ">=", "around": "~", "exactly": "="}
_AFTER: Final = {"or_less": "<=", "or_more": ">=", "around": "~"}
_FLIPPED: Final = {"<=": ">=", ">=": "<="}
_GRADES: Final = {"more": 1, "most": 1, "less": -1, "least": -1, "too": -1}
_ROUGHLY: Final = 0.15
_FEW_AMOUNTS: Final = 15


def read_amounts(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        following = (
            reading.beside(at, 1) if mark.cue == "multiplier" or mark.text == "one" else None
        )
        if mark.text == "one" and (
            len(reading.words) < 3 or (following and _counts(reading, following))
        ):
            mark.amount = 1.0
        elif mark.cue == "multiplier" and not mark.used and reading.words[mark.start - 1] == "a":
            mark.amount = ENGLISH.multipliers.get(mark.text)
        if mark.amount is not None and not mark.used:
            _Amount(reading, at).read()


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
        self.units: dict[str, float] = {}
        self.labels: list[str] = []

    def read(self) -> None:
        self._look_back()
        self._look_ahead()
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
            self.reading.guess("inform", slot, self.mark.text)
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
                self.bound = _BEFORE[mark.cue]
            elif mark.text == "after" and not self.bound:
                self.bound = ">="
            elif degree and degree.grade == "comparative" and not self.bound:
                self.bound = "<=" if degree.direction < 0 else ">="
                self.labels = [degree.slot] if degree.slot else []
            elif mark.cue in ("not", "no") and self.bound in _FLIPPED:
                self.bound = _FLIPPED[self.bound]
            elif mark.entry.slots and _counts(reading, mark) and not self.labels:
                self.labels = mark.entry.slots
            elif mark.cue not in (*_BEFORE, "between", "to", "want", "ok", "can"):
                break
            else:
                continue
            self.taken.append(mark)
        if not self.bound and reading.words[self.mark.start - 1] == "about":
            what_about = reading.words[self.mark.start - 2] in ("what", "how")
            self.bound = "" if what_about else "~"

    def _look_ahead(self) -> None:
        reading = self.reading
        ahead = list(reading.along(self.at, 1))
        for place, mark in enumerate(ahead):
            rest = [other for other in ahead[place + 1 : place + 3] if other.text not in CURRENCIES]
            number_next = bool(rest) and rest[0].amount is not None
            touching = mark.start <= self.taken_end() + 1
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

    def taken_end(self) -> int:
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
        if asked := [slot for slot in reading.asked if slot in slots]:
            if self.units or measures[asked[0]].plausible(self.figures[-1]):
                return asked[0], SURE
        fitting = [
            slot
            for slot in slots
            if measures[slot].plausible(self.figures[-1] * self.units.get(slot, 1))
        ]
        if not fitting and not (self.bound or self.units or asked):
            return None
        choices = fitting or asked or slots
        recent = getattr(reading.dialogue, "changed", ())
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
        bound = self.bound or (measure.scale.bare if measure.scale else "=")
        if bound == "=" and not self.bound and amount not in amounts:
            # "13 inch" covers 13.3 inches.
            within = amounts[np.floor(amounts) == amount]
            if within.size:
                return [(">=", amount), ("<=", within.item(-1))]
            bound = "~" if amounts.size > _FEW_AMOUNTS else "="
        if bound == "~":
            spread = _ROUGHLY * min(abs(amount), amounts.item(-1) - amounts.item(0))
            return [(">=", round(amount - spread, 2)), ("<=", round(amount + spread, 2))]
        return [("<=" if bound == "<=" else ">=" if bound == ">=" else "=", amount)]


def read_degrees(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        if mark.used:
            continue
        degree = mark.entry.degree
        if degree is None and mark.cue in _GRADES and mark.cue != "too":
            grade = "superlative" if mark.cue in ("most", "least") else "comparative"
            degree = Degree(
                None, _GRADES[mark.cue], "superlative" if grade == "superlative" else "comparative"
            )
        if degree is not None:
            _read_degree(reading, at, degree)


def _read_degree(reading: Reading, at: int, degree: Degree) -> None:
    mark, before = reading.marks[at], reading.beside(at, -1)
    slot, direction, grade = degree
    taken = [mark]
    label = _label_beside(reading, at)
    if label is not None:
        slot = label.entry.slots[0]
        taken.append(label)
    elif slot is None and not mark.cue and len(reading.marks) < 3:
        slot = next(iter(reading.asked), None)
    if slot is None or slot not in reading.lexicon.measures:
        return
    measure = reading.lexicon.measures[slot]
    modifier = before.cue if before and before.end >= mark.start - 1 else ""
    if modifier == "how" or (reading.about_item(at) and not mark.entry.senses):
        reading.guess("request", slot)
        for one in taken:
            one.used = True
        return
    negated = reading.negated(at - 1 if label is before is not None else at)
    if before and modifier in _GRADES and not (negated and modifier == "too"):
        direction *= _GRADES[modifier]
        grade = "superlative" if modifier in ("most", "least") else "comparative"
        taken.append(before)
    everyday = mark.entry.filler and label is None and not (negated or reading.seeks(mark))
    if grade == "plain" and (everyday or any(sense.slot == slot for sense in mark.entry.senses)):
        return
    if grade == "plain" and label is None and mark.entry.senses and not mark.entry.senses[0].weak:
        return
    if measure.amounts.size:
        acts = _on_amounts(reading, measure, Degree(slot, direction, grade), negated)
    else:
        acts = _on_ranks(reading, measure, Degree(slot, direction, grade), negated)
    if acts and (slot in reading.domain.searchable or acts[0].intent == "prefer"):
        for one in taken:
            one.used = True
        if acts[0].intent == "prefer" or not reading.gives(slot):
            reading.guesses.append(Guess(acts, min(0.95, mark.chance)))


def _label_beside(reading: Reading, at: int) -> Mark | None:
    """Find the ordered slot in "low price", "highest rated" or "price should be low"."""
    mark, measures = reading.marks[at], reading.lexicon.measures
    before = reading.beside(at, -1, ("can", "want", "too")) if mark.entry.degree else None
    for label in (reading.beside(at, 1), before):
        if label and label.entry.slots and not label.used and label.start <= mark.end + 1:
            measure = measures.get(label.entry.slots[0])
            own = mark.entry.degree and mark.entry.degree.slot
            general = own is None or label.start >= mark.end or own in label.entry.slots
            if measure and (measure.amounts.size or measure.ranks) and general:
                return label
    return None


def _on_amounts(
    reading: Reading, measure: Measure, degree: Degree, negated: bool
) -> tuple[Act, ...]:
    slot, direction, grade = degree
    if grade == "superlative":
        return (Act("prefer", slot, "lowest" if direction < 0 else "highest"),)
    column = reading.domain.columns[slot or ""]
    if grade == "comparative" and reading.row is not None and column.numbers is not None:
        own = column.numbers[column.codes[reading.row]]
        if not np.isnan(own):
            beyond = measure.amounts[measure.amounts * direction > own * direction]
            nearest = beyond[-1 if direction < 0 else 0] if beyond.size else own + direction * 0.01
            return (Act("inform", slot, plain(round(nearest, 6)), "<=" if direction < 0 else ">="),)
    low, high = map(plain, measure.thirds)
    if direction == 0:
        return (Act("inform", slot, low, ">="), Act("inform", slot, high, "<="))
    if negated:
        return (
            Act("inform", slot, low, ">=") if direction < 0 else Act("inform", slot, high, "<="),
        )
    return (Act("inform", slot, low, "<=") if direction < 0 else Act("inform", slot, high, ">="),)


def _on_ranks(reading: Reading, measure: Measure, degree: Degree, negated: bool) -> tuple[Act, ...]:
    slot, direction, grade = degree
    ranks, domain = measure.ranks, reading.domain
    if slot is None or slot not in domain.searchable or not ranks:
        return ()
    values = [value for value, rank in ranks.items() if rank == direction]
    if grade != "plain":
        # The cheapest is the cheapest that meets the other wishes, unless new ones come with it.
        others = tuple(entry for entry in reading.dialogue.accepted.items() if entry[0] != slot)
        alone = not any(mark.entry.senses for mark in reading.marks if not mark.entry.degree)
        had = [value for value in ranks if alone and domain.search((*others, (slot, value))).count]
        values = [max(had or ranks, key=lambda value: ranks[value] * direction)]
    if grade == "comparative" and reading.row is not None:
        own = ranks.get(domain.cell(reading.row, slot), -direction)
        values = [
            value for value, rank in ranks.items() if rank * direction > own * direction
        ] or values
    return tuple(Act("inform", slot, value, "!=" if negated else "=") for value in values)
