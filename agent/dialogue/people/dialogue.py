"""What is kept track of in a dialogue with a person."""

from random import Random
from typing import Final

import numpy as np

from askless.agent.dialogue.actions import Action
from askless.agent.dialogue.acts import Act, Acts, Heard, Hypothesis
from askless.agent.dialogue.belief import Evidence
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Turn
from askless.agent.dialogue.people.advice import Advice, advise
from askless.agent.dialogue.people.evidence import LIKELY, weigh
from askless.agent.dialogue.people.manners import allowed
from askless.agent.dialogue.people.replies import realise
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.domain import Domain
from askless.agent.domain.matches import Matches
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Constraints

_ASKED: Final = 0.3
"""A question is answered from this chance up, as a needless answer does no harm."""
LISTED: Final = 5


class PeopleDialogue(Dialogue):
    turn_limit = 40

    def __init__(self, domain: Domain, carried: Acts = ()) -> None:
        super().__init__(domain, carried)
        self.wishes = wish_reader(domain)
        self.constraints: Constraints = ()
        """The accepted wishes that narrow the search."""
        self.said: dict[str, Act] = {}
        """An act for each intent that the user's last turn more likely had than not."""
        self.checks: list[Act] = []
        """What the user has just asked to have confirmed about the item."""
        self.lacking: Act | None = None
        """A wish just heard for something that the catalogue lacks or cannot be searched by."""
        self.left_out: list[str] = []
        """The words of each such wish that belongs to no column."""
        self.changed: list[str] = []
        """The slots whose accepted wish the user's last turn changed."""
        self.just_named: list[int] = []
        """The rows that the user's last turn named."""
        self.just_proposed = False
        """Whether the agent's last turn put an item forward, as opposed to answering about one."""
        self.asked_slot: str | None = None
        self.advice: Advice | None = None
        """What the agent's last turn advised, having found nothing or nothing more."""
        self.listed: list[int] = []
        """The rows that the agent's last turn listed."""
        self.name_matches = 0
        """The rows, as bits, whose names hold words that the user's last turn asked for."""
        self._start_over()
        if carried:
            self.hear((Hypothesis(carried, 1.0),))
            self.heard, self.evidence, self.said, self.changed = (), Evidence(), {}, []

    def _start_over(self) -> None:
        self.row: int | None = None
        """The item being talked about."""
        self.shown: list[int] = []
        self.mentioned: list[int] = []
        """The last few rows that either side has named, the latest last."""
        self.passed = 0
        """The rows that the user has turned down, as bits."""
        self.order: Act | None = None
        """A `prefer` act: the slot whose lowest or highest amount the user wants."""
        self.hurried = False
        """Whether the user has asked for an offer without more questions."""
        self.times_asked: dict[tuple[str, str], int] = {}
        self.questions_running = 0
        self.belief.requested.clear()

    def matches(self) -> Matches:
        return self.domain.search(self.constraints)

    def mask(self) -> list[bool]:
        return self.actions.mask(allowed(self))

    def realise(self, action: Action, rng: Random) -> Acts:
        return realise(self, action)

    def questions(self) -> list[str]:
        """Return the slots that the user has asked about and not yet been told."""
        return [slot for slot, chance in self.belief.requested.items() if chance >= _ASKED]

    def row_fits(self) -> bool:
        return self.row is not None and self.row in self.matches()

    def said_twice(self, acts: Acts) -> bool:
        """Say whether the agent's last two turns were both these acts."""
        if acts != self.last_acts or not self.turns:
            return False
        return self.turns[-2].acts == acts if len(self.turns) > 1 else acts[0].intent == "hello"

    def proposal(self, another: bool) -> int | None:
        """Return the row to put forward, if any; with `another`, one not shown before."""
        bits = self.matches().bits
        if another:
            bits &= ~self._seen()
        elif "prefer" not in self.said:
            if self.row_fits():
                return self.row
            bits = bits & ~self.passed or bits
        return self._best(bits, 1)[0] if bits else None

    def record(self, turn: Turn) -> None:
        super().record(turn)
        kind, opening = self.last_kind(), turn.acts[0]
        self.asked_slot, self.advice, self.listed, self.just_proposed = None, None, [], False
        if self.just_offered:
            self._note_offer(opening.value or "", kind)
        elif self.just_found_nothing:
            seen = self._seen() if self.matches().count else 0
            self.advice = advise(self.domain, self.constraints, self.changed, seen)
        elif opening.slot is not None and self.wishes.searchable(opening.slot):
            self.asked_slot = opening.slot
            question = (opening.intent, opening.slot)
            self.times_asked[question] = self.times_asked.get(question, 0) + (kind != "repeat")
            self.questions_running += opening.intent == "request"
        if kind == "repeat":
            self.belief.requested.clear()
            if "options" in self.said and self.said["options"].slot == NAME:
                fitting, named = self.matches().bits, self.name_matches
                self.listed = self._best(fitting & named or named or fitting, LISTED)

    def _note_offer(self, name: str, kind: str) -> None:
        self.just_proposed = kind in ("inform", "inform_alternatives")
        row = self.proposal(kind == "inform_alternatives") if self.just_proposed else self.row
        # A stored turn may name another row than today's catalogue would give, or one now gone.
        if row is None or self.domain.cell(row, NAME) != name:
            row = self._row_named(name)
        self.row = row
        if row is not None:
            self._mention(row)
            if row not in self.shown:
                self.shown.append(row)
        self.belief.requested.clear()
        self.questions_running = 0

    def _weigh(self, heard: Heard) -> Evidence:
        evidence, likely = weigh(self, heard)
        if evidence.reset:
            self._start_over()
        self.said = {act.intent: act for act in likely}
        self.checks = [act for act in likely if act.intent == "confirm"]
        self.lacking, self.left_out, self.just_named, self.name_matches = None, [], [], 0
        for act in likely:
            if act.intent == "inform" and act.value is not None:
                self._note_item(act, act.value)
            elif act.intent == "options" and act.value is not None:
                self.name_matches |= self.domain.named(act.value).bits
        order = self.said.pop("prefer", None)
        column = None if order is None else self.domain.columns.get(order.slot or "")
        if order is not None and column is not None and column.numbers is not None:
            self.order = self.said["prefer"] = order
        if "reqalts" in self.said and self.row is not None:
            self.passed |= 1 << self.row
        return evidence

    def _note_item(self, act: Act, value: str) -> None:
        """Note a name, a wish for any item at all, or a value that the catalogue lacks."""
        if act.slot in (NAME, None) and value == DONTCARE:
            self.hurried = True
            self.said["any"] = act
        elif act.slot == NAME and act.op == "!=":
            self.passed |= self.domain.named(value).bits
            self.said["reqalts"] = act
        elif act.slot == NAME and (row := self._row_named(value)) is not None:
            self.row = row
            self.just_named.append(row)
            self._mention(row)
        elif self.wishes.searchable(act.slot):
            # PyDial's users open with what they seek, as in `inform(type=restaurant)`.
            known = self.wishes.knows(act.slot or "", value) or value == self.domain.noun
            if act.op == "=" and not known:
                self.lacking = act
        elif value != DONTCARE and act.slot is None:
            self.lacking = self.lacking or act
            self.left_out.append(value)
        elif value != DONTCARE and act.slot in self.domain.slots:
            self.lacking = act

    def _mention(self, row: int) -> None:
        self.mentioned = [*(other for other in self.mentioned[-2:] if other != row), row]

    def _settle(self) -> None:
        if self.evidence.method:
            unexplained = max(0.0, 1 - sum(self.evidence.method.values()))
            self.belief.method = {"none": unexplained, **self.evidence.method}
        before, ranked = self.accepted, self.belief.wishes
        self.accepted = {
            slot: ranked[slot][0][0]
            for slot in self.domain.searchable
            if ranked.get(slot) and ranked[slot][0][1] >= LIKELY
        }
        self.changed = [slot for slot, wish in self.accepted.items() if wish != before.get(slot)]
        self.constraints = tuple(entry for entry in self.accepted.items() if entry[1] != DONTCARE)
        if self.order and "prefer" not in self.said and self.order.slot in self.changed:
            self.order = None if self.accepted[self.order.slot or ""] == DONTCARE else self.order
        matches = self.matches()
        # While nothing matches, "it" still means the last item.
        if self.evidence.support and not self.just_named and matches.count and not self.row_fits():
            self.row = None

    def _seen(self) -> int:
        return sum(1 << row for row in self.shown) | self.passed

    def _row_named(self, name: str) -> int | None:
        """Return a row of that name: one already shown, or else one that fits, if there is any."""
        named = self.domain.named(name)
        for row in (self.row, *reversed(self.shown)):
            if row is not None and row in named:
                return row
        return (
            self._best(named.bits & self.matches().bits or named.bits, 1)[0]
            if named.count
            else None
        )

    def _best(self, bits: int, count: int) -> list[int]:
        """Return the first rows in the user's order, or else in the catalogue's."""
        found = Matches(bits, self.domain.columns, ())
        if self.order is None:
            return [row for row, _ in zip(found, range(count), strict=False)]
        column = self.domain.columns[self.order.slot or ""]
        assert column.numbers is not None
        rows = found.rows()
        keys = column.numbers[column.codes[rows]] * (-1 if self.order.value == "highest" else 1)
        keys[np.isnan(keys)] = np.inf
        first = [keys.argmin()] if count == 1 else np.argsort(keys, kind="stable")[:count]
        return [int(rows[at]) for at in first]
