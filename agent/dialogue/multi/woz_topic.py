"""The rules of the MultiWOZ task. Masks forbid only what is impossible or was declined."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Final
from zlib import crc32

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.acts import Act, Acts, Heard
from askless.agent.dialogue.belief import Belief, Evidence
from askless.agent.dialogue.episode import Pick
from askless.agent.dialogue.multi.topic import Topic
from askless.agent.dialogue.people.evidence import LIKELY
from askless.agent.dialogue.people.replies import BLANK
from askless.agent.domain.clock import time_amount
from askless.agent.domain.matches import Matches
from askless.agent.domain.multi import COUNT, REFERENCE, Part
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Constraints, Filter, Wish

_FEW: Final = 40


@lru_cache(maxsize=2**14)
def wish_for(part: Part, slot: str, value: str, op: str = "=") -> Wish:
    """A time is a bound. A value that no record has is a wish like any other, and finds nothing."""
    if slot in part.times:
        amount = time_amount(value)
        if amount is None:
            return DONTCARE
        early = (part.times[slot] if op == "=" else op) == ">="
        return Filter(at_least=amount) if early else Filter(at_most=amount)
    return Filter(none_of=(value,)) if op == "!=" else value.casefold()


class WozTopic(Topic):
    questions: list[str]

    def __init__(self, part: Part, width: int) -> None:
        super().__init__(part, width)
        self.belief = Belief()
        self.accepted = {}
        self.matches = part.domain.search(())
        self.row = None
        self.questions = []
        self._constraints: Constraints = ()
        self._refused: Constraints | None = None
        self.unclear: str | None = None
        """A slot just given a value that could not be made out. It has to be asked for again."""

    def hear(self, heard: Heard) -> None:
        part, informable = self.part, self.part.domain.informable
        support: dict[str, dict[Wish, float]] = {}
        self.stated, self.unclear = [], None
        for hypothesis in heard:
            weight, wishes = hypothesis.confidence, {}
            for act in hypothesis.acts:
                if act.intent == "inform" and act.slot in informable and act.value:
                    wishes[act.slot] = wish_for(part, act.slot, act.value, act.op)
                elif hypothesis is heard[0]:
                    self._take(act)
            for slot, wish in wishes.items():
                weights = support.setdefault(slot, {})
                weights[wish] = weights.get(wish, 0.0) + weight
        if support:
            self.belief.update(Evidence(support))
            self.stated += support
            self._search()
        if self.row is None and self.matches.count:
            self.row = self._first(self.matches)

    def allowed(self) -> list[Candidate]:
        if self.leaving:
            return [("bye", None)]
        if self.unclear:
            return [("done", None) if self.draft else ("request", self.unclear)]
        part, booking, row = self.part, self.booking, self.row
        unsettled = [slot for slot in part.domain.searchable if slot not in self.accepted]
        options: list[Candidate] = [("request", slot) for slot in unsettled]
        if not booking.declined:
            options += [("request", slot) for slot in booking.missing()]
        if self.may_refuse():
            options.append(("nooffer", None))
        elif row is not None:
            cell, questions = part.domain.cell, self.questions
            told = (slot for slot in part.slots if slot in part.askable)
            options += [("tell", slot) for slot in told if slot in questions or cell(row, slot)]
            splits = zip(part.domain.searchable, self.matches.splits, strict=True)
            options += [("select", slot) for slot, split in splits if split and slot in unsettled]
            options += self._about(row)
        options = [option for option in options if option not in self.draft]
        return [*options, ("reqmore", None), *([("done", None)] if self.draft else [])]

    def may_refuse(self) -> bool:
        """A search is refused once: a user who is refused again before changing it hangs up."""
        return self.row is None and self._refused != self._constraints

    def realise(self, kind: str, slot: str | None, rng: Random) -> Acts:
        part, row = self.part, self.row
        name = part.name
        if kind == "done":
            return ()
        if kind == "tell" and slot and row is not None:
            return (Act("inform", slot, part.domain.cell(row, slot) or BLANK, "=", name),)
        if kind == "inform" and row is not None:
            return (Act("recommend", NAME, part.domain.cell(row, NAME), "=", name),)
        if kind == "count":
            return (Act("inform", COUNT, str(self.matches.count), "=", name),)
        if kind == "select" and slot:
            cells = dict.fromkeys(part.domain.cell(each, slot) for each in self.matches)
            return tuple(Act(kind, slot, cell, "=", name) for cell in list(cells)[:2])
        if kind == "book":
            return (Act(kind, REFERENCE, f"{row:08d}", "=", name),)
        if kind == "inform_byname":
            return (Act("inform", REFERENCE, self.booking.reference(row), "=", name),)
        return (Act(kind, slot, None, "=", "general" if kind in ("reqmore", "bye") else name),)

    def _about(self, row: int) -> list[Candidate]:
        """Return the general actions that need an item."""
        part, booking = self.part, self.booking
        possible = {
            "inform": not part.anonymous,
            "count": bool(part.domain.searchable),
            "offerbook": part.bookable
            and not (booking.declined or booking.offered or booking.made),
            "book": booking.ready(row),
            "inform_byname": REFERENCE in self.questions and row in booking.made,
        }
        return [(kind, None) for kind, may in possible.items() if may]

    def _take(self, act: Act) -> None:
        """Take in an act that is not a wish."""
        intent, slot = act.intent, act.slot
        if intent == "request":
            if slot in self.part.askable and slot not in self.questions:
                self.questions.append(slot)
        elif intent == "inform":
            if slot in self.part.details and act.value:
                self.booking.give(slot, act.value)
                self.stated.append(slot)
            elif slot in self.part.slots and not act.value:
                self.unclear = slot
        elif intent == "bye":
            self.leaving = True
        elif intent == "nobook":
            self.booking.decline()

    def _search(self) -> None:
        self.accepted = {
            slot: ranked[0][0]
            for slot, ranked in self.belief.wishes.items()
            if ranked and ranked[0][1] >= LIKELY
        }
        self._constraints = tuple(sorted([e for e in self.accepted.items() if e[1] != DONTCARE]))
        self.matches = self.part.domain.search(self._constraints)
        # An item that nothing has been said of need not be kept to.
        if self.row is not None and not (self.told and self.row in self.matches):
            self.row, self.told = None, set()

    def _first(self, matches: Matches) -> int:
        """Return the first match, or in a timetable the one nearest to the time asked for."""
        domain = self.part.domain
        if not domain.searchable:
            return crc32(repr(self.booking.details).encode()) % domain.size
        if matches.count <= _FEW:
            for slot, op in self.part.times.items():
                if op == "<=" and self.accepted.get(slot, DONTCARE) != DONTCARE:
                    return max(matches, key=domain.columns[slot].codes.item)
        return matches.first

    def _note(self, picks: Sequence[Pick], acts: Sequence[Act]) -> None:
        for act in acts:
            if act.intent in ("inform", "recommend", "book") and act.slot != COUNT:
                self.told.add(act.slot)
                if act.slot in self.questions:
                    self.questions.remove(act.slot)
            if act.intent == "nooffer":
                self._refused = self._constraints
            elif act.intent != "inform":
                self.booking.record(act, self.row)
