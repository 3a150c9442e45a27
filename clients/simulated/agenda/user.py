"""The benchmark's user."""

from collections.abc import Callable
from random import Random

from askless.agent.dialogue.acts import Acts, Heard
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.agenda.agenda import BYE, NOT_NAME
from askless.clients.simulated.agenda.goal import Goal
from askless.clients.simulated.agenda.habits import Habits
from askless.clients.simulated.agenda.offers import Listener
from askless.clients.simulated.agenda.utterance import TYPE, Utterance


class AgendaUser(Listener):
    """Each system act puts acts on the agenda; the user speaks the top one, through `channel`."""

    def __init__(
        self,
        domain: Domain,
        goal: Goal,
        habits: Habits,
        channel: Callable[[Utterance, Random], Heard],
        rng: Random,
    ) -> None:
        super().__init__(domain, goal, habits, rng)
        self.done = False
        self.said: Utterance = ("null", ())
        self.last_system: Acts = ()
        self._channel = channel

    def reply(self, system: Acts) -> Heard:
        last, self.last_system = self.last_system, system
        if len(system) == len(last) and set(system) == set(last):
            self.patience -= 1
        if self.patience > 0:
            self._react(system)
            self.said = self.agenda.speak(system[0].intent)
        else:
            self.said = BYE
        self.done = self.said[0] == "bye"
        return self._channel(self.said, self.rng)

    def succeeded(self) -> bool:
        return self.goal.met(self.domain)

    def _react(self, system: Acts) -> None:
        act = system[0]
        if act.intent == "inform":
            self.on_inform(system)
        elif act.intent == "request" and act.slot:
            self._on_request(act.slot)
        elif act.intent == "confirm" and act.slot and act.value:
            self._on_confirm(act.slot, act.value)
        elif act.intent == "select" and act.slot:
            value = self.goal.constraints.setdefault(act.slot, DONTCARE)
            self.agenda.push("inform", (act.slot, value))
        elif act.intent == "reqmore":
            self._on_reqmore()
        elif act.intent == "hello" and self.rng.random() < self.habits.greet:
            self.agenda.push("hello")

    def _on_request(self, slot: str) -> None:
        goal, agenda = self.goal, self.agenda
        venue = goal.requests[NAME]
        if venue is not None and (wanted := goal.open_requests()):
            agenda.push("request", (NAME, venue), (wanted[0], None))
        elif agenda.raise_inform(slot):
            return
        elif slot in goal.constraints:
            agenda.push("inform", (slot, goal.constraints[slot]))
        elif (draw := self.rng.random()) < self.habits.restate_when_asked:
            # Quirk: an excluded name comes out as if it were wanted.
            other, value = self.rng.choice(self.all_constraints())
            agenda.push("inform", (NAME if other == NOT_NAME else other, value))
        else:
            goal.tried.setdefault(slot, [])
            if draw < self.habits.restate_when_asked + self.habits.shrug_when_asked:
                agenda.push("inform", (None, DONTCARE))
            else:
                goal.constraints[slot] = DONTCARE
                agenda.push("inform", (slot, DONTCARE))

    def _on_confirm(self, slot: str, value: str) -> None:
        if self.goal.conflicts(slot, value):
            self.correct(slot, {slot: value})
        elif slot not in self.goal.constraints and value != DONTCARE:
            self.agenda.push("negate", (slot, DONTCARE))
        else:
            # Quirk: a "dontcare" constraint affirms any value.
            adds = self.rng.random() < self.habits.add_to_affirm
            self.agenda.push("affirm", *(self.agenda.take_inform() if adds else ()))

    def _on_reqmore(self) -> None:
        goal, agenda, habits, random = self.goal, self.agenda, self.habits, self.rng.random
        intent, items = agenda.pending[-1]
        if len(agenda.pending) > 1 and not (items and items[0][0] == TYPE):
            if intent == "inform" and random() < habits.affirm_pending:
                agenda.push("affirm", *agenda.take_inform())
        elif not (wanted := goal.open_requests()):
            if random() < habits.no_after_reqmore:
                agenda.push("negate")
            elif not any(waiting in ("inform", "confirm") for waiting, _ in agenda.pending):
                agenda.push("bye")
        elif goal.requests[NAME] is not None:
            for slot in wanted:
                agenda.push("request", (slot, None))
        elif random() < habits.yes_after_reqmore:
            agenda.push("affirm")
        else:
            firm = [item for item in self.all_constraints() if item[1] != DONTCARE]
            agenda.push("inform", (TYPE, self.domain.noun), *firm)
