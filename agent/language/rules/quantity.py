"""Gathers the words around a number: its unit, its label, and the side of it that is wanted."""

import re
from typing import Final

from askless.agent.language.english.knowledge import CURRENCIES, ENGLISH
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.reading import Reading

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
_PERIOD: Final = re.compile(rf"(?:for )?(?:a|per|the|each|or) ({'|'.join(ENGLISH.periods)})\b")
_DATING: Final = ("newer", "later", "earlier", "onwards", "before", "after", "since")


def counts(reading: Reading, mark: Mark) -> bool:
    """Say whether a mark is a unit, or the label of a column of numbers."""
    slots = reading.domain.slots
    return bool(mark.entry.units) or any(slots[slot].kind == "number" for slot in mark.entry.slots)


def _side(mark: Mark) -> str:
    """Return the bound that a comparative such as "older" sets, or nothing."""
    degree = mark.entry.degree
    if degree is None or degree.grade != "comparative":
        return ""
    return "<=" if degree.direction < 0 else ">="


class Quantity:
    """`figures` holds one number or the ends of a range, and `taken` the marks that belong."""

    def __init__(self, reading: Reading, at: int) -> None:
        self.reading = reading
        self.at = at
        self.mark = reading.marks[at]
        self.figures = [self.mark.amount or 0.0]
        self.taken = [self.mark]
        self.bound = ""
        self.strict = self.party = self.fits = self.negated = self.waived = False
        self.units = self.mark.entry.units
        self.labels: list[str] = []
        self._look_back()
        self._look_ahead()
        self._look_for_years()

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
            elif mark.cue == "party":
                self.units = (reading.lexicon.find("of us") or mark.entry).units
                self.party = True
            elif mark.text == "after" and not self.bound:
                self.bound, self.strict = ">=", True
            elif degree and _side(mark) and not self.bound:
                self.bound, self.strict = _side(mark), True
                self.labels = [degree.slot] if degree.slot else []
            elif self.bound in _FLIPPED and (
                mark.cue in ("not", "no") or mark.text.endswith(("not have", "not need"))
            ):
                self.bound, self.strict = _FLIPPED[self.bound], not self.strict
            elif mark.cue == "needless":
                self.waived = True
            elif mark.cue == "not" and not self.bound and mark.end >= self._start() - 1:
                self.negated = True
            elif mark.cue == "fit":
                self.fits = True
            elif mark.entry.slots and counts(reading, mark) and not self.labels:
                self.labels = mark.entry.slots
            elif (
                mark.cue not in (*_BEFORE, "between", "to", "want", "ok", "can")
                and mark.text != "half"
            ):
                break
            else:
                continue
            self.taken.append(mark)
        first = min(
            (m for m in self.taken if not m.entry.slots or m is self.mark), key=lambda m: m.start
        )
        away = 1 + (reading.word_before(first) == "a")
        if not self.bound and reading.word_before(first, away) == "about":
            what_about = reading.word_before(first, away + 1) in ("what", "how")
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
            elif mark.cue == "or" and rest and (side := _side(rest[0])) and not self.bound:
                self.bound = side
                self.taken.append(rest[0])
            elif mark.cue in _AFTER and not number_next:
                self.bound = _AFTER[mark.cue]
            elif mark.cue in ("at_most", "at_least") and not (self.bound or number_next):
                self.bound = _BEFORE[mark.cue]
            elif mark.entry.slots and counts(reading, mark) and touching:
                starts_next = number_next or (
                    len(rest) > 1 and rest[0].cue in _BEFORE and rest[1].amount is not None
                )
                if self.labels and starts_next:
                    break
                self.labels = mark.entry.slots
            elif touching and (slot := self._measured_by(mark)):
                self.labels = [slot]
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

    def _measured_by(self, mark: Mark) -> str | None:
        """Return the slot that the adjective of "90 cm deep" names."""
        degree = mark.entry.degree
        plain = degree is not None and degree.grade == "plain" and degree.direction > 0
        return degree.slot if degree and plain and degree.slot in self.units else None

    def period(self) -> str | None:
        """Return the "week" of "£700 for the week"."""
        end = max(mark.end for mark in self.taken if not mark.entry.slots or mark is self.mark)
        found = _PERIOD.match(" ".join(self.reading.words[end : end + 3]))
        return found[1] if found else None

    def _start(self) -> int:
        return min(mark.start for mark in self.taken)

    def _end(self) -> int:
        return max(mark.end for mark in self.taken)

    def _opens_range(self, joint: Mark) -> bool:
        if len(self.figures) > 1:
            return False
        if joint.cue == "and":
            return any(mark.cue == "between" for mark in self.reading.along(self.at, -1))
        return not self.bound or self.bound == "~" or (self.bound == ">=" and joint.cue == "to")
