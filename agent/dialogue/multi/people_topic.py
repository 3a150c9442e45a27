"""The rules for people: a catalogue's own dialogue, and after its answer the booking's."""

from collections.abc import Sequence
from random import Random
from typing import Final

from askless.agent.dialogue.actions import Action, Candidate
from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.episode import Pick, Turn
from askless.agent.dialogue.multi.journeys import for_journey, order_by_time, with_times
from askless.agent.dialogue.multi.topic import Topic
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.people.manners import ASIDES, allowed
from askless.agent.dialogue.state import plain
from askless.agent.domain.clock import time_amount
from askless.agent.domain.multi import REFERENCE, UNITS, Part
from askless.agent.domain.slot import NAME

OFFER: Final = "offerbook"
AWAITED: Final = "booking"
"""The slot by which a dialogue that carries on is told what the one before was `awaiting`."""

_BOOKING: Final = frozenset({"offerbook", "book", "nobook", "tell", "done"})
_PROPOSING: Final = (("inform", None), ("inform_alternatives", None))
_YES: Final = Act("affirm")
_OPENS: Final = ("inform", None, None)
_RESTORED: Final = (REFERENCE, AWAITED)
_LETTERS: Final = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_REFERENCE_LENGTH: Final = 8
_PLEASANTRIES: Final = frozenset({"thankyou", "ack", "hello", "affirm", "negate", "null"})


class PeopleTopic(Topic):
    """Nothing is booked until the user, with the item before them, has asked or agreed to it.

    `talk` is the dialogue about the catalogue alone. `awaiting` is what the agent's last turn
    asked about the booking: `OFFER`, a detail or None. `answered` is whether `talk` spoke in it.
    `uncounted` is what the user has asked for several of, such as rooms.
    """

    def __init__(self, part: Part, width: int) -> None:
        super().__init__(part, width)
        self.talk = PeopleDialogue(part.domain)
        self.belief = self.talk.belief
        self.awaiting: str | None = None
        self.answered = False
        self.uncounted: str | None = None
        self._closing: Turn | None = None
        self._agreed: int | None = None
        self._offered: set[int | None] = set()
        self._addressed = self._cancels = self._asks_reference = False
        self._mirror()

    def hear(self, heard: Heard) -> None:
        talk, booking, shown = self.talk, self.booking, self.talk.row
        self.stated, self._cancels, self._asks_reference = [], False, False
        likeliest = heard[0].acts if heard else ()
        left = tuple(Hypothesis(self._searching(each.acts), each.confidence) for each in heard)
        if self._closing:
            talk.record(self._closing)
            self._closing = None
        talk.hear(left)
        order_by_time(talk, self.part)
        moves = [act for act in likeliest if self._is_booking(act)]
        agrees = [self._take(act) for act in sorted(moves, key=lambda act: act.slot in _RESTORED)]
        self._addressed = not agrees or any(a.intent not in _PLEASANTRIES for a in left[0].acts)
        self._addressed &= not self._cancels
        self._asks_reference &= not self.stated
        if talk.just_offered and not (moves or booking.declined) and _YES in likeliest:
            # A late yes, after some questions, gets the offer again.
            booking.wanted = self.part.bookable
            self._offered.discard(talk.row)
        self.leaving = "bye" in talk.said
        self.stated += talk.evidence.support
        if talk.evidence.reset:
            booking.details.clear()
            booking.wanted, self._agreed, self.uncounted = False, None, None
        before_them = bool(talk.just_named) or (talk.row == shown and not talk.changed)
        if "reqalts" in talk.said or not before_them or talk.row != self._agreed:
            self._agreed = None
        if any(agrees) and before_them and "reqalts" not in talk.said and not booking.declined:
            self._agreed = talk.row
        if agrees and talk.row is None and not booking.declined:
            self._addressed = True
        self._mirror()

    def allowed(self) -> list[Candidate]:
        talk, draft, due = self.talk, self.draft, self._due()
        if self.leaving:
            return [step for step in due if step[0] in ("book", "nobook")] or [("bye", None)]
        if self._addressed and not draft and (self.part.bookable or not due):
            replies = for_journey(allowed(talk), talk, self.part)
            idle = replies[0][0] in ("reqmore", "repeat") and ASIDES.isdisjoint(talk.said)
            if not (due and idle and talk.lacking is None):
                return replies
        if due:
            return due
        if not draft or draft[-1][0] in ("book", "nobook"):
            return [("reqmore", None)]
        return [("done", None), *([("offerbook", None)] if self._may_offer() else [])]

    def realise(self, kind: str, slot: str | None, rng: Random) -> Acts:
        name, booking, row = self.part.name, self.booking, self.talk.row
        if kind == "done":
            return ()
        if kind == "offerbook" or slot in self.part.details:
            return (Act(kind, slot, domain=name),)
        if kind in ("book", "nobook") and row is not None:
            made = booking.reference(row)
            reference = made or "".join(rng.choices(_LETTERS, k=_REFERENCE_LENGTH))
            # Saying a booking over again is not booking it.
            intent = kind if kind == "nobook" or not self._asks_reference else "inform"
            item = Act(intent, NAME, self.part.domain.cell(row, NAME), domain=name)
            details = booking.acts(intent) if intent == "book" else ()
            opening = Act(intent, REFERENCE, reference, domain=name)
            return (opening,) if intent == "inform" else (opening, item, *details)
        return with_times(
            self.talk.realise(Action(name, kind, slot), rng), kind, self.talk, self.part
        )

    def _searching(self, acts: Acts) -> Acts:
        """Return the acts that are not about the booking, as one catalogue's dialogue has them."""
        left = []
        for act in acts:
            if self._is_booking(act) or (act.intent, act.slot, act.value) == _OPENS:
                continue
            amount = time_amount(act.value or "") if act.slot in self.part.times else None
            if amount is not None and act.slot:
                bound = act.op == "=" and act.intent == "inform"
                op = ("<=" if self.part.times[act.slot] == "<=" else ">=") if bound else act.op
                act = Act(act.intent, act.slot, plain(amount), op)
            left.append(act)
        # Bringing a catalogue up invites its first question, as a nod does.
        return tuple(left) or (Act("ack"),)

    def _is_booking(self, act: Act) -> bool:
        if act.slot in self.part.details:
            return True
        if not self.part.bookable:
            return False
        if act.intent in ("affirm", "negate", "ack"):
            return self.awaiting is not None and act.slot is None
        return act.intent in ("book", "nobook") or act.slot in (*_RESTORED, UNITS)

    def _take(self, act: Act) -> bool:
        """Take in an act about the booking, and say whether it tells the agent to go ahead."""
        booking, booked = self.booking, self.talk.row in self.booking.made
        if act.slot in self.part.details:
            corrects = booking.details.get(act.slot, act.value) != act.value
            if act.intent == "inform" and act.value:
                booking.give(act.slot, act.value)
                self.stated.append(act.slot)
            # To correct the terms of an offer is not yet to accept it.
            return booked or self.awaiting not in (None, OFFER if corrects else None)
        if act.slot in _RESTORED and act.intent == "inform":
            return self._restore(act)
        if act.intent in ("nobook", "negate"):
            booking.decline()
            self._agreed, self._cancels = None, booked and act.intent == "nobook"
            return False
        booking.wanted, booking.declined, self._asks_reference = True, False, booked
        self._offered.discard(self.talk.row)
        if act.slot == UNITS:
            self.uncounted = act.value
            return booked or self.awaiting in self.part.details
        return booked or act.intent != "request"

    def _restore(self, act: Act) -> bool:
        """Take over a booking, or the question about one, from the dialogue before a pause."""
        booking, row = self.booking, self.talk.row
        if row is None or not act.value:
            return False
        if act.slot == REFERENCE:
            booking.made[row], booking.wanted = (act.value, booking.details.copy()), False
        elif act.value == OFFER or act.value in self.part.details:
            self.awaiting = act.value
        return self.awaiting in self.part.details

    def _due(self) -> list[Candidate]:
        """Return the step that the booking calls for now, if any."""
        booking, row, draft = self.booking, self.talk.row, self.draft
        if any(kind in _BOOKING or slot in self.part.details for kind, slot in draft):
            return []
        if self._cancels and row in booking.made:
            return [("nobook", None)]
        proposes = any(step in draft for step in _PROPOSING)
        asks = any(slot is not None for _, slot in draft)
        if not self.part.bookable or (self._agreed is not None and not (proposes or asks)):
            if not self._asks_reference and (missing := booking.missing()):
                step = ("request", missing[0])
                worn_out = len(self.past) > 1 and all(step in turn for turn in self.past[-2:])
                return [] if worn_out and not self.stated else [step]
            return [("book", None)] if booking.ready(row) or self._asks_reference else []
        return [("offerbook", None)] if booking.wanted and self._may_offer() else []

    def _may_offer(self) -> bool:
        """An item is offered for booking once, or on new details, and none after a refusal."""
        talk, row, draft = self.talk, self.talk.row, self.draft
        if draft and draft[0] in _PROPOSING:
            row = talk.proposal(another=draft[0] == _PROPOSING[1])
        elif draft and draft[0] != ("inform_byname", None):
            return False
        booking = self.booking
        again = any(slot in self.part.details for slot in self.stated)
        return (
            self.part.bookable
            and row is not None
            and not (booking.declined or row in booking.made or len(draft) > 1)
            and (again or row not in self._offered)
        )

    def _note(self, picks: Sequence[Pick], acts: Sequence[Act]) -> None:
        talk, details, before = self.talk, self.part.details, self.talk.row
        own = [a for a in acts if a.intent not in _BOOKING and a.slot not in (*details, REFERENCE)]
        if len(own) > 1 and own[-1].intent == "reqmore":
            # That closes the booking. `talk` learns of it once its own answer has been worded.
            self._closing = Turn((), tuple(picks[-1:]), (own.pop(),))
            picks = picks[:-1]
        self.answered = bool(own)
        if own:
            searching = (p for p in picks if p.action.kind not in _BOOKING)
            kept = tuple(pick for pick in searching if pick.action.slot not in details)
            talk.record(Turn(talk.heard, kept, tuple(own)))
        if talk.row != before:
            self.told, self._agreed = set(), None
        self.told.update(act.slot for act in own if act.intent == "inform" and talk.just_offered)
        self.awaiting = None
        for act in acts:
            self.booking.record(act, talk.row)
            if act.intent == "offerbook":
                self.awaiting = act.intent
                self._offered.add(talk.row)
            elif act.intent == "request" and act.slot in details:
                self.awaiting = act.slot
            elif act.intent == "book":
                self.booking.wanted = False
        self._mirror()

    def _mirror(self) -> None:
        talk = self.talk
        self.accepted, self.matches, self.row = talk.accepted, talk.matches(), talk.row
        self.questions = talk.questions()
