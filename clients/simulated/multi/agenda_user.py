"""The agenda user of the MultiWOZ task, by ConvLab-3's rules."""

from random import Random
from typing import Final

from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.domain.clock import time_amount
from askless.agent.domain.multi import COUNT, REFERENCE
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.multi.errand import Errand
from askless.clients.simulated.multi.goals import VENUES
from askless.clients.simulated.multi.score import Score, Scored, Wanted, score

LAST_TURN: Final = 21
NO_BOOKING: Final = "NotBook"
_MOST_ITEMS: Final = 4
_TELLING: Final = frozenset({"inform", "recommend", "offerbook", "book"})
_REFUSING: Final = frozenset({"nooffer", "nobook"})
_BOOKING: Final = frozenset({"offerbook", "book", "nobook"})
_BYE: Final = (Hypothesis((Act("bye", domain="general"),), 1.0),)


class _Progress:
    """How far one errand has got."""

    __slots__ = ("booked", "errand", "given", "name", "open", "row", "unsaid", "wanted")

    def __init__(self, errand: Errand) -> None:
        self.errand = errand
        self.wanted = errand.first_choice or errand.constraints
        self.unsaid: set[str | None] = set(self.wanted)
        self.open = list(errand.requests)
        self.booked = False
        self.given: set[str | None] = set()
        self.row: int | None = None
        """The row of the first booking, or -1 if that was not a valid one."""
        self.name: str | None = None

    def finished(self) -> bool:
        return not self.open and (self.booked or not self.errand.booking)


class WozUser(Scored):
    """Says goodbye when every errand is done, on being refused for good, or at `LAST_TURN`."""

    def __init__(self, goal: dict[str, Errand], rng: Random) -> None:
        self.goal, self._rng = goal, rng
        self.done = self._hung_up = False
        self._errands: dict[str | None, _Progress] = {n: _Progress(e) for n, e in goal.items()}
        self._replies: list[Acts] = []
        self._turn = 0
        self._pushed: list[Act] = []
        self._stack: dict[tuple[str, str | None, str | None], Act] = {}
        """The top is the last. An item replaces any with the same intent, domain and slot."""
        for name, progress in reversed(self._errands.items()):
            for slot in sorted(progress.wanted, key=lambda _: rng.random()):
                self._stack["inform", name, slot] = Act(
                    "inform", slot, progress.wanted[slot], "=", name
                )
            self._stack["inform", name, None] = Act("inform", None, None, "=", name)

    def reply(self, system: Acts) -> Heard:
        self._turn += 1
        self._pushed = []
        if self._turn > 1:
            self._replies.append(system)
            self._react(system)
        if self._hung_up or self._turn >= LAST_TURN or not self._go_on():
            self.done = True
            return _BYE
        return (Hypothesis(self._speak(), 1.0),)

    def score(self) -> Score:
        goal = [
            Wanted(
                (errand := each.errand).part.domain,
                errand.wishes(),
                errand.requests,
                bool(errand.booking),
                None if each.row == -1 else each.row,
            )
            for each in self._errands.values()
        ]
        return score(goal, self._replies, hung_up=self._hung_up)

    def _push(self, intent: str, domain: str | None, slot: str, value: str | None = None) -> None:
        key = intent, domain, slot
        self._stack.pop(key, None)
        self._stack[key] = act = Act(intent, slot, value, "=", domain)
        self._pushed.append(act)
        if intent == "inform" and slot in (progress := self._errands[domain]).wanted:
            progress.unsaid.add(slot)

    def _react(self, system: Acts) -> None:
        errands = self._errands
        for act in system:
            if act.intent in _REFUSING and act.domain in errands:
                self._on_refusal(errands[act.domain], act)
        chosen = False
        for act in system:
            if (progress := errands.get(act.domain)) is None:
                continue
            intent, errand = act.intent, progress.errand
            about_booking = intent in _BOOKING or (
                intent == "request" and errand.part.bookable and act.slot in errand.part.details
            )
            if about_booking and not errand.booking:
                self._push("inform", act.domain, NO_BOOKING, "none")
            elif intent in _TELLING:
                self._on_told(progress, act, system)
            elif intent == "request" and act.slot:
                self._on_request(progress, act.slot)
            elif intent == "select" and act.slot and not chosen:
                chosen = True
                self._on_select(progress, act.slot, system)

    def _on_refusal(self, progress: _Progress, act: Act) -> None:
        errand, refused = progress.errand, progress.wanted
        if act.intent == "nobook":
            self._hung_up |= bool(errand.booking)
        elif refused is errand.constraints:
            self._hung_up |= bool(errand.requests)
        else:
            progress.wanted = errand.constraints
            for slot, value in errand.constraints.items():
                if value != refused.get(slot):
                    self._push("inform", act.domain, slot, value)

    def _on_told(self, progress: _Progress, act: Act, system: Acts) -> None:
        slot, value, errand = act.slot, act.value or "", progress.errand
        if slot in progress.open:
            if not progress.unsaid:
                progress.open.remove(slot)
                self._stack.pop(("request", act.domain, slot), None)
        elif slot == COUNT:
            named = any(other.slot in (NAME, "train id") for other in system)
            if value.isdecimal() and int(value) > 1 and not named:
                self._push("inform", act.domain, COUNT, "any")
        elif slot and (wanted := self._against(progress, act)):
            self._push("inform", act.domain, slot, wanted)
        if slot == NAME:
            progress.name = value
        if act.intent == "book":
            booking = (a for a in system if a.intent == "book" and a.domain == act.domain)
            progress.booked = not any(self._against(progress, each) for each in booking)
            if slot == REFERENCE and progress.row is None:
                known = value.isdecimal() and int(value) < errand.part.domain.size
                complete = len(progress.given) == len(errand.booking)
                progress.row = int(value) if known and complete else -1

    def _against(self, progress: _Progress, act: Act) -> str | None:
        """Return the wanted value that the act goes against, if any. Times compare as bounds."""
        slot, value = act.slot or "", act.value or ""
        wanted = progress.wanted.get(slot) or progress.errand.booking.get(slot)
        if wanted is None or wanted.casefold() == value.casefold():
            return None
        if bound := progress.errand.part.times.get(slot):
            limit, time = time_amount(wanted), time_amount(value)
            if limit is not None and time is not None and (time > limit) == (bound == ">="):
                return None
        return wanted

    def _on_request(self, progress: _Progress, slot: str) -> None:
        errand, name = progress.errand, progress.errand.part.name
        value = progress.wanted.get(slot) or errand.booking.get(slot)
        if value is None and name == "taxi" and slot in ("departure", "destination"):
            earlier = list(self._errands.values())[: list(self._errands).index(name)]
            venues = [each for each in earlier if each.errand.part.name in VENUES]
            if len(venues) >= (back := 1 if slot == "destination" else 2):
                value = venues[-back].name or f"the {venues[-back].errand.part.name}"
        if value is not None or slot not in errand.requests:
            self._push("inform", name, slot, value or DONTCARE)

    def _on_select(self, progress: _Progress, slot: str, system: Acts) -> None:
        name = progress.errand.part.name
        if slot in progress.wanted:
            self._push("inform", name, slot, progress.wanted[slot])
        elif not progress.unsaid:
            options = [act.value for act in system if (act.intent, act.slot) == ("select", slot)]
            self._push("inform", name, slot, self._rng.choice(options))

    def _go_on(self) -> bool:
        """Push what the first unfinished errand needs next, or say that there is none."""
        for name, progress in self._errands.items():
            if progress.finished():
                continue
            if progress.unsaid:
                return True
            stack = self._stack
            for slot in progress.open:
                if ("request", name, slot) not in stack:
                    self._push("request", name, slot)
            if not progress.open:
                for slot, value in progress.errand.booking.items():
                    if ("inform", name, slot) not in stack:
                        self._push("inform", name, slot, value)
            return True
        return False

    def _speak(self) -> Acts:
        stack, pushed = self._stack, self._pushed
        count = len(pushed)
        if not count or (pushed[0].value == DONTCARE and all(a.value == DONTCARE for a in pushed)):
            count = 1 + int(self._rng.random() * _MOST_ITEMS)
        first = stack.popitem()[1]
        progress, said = self._errands[first.domain], [first]
        details = progress.errand.booking
        booking = first.slot in details
        while stack and (booking or len(said) < count):
            key, act = stack.popitem()
            alike = act.intent == first.intent and act.domain == first.domain
            if not alike or (act.slot in details) != booking:
                stack[key] = act
                break
            said.append(act)
        if first.intent == "inform":
            for act in said:
                progress.unsaid.discard(act.slot)
            if booking:
                progress.given.update([act.slot for act in said])
        return tuple(said)
