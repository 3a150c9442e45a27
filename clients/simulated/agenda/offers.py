"""How a benchmark user takes an offer, a no-match or a mistake."""

from random import Random

from askless.agent.dialogue.acts import NO_NAME, Acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.agenda.agenda import NOT_NAME, Agenda
from askless.clients.simulated.agenda.goal import Goal
from askless.clients.simulated.agenda.habits import Habits
from askless.clients.simulated.agenda.utterance import Item


class Listener:
    """A user's goal, agenda and patience, with the reactions that can change the goal."""

    def __init__(self, domain: Domain, goal: Goal, habits: Habits, rng: Random) -> None:
        self.domain, self.goal, self.habits, self.rng = domain, goal, habits, rng
        self.agenda = Agenda(domain.noun, goal, habits, rng)
        self.patience = self.full_patience = 4 + (rng.random() < 0.5)
        self.weighed_an_offer = False

    def on_inform(self, acts: Acts) -> None:
        goal, habits, random = self.goal, self.habits, self.rng.random
        given = {act.slot: act.value or "" for act in acts if act.slot and act.op == "="}
        name = given.get(NAME, NO_NAME)
        listed = [act.value for act in acts if act.op == "!=" and act.value]
        if name not in (NO_NAME, goal.requests[NAME]):
            goal.reopen()
        if self._objects(given, name):
            return

        if name == NO_NAME and not listed:
            self._change_goal(given, announce=True)
            return
        if not self.weighed_an_offer:
            self.weighed_an_offer = True
            draw = random()
            if draw < habits.reject_first_offer:
                goal.excluded = name
                self.agenda.push("reqalts")
                return
            if draw < habits.reject_first_offer + habits.change_at_first_offer:
                self._change_goal(given, announce=random() < habits.announce_change)
                return
        if listed:
            given[NAME] = self._settle_for_one(listed, given)
        else:
            goal.pinned = name

        for slot in goal.requests.keys() & given.keys():
            goal.requests[slot] = given[slot]
        self._carry_on(((NAME, given[NAME]),) if listed else ())

    def correct(self, slot: str, given: dict[str, str]) -> None:
        """React to `given[slot]`, which is against the goal."""
        goal, habits, random = self.goal, self.habits, self.rng.random
        if random() < (1 - self.patience / self.full_patience) ** 2:
            self.agenda.push("bye")
            return
        goal.reopen()
        may_overrule = given.get(NAME) != NO_NAME and random() < habits.overrule_correction
        if may_overrule and self._confirm_unstated(given):
            return
        if slot == NAME and goal.excluded is not None:
            self.agenda.push("reqalts")
            return
        right = goal.pinned if slot == NAME else goal.constraints[slot]
        draw = random()
        if draw < habits.correct_by_negate:
            self.agenda.push("negate", (slot, right))
        elif draw < habits.correct_by_negate + habits.correct_by_deny:
            self.agenda.push("deny", (slot, given[slot]), (slot, right))
        else:
            self.agenda.push("inform", (slot, right))

    def all_constraints(self) -> list[Item]:
        goal = self.goal
        names = ((NOT_NAME, goal.excluded), (NAME, goal.pinned))
        return [*goal.constraints.items(), *[item for item in names if item[1] is not None]]

    def _objects(self, given: dict[str, str], name: str) -> bool:
        """Read the items in order, and say whether one drew a correction or a check."""
        goal, domain = self.goal, self.domain
        checked = False
        for slot, value in given.items():
            if slot == NAME:
                if name == NO_NAME:
                    if goal.pinned is not None:
                        goal.excluded = None
                    continue
                detailed = any(other not in domain.informable for other in given)
                strict = detailed or goal.excluded is not None
                conflict = name == goal.excluded or (strict and goal.pinned not in (None, name))
                may_check = detailed and (goal.pinned or goal.excluded) is not None
            else:
                conflict = goal.conflicts(slot, value) and not self._covers(name, slot, value)
                may_check = name != NO_NAME and slot in domain.searchable
            if conflict:
                self.correct(slot, given)
                return True
            if may_check and not checked and self.rng.random() < self.habits.confirm_unstated:
                checked = self._confirm_unstated(given)
        if checked:
            # Quirk: slots that were never asked for thus become requests, and can be reopened.
            goal.requests.update(given)
        return checked

    def _covers(self, name: str, slot: str, cell: str) -> bool:
        """Say whether an item's cell meets the wish in other words, as a list of values may."""
        wanted = self.domain.search(((NAME, name), (slot, self.goal.constraints[slot])))
        return any(self.domain.cell(row, slot) == cell for row in wanted)

    def _confirm_unstated(self, given: dict[str, str]) -> bool:
        goal = self.goal
        wanted = [*goal.constraints.items(), (NAME, goal.pinned)]
        unstated = [item for item in wanted if item[1] not in (None, DONTCARE, given.get(item[0]))]
        # Quirk: unless another name is given, an excluded one is confirmed as if it were wanted.
        if goal.excluded is not None and given.get(NAME, goal.excluded) == goal.excluded:
            unstated.append((NAME, goal.excluded))
        if unstated:
            self.agenda.push("confirm", self.rng.choice(unstated))
        return bool(unstated)

    def _change_goal(self, given: dict[str, str], *, announce: bool) -> None:
        goal, rng = self.goal, self.rng
        stated = [s for s, v in given.items() if v != DONTCARE and s in self.domain.searchable]
        slot = rng.choice(stated or list(goal.constraints))
        goal.pinned = goal.excluded = None
        value = DONTCARE
        if slot in goal.tried and rng.random() >= self.habits.relax:
            fresh = [v for v in self.domain.slots[slot].values if v not in goal.tried[slot]]
            value = rng.choice(fresh or [DONTCARE])
        goal.tried.setdefault(slot, []).append(value)
        goal.constraints.pop(slot, None)
        goal.constraints[slot] = value
        if announce:
            self.agenda.push("reqalts", (slot, value))
            return
        self.agenda.push("reqalts")
        if value == DONTCARE:
            goal.excluded = given.get(NAME)
        else:
            goal.requests[slot] = None

    def _settle_for_one(self, listed: list[str], given: dict[str, str]) -> str:
        goal = self.goal
        allowed = [name for name in listed if goal.allows(name)]
        if not allowed:
            goal.pinned = goal.excluded = None
        unmentioned = [slot for slot in goal.constraints if slot not in given]
        goal.constraints.update(dict.fromkeys(unmentioned, DONTCARE))
        self.agenda.forget([*unmentioned])
        return self.rng.choice(allowed or listed)

    def _carry_on(self, opening: tuple[Item, ...]) -> None:
        agenda, habits, random = self.agenda, self.habits, self.rng.random
        if random() < habits.informs_to_confirms:
            agenda.informs_to_confirms()
        draw = random()
        if draw < habits.thank + habits.acknowledge:
            agenda.push("thankyou" if draw < habits.thank else "ack")
            return
        if len(agenda.pending) > 1 and random() < habits.speak_pending:
            return
        if wanted := self.goal.open_requests():
            count = 1
            while count < len(wanted) and random() < habits.add_request:
                count += 1
            agenda.push("request", *opening, *[(slot, None) for slot in wanted[:count]])
