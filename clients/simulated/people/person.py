"""Simulated people: they exclude, give ranges, want the impossible and leave without a word."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Final

from askless.agent.dialogue.acts import NO_NAME, Act, Acts, Heard
from askless.agent.dialogue.people.replies import BLANK
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.people.goal import Goal, draw_goal
from askless.clients.simulated.people.noise import mishear
from askless.clients.simulated.people.typist import Typist
from askless.clients.simulated.user import Population

_GREETS: Final = 0.08
_STRAYS: Final = 0.02
_WANTS_ANOTHER: Final = 0.15
_TRUSTS: Final = 0.25
"""The chance of not checking an offer against a wish that one has already stated."""
_STORMS_OFF: Final = 0.2
"""The chance of leaving on noticing that an offer goes against such a wish."""
_LEAVES_SILENTLY: Final = 0.25
_THANKS_FIRST: Final = 0.3
_MOST_UNCLEAR: Final = 0.6


def people(domain: Domain, *, text: bool = False) -> Population:
    """Return people who are heard as acts, with noise, or who type `text`."""
    return partial(Person, domain, Typist(domain) if text else None)


class Person:
    """Leaves when the goal is met, or when wrong offers and needless questions use up patience."""

    def __init__(
        self, domain: Domain, typist: Typist | None, rng: Random, goal: Goal | None = None
    ) -> None:
        self.done = False
        self.goal = goal or draw_goal(domain, rng)
        self._domain = domain
        self._typist = typist
        self._rng = rng
        self._patience = rng.randint(4, 7)
        self._unclear = rng.uniform(0, _MOST_UNCLEAR)
        self._talkative = rng.uniform(0.2, 0.9)
        self._wants_another = self.goal.order is None and rng.random() < _WANTS_ANOTHER
        self._told: set[str] = set()
        self.row: int | None = None
        """The item taken."""
        self._passed: int | None = None
        self._unanswered = list(self.goal.questions)
        self._misled = False
        self._thanked = False
        self.meant: Acts = ()
        """The acts of the last turn, before any noise or typing."""

    def reply(self, system: Acts) -> Heard | str | None:
        acts = self._react(system)
        if self._patience <= 0 and not self.content():
            acts = (Act("bye"),)
        self.meant = acts
        if acts[-1].intent == "bye":
            self.done = True
            if self._rng.random() < _LEAVES_SILENTLY:
                return None
        if self._typist is not None:
            return self._typist.type(acts, system, self._rng)
        return mishear(self._domain, acts, self._unclear, self._rng)

    def succeeded(self) -> bool:
        """Say whether the item taken meets every wish, and every question got a true answer."""
        if self.row is None or self._misled or self._unanswered:
            return False
        fits = self.row in self.goal.matches(self._domain)
        return fits and self.goal.is_best(self._domain, self.row)

    def content(self) -> bool:
        return self.row is not None and not self._unanswered

    def _react(self, system: Acts) -> Acts:
        opening = system[0]
        if not self.meant:
            return (Act("hello"),) if self._rng.random() < _GREETS else self._state_wishes()
        if opening.intent == "inform":
            nothing = opening.value == NO_NAME
            return self._on_nothing(system) if nothing else self._on_offer(system)
        if self.row is not None:
            self._patience -= not self._thanked
            return self._go_on()
        if self.meant[0].intent != "null" and self._rng.random() < _STRAYS:
            return (Act("null"),)
        if opening.slot is None:
            self._patience -= self.meant[0].intent not in ("hello", "null")
            self._wake_if_unstocked()
            return self._state_wishes()
        if opening.intent == "confirm":
            if not self._misheard(system):
                return (Act("affirm"),)
            corrects = self._rng.random() < self._talkative
            return (Act("negate"), *(self._tell([opening.slot]) if corrects else ()))
        return self._on_question(opening.slot)

    def _on_question(self, slot: str) -> Acts:
        self._wake_if_unstocked()
        self._patience -= slot in self._told
        if slot not in self.goal.wishes and self._rng.random() < 0.7:
            self._told.add(slot)
            return (Act("inform", None, DONTCARE),)
        untold = [other for other in self.goal.wishes if other not in self._told and other != slot]
        return self._tell([slot, *untold[: self._rng.random() < self._talkative / 2]])

    def _on_nothing(self, system: Acts) -> Acts:
        if wrong := self._misheard(system[1:]):
            self._patience -= 1
            return self._tell(wrong)
        if self.goal.dream:
            slots, self.goal.dream = list(self.goal.dream), {}
            if self._rng.random() < 0.4:
                del self.goal.wishes[slots[0]]
            return self._tell(slots)
        if self._passed is not None:
            return (Act("inform", NAME, self._domain.cell(self._passed, NAME)),)
        self._patience -= 1
        return self._tell(self.goal.wishes) or (Act("restart"),)

    def _on_offer(self, system: Acts) -> Acts:
        domain = self._domain
        row = self._row_described(system)
        if row is None:
            self._misled = True
            return (Act("bye"),)
        if row != self.row:
            self.row, self._unanswered = None, list(self.goal.questions)
            self._wake_if_unstocked()
            if objection := self._object_to(row):
                return objection
            if self._wants_another:
                self._wants_another, self._passed = False, row
                return (Act("reqalts"),)
            self.row = row
        elif self._unanswered and not any(act.slot in self._unanswered for act in system):
            self._patience -= 1
        answered = {act.slot for act in system if act.slot in domain.slots}
        self._unanswered = [slot for slot in self._unanswered if slot not in answered]
        return self._go_on()

    def _object_to(self, row: int) -> Acts:
        domain, goal = self._domain, self.goal
        unmet = [
            slot
            for slot, wish in goal.current().items()
            if not domain.rows_with(slot, wish) >> row & 1
        ]
        if unmet and self._told.issuperset(unmet) and self._rng.random() < _TRUSTS:
            return ()
        if not self._told.isdisjoint(unmet) and self._rng.random() < _STORMS_OFF:
            return (Act("bye"),)
        if unmet:
            self._patience -= 1
            return self._tell(unmet[: 1 + (self._rng.random() < self._talkative)])
        if goal.order is not None and not goal.is_best(domain, row):
            self._patience -= 1
            return (goal.order,)
        return ()

    def _go_on(self) -> Acts:
        """Ask what is left to ask about the item taken, then take leave."""
        if self._unanswered:
            count = 1 + (self._rng.random() < self._talkative / 2)
            return tuple(Act("request", slot) for slot in self._unanswered[:count])
        if not self._thanked and self._rng.random() < _THANKS_FIRST:
            self._thanked = True
            return (Act("thankyou"),)
        return (Act("bye"),)

    def _state_wishes(self) -> Acts:
        slots = list(self.goal.wishes)
        said = self._tell(
            slots[:1] + [s for s in slots[1:] if self._rng.random() < self._talkative]
        )
        if self.goal.order is not None:
            return (*said, self.goal.order)
        return said or (Act("inform", None, DONTCARE),)

    def _tell(self, slots: Iterable[str]) -> Acts:
        wishes, slots = self.goal.current(), list(slots)
        self._told.update(slots)
        return tuple(
            act for slot in slots for act in wish_acts("inform", slot, wishes.get(slot, DONTCARE))
        )

    def _wake_if_unstocked(self) -> None:
        """Give up a value that the catalogue does not know, once it has been asked for."""
        for slot, wish in self.goal.dream.items():
            known = not isinstance(wish, str) or wish in self._domain.slots[slot].values
            if slot in self._told and not known:
                self.goal.dream = {}
                self._told.discard(slot)

    def _misheard(self, acts: Acts) -> list[str]:
        """Return the slots for which the acts give something other than the wish."""
        wishes, given = self.goal.current(), dict[str, set[tuple[str | None, str]]]()
        for act in acts:
            if act.slot is not None and act.slot != NAME:
                given.setdefault(act.slot, set()).add((act.value, act.op))
        return [
            slot
            for slot, items in given.items()
            if items != {(a.value, a.op) for a in wish_acts("", slot, wishes.get(slot, DONTCARE))}
        ]

    def _row_described(self, system: Acts) -> int | None:
        """Return a row of which everything said is true, a fitting one if there is any."""
        domain = self._domain

        def true_of(row: int) -> bool:
            return all(
                act.slot in domain.slots
                and act.value == (domain.cell(row, act.slot or "") or BLANK)
                for act in system
            )

        if self.row is not None and true_of(self.row):
            return self.row
        rows = list(filter(true_of, domain.named(system[0].value or "")))
        fitting = self.goal.matches(domain)
        return max(rows, key=fitting.__contains__, default=None)
