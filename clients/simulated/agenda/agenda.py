"""The stack of things that a benchmark user has yet to say."""

from random import Random
from typing import Final

from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.agenda.goal import Goal
from askless.clients.simulated.agenda.habits import Habits
from askless.clients.simulated.agenda.utterance import TYPE, Item, Utterance

BYE: Final[Utterance] = ("bye", ())
REQALTS: Final[Utterance] = ("reqalts", ())
NOT_NAME: Final = "name!"
"""Stands for `name != value`, which can wait on the agenda but is spoken as `reqalts`."""

_SETTLING: Final = frozenset({"inform", "confirm", "affirm", "negate"})
_ABSORBING: Final = frozenset({"hello", "inform", "affirm", "negate"})


class Agenda:
    """`pending` has its top at the end, and `bye` at the bottom."""

    def __init__(self, noun: str, goal: Goal, habits: Habits, rng: Random) -> None:
        self._goal, self._habits, self._rng = goal, habits, rng
        items = [*reversed(goal.constraints.items()), (TYPE, noun)]
        self.pending: list[Utterance] = [BYE, *[("inform", (item,)) for item in items]]

    def push(self, intent: str, *items: Item) -> None:
        self.pending.append((intent, items))

    def take_inform(self) -> tuple[Item, ...]:
        """Remove an inform from the top and return its items; nothing if the top is no inform."""
        return self.pending.pop()[1] if self.pending[-1][0] == "inform" else ()

    def raise_inform(self, slot: str) -> bool:
        """Move a pending inform on the slot to the top, and say whether there was one."""
        for at, (intent, items) in enumerate(self.pending):
            if intent == "inform" and items[0][0] == slot:
                self.pending.append(self.pending.pop(at))
                return True
        return False

    def forget(self, slots: list[str | None]) -> None:
        """Drop pending informs and confirms on the slots."""
        self.pending = [
            waiting
            for waiting in self.pending
            if waiting[0] not in ("inform", "confirm") or waiting[1][0][0] not in slots
        ]

    def informs_to_confirms(self) -> None:
        self.pending = [
            ("confirm" if intent == "inform" and items[0][1] != DONTCARE else intent, items)
            for intent, items in self.pending
        ]

    def speak(self, prompt: str) -> Utterance:
        """Say the top act, in answer to a system act with the intent `prompt`."""
        intent, items = self.pending.pop()
        if items:
            if any(slot == NOT_NAME for slot, _ in items):
                return REQALTS
            if intent in _SETTLING and len(self.pending) > 1:
                self.forget([slot for slot, _ in items])
        if prompt != "reqmore":
            items = self._embellish(intent, items, prompt)
        if intent == "request":
            return self._ask(items)
        return intent, items

    def _embellish(self, intent: str, items: tuple[Item, ...], prompt: str) -> tuple[Item, ...]:
        habits, random = self._habits, self._rng.random
        if intent in _ABSORBING:
            shrugs = intent == "inform" and items[0][1] == DONTCARE
            if shrugs and prompt in ("request", "select") and random() < habits.omit_dontcare_slot:
                items = ((None, DONTCARE), *items[1:])
            while self.pending[-1][0] == "inform" and random() < habits.add_inform:
                items += self.take_inform()
        elif intent == "request" and len(items) == 1:
            venue = self._goal.requests[NAME]
            if venue is not None and random() < habits.name_in_request:
                items += ((NAME, venue),)
        return items

    def _ask(self, items: tuple[Item, ...]) -> Utterance:
        # Quirk: a request that includes "near" turns into a confirm, its value on the first item.
        near = self._goal.constraints.get("near", DONTCARE)
        if near != DONTCARE and ("near", None) in items:
            return "confirm", ((items[0][0], near), *items[1:])
        return "request", items
