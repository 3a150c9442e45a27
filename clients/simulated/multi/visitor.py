"""Simulated people with errands in several catalogues of any kind. They need no corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Final, TypeAlias

from msgspec.structs import replace

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.domain.multi import REFERENCE, MultiDomain, Part
from askless.agent.domain.slot import NAME
from askless.clients.simulated.multi.frequencies import DETAIL_VALUES
from askless.clients.simulated.multi.score import Score, Scored, Wanted, score
from askless.clients.simulated.people import Person
from askless.clients.simulated.people.goal import Goal

_ERRANDS: Final = (1, 1, 2, 2, 2, 3)
_BOOKS: Final = 0.5
_DECLINES: Final = 0.5
"""The chance of turning down an unwanted offer to book, and not just ignoring it."""
_BOOKING_PATIENCE: Final = 6
_BOOKING: Final = frozenset({"offerbook", "book", "nobook"})

Errands: TypeAlias = Sequence[tuple[str, Goal, dict[str, str] | None]]
"""A catalogue's name, the goal in it, and the details to book with, if any."""


@dataclass
class _Errand:
    part: Part
    person: Person
    details: dict[str, str] | None
    booked: bool = False


class Visitor(Scored):
    """A `Person` for each errand, who may go on to book the item taken.

    One who is `clear` is never misheard. Without `errands`, some are drawn.
    """

    def __init__(
        self, domain: MultiDomain, rng: Random, *, clear: bool = False, errands: Errands = ()
    ) -> None:
        self._clear = clear
        self.done = self._hung_up = False
        self._rng = rng
        parts = list(domain.parts.values())
        self._errands = [
            _Errand(domain.parts[name], Person(domain.parts[name].domain, None, rng, goal), details)
            for name, goal, details in errands
        ] or [
            _Errand(part, Person(part.domain, None, rng), self._details(part))
            for part in rng.sample(parts, min(len(parts), rng.choice(_ERRANDS)))
        ]
        self._left = list(self._errands)
        self._replies: list[Acts] = []
        self._booking_turns = 0

    def reply(self, system: Acts) -> Heard | None:
        self._replies.append(system)
        errand = self._left[0]
        heard = (self._book if self._booking_turns else self._search)(errand, system)
        if heard is not None:
            name = errand.part.name
            return tuple(
                Hypothesis(tuple(replace(act, domain=name) for act in h.acts), h.confidence)
                for h in heard
            )
        del self._left[0]
        self._booking_turns = 0
        if self._left and not self._hung_up:
            self._replies.pop()
            return self.reply(system)
        self.done = True
        return _clearly(Act("bye"))

    def succeeded(self) -> bool:
        return all(e.person.succeeded() and (e.booked or e.details is None) for e in self._errands)

    def score(self) -> Score:
        goal = [
            Wanted(
                each.part.domain,
                tuple(each.person.goal.wishes.items()),
                each.person.goal.questions,
                each.details is not None,
                each.person.row if each.booked else None,
            )
            for each in self._errands
        ]
        scored = score(goal, self._replies[1:], hung_up=self._hung_up)
        return replace(scored, success=self.succeeded())

    def _details(self, part: Part) -> dict[str, str] | None:
        if not part.bookable or self._rng.random() >= _BOOKS:
            return None
        return {slot: self._rng.choice(DETAIL_VALUES[slot]) for slot in part.details}

    def _search(self, errand: _Errand, system: Acts) -> Heard | None:
        """Let the person talk. None means that the errand is over."""
        person, opens = errand.person, not errand.person.meant
        own = tuple(a for a in system if a.domain == errand.part.name and a.intent not in _BOOKING)
        heard = person.reply(own or (Act("hello"),))
        if person.content():
            return None if errand.details is None else self._book(errand, system)
        if person.done or not isinstance(heard, tuple):
            self._hung_up = True
            return None
        heard = _clearly(*person.meant) if self._clear else heard
        unwanted = errand.details is None and any(act.intent == "offerbook" for act in system)
        more = [Act("inform")] * opens + [Act("nobook")] * (unwanted and self._declines())
        return tuple(Hypothesis((*more, *h.acts), h.confidence) for h in heard or _clearly())

    def _declines(self) -> bool:
        return self._rng.random() < _DECLINES

    def _book(self, errand: _Errand, system: Acts) -> Heard | None:
        details, row = errand.details or {}, errand.person.row
        self._booking_turns += 1
        booked = {act.slot: act.value for act in system if act.intent == "book"}
        if booked.pop(REFERENCE, None) and row is not None:
            errand.booked = booked == details | {NAME: errand.part.domain.cell(row, NAME)}
            return None
        if self._booking_turns > _BOOKING_PATIENCE:
            self._hung_up = True
            return None
        asked = [act.slot for act in system if act.intent == "request"]
        given = [slot for slot in details if slot in asked or self._rng.random() < 0.5]
        wish = [] if asked and self._booking_turns > 1 else [Act("book")]
        return _clearly(*wish, *(Act("inform", slot, details[slot]) for slot in given))


def _clearly(*acts: Act) -> Heard:
    return (Hypothesis(acts, 1.0),)
