"""Words for putting an item forward, and for answering questions about it."""

from collections.abc import Sequence
from typing import Final

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.people.replies import BLANK
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.clock import CLOCK
from askless.agent.language.english.grammar import joined
from askless.agent.language.english.knowledge import listed
from askless.agent.language.speaking.descriptions import Describer
from askless.agent.language.speaking.facts import state_facts
from askless.agent.language.vocabulary.measures import graded

_IN_ONE_BREATH: Final = 5
_PLAINLY_ASKED: Final = 0.75
_PROPOSALS: Final = ("How about {}? It's {}.", "You might like {}, {}.", "There's {}, {}.")


class Offers:
    def __init__(self, describer: Describer) -> None:
        self._describer = describer
        self._domain = describer.domain
        self._wishes = wish_reader(describer.domain)

    def say(self, acts: Acts, dialogue: Dialogue) -> str:
        describer, name = self._describer, acts[0].value or ""
        facts = [
            (act.slot, act.value or "")
            for act in acts[1:]
            if act.slot in self._domain.slots and act.slot
        ]
        proposed = dialogue.last_kind() != "inform_byname"
        asked = [slot for slot, _ in facts if slot in dialogue.evidence.requested]
        people = dialogue if isinstance(dialogue, PeopleDialogue) else None
        if people is not None and "reqmore" in people.said and facts:
            return state_facts(describer, name, facts)
        if people is not None and not proposed and asked:
            held = self._held(people, name, facts)
            return held or self._verdict(people, facts) + state_facts(describer, name, facts)
        if people is not None and people.row is not None:
            # An unknown cell passes an exclusion, which matters to someone avoiding nuts.
            row = people.row
            facts += [(s, BLANK) for s, _ in people.constraints if not self._domain.cell(row, s)]
        described = [
            (s, cell) for s, cell in facts if s in self._domain.searchable and cell != BLANK
        ]
        described = described if proposed or not asked else []
        told = [fact for fact in facts if fact not in described]
        lists = [fact for fact in described if describer.slots[fact[0]].predicate == "has {}"]
        described = [fact for fact in described if fact not in lists]
        if not proposed and not described and (lists or told):
            return state_facts(describer, name, [*lists, *told])
        described.sort(key=lambda fact: not describer.slots[fact[0]].brief)
        described, told = described[:_IN_ONE_BREATH], [*described[_IN_ONE_BREATH:], *lists, *told]
        what = describer.items(described)
        if not proposed:
            opening = f"{name} is {what}."
        elif people is not None:
            opening = self._proposal(people, name, what)
        else:
            opening = _PROPOSALS[0].format(name, what)
        return f"{opening} {state_facts(describer, name, told, again=True)}"

    def _proposal(self, dialogue: PeopleDialogue, name: str, what: str) -> str:
        count, order = dialogue.matches().count, dialogue.order
        if (
            order is not None
            and dialogue.last_kind() == "inform"
            and ("prefer" in dialogue.said or not dialogue.passed)
        ):
            return (
                f"{self._superlative(order.slot or '', order.value == 'lowest')} is {name}, {what}."
            )
        before = dialogue.turns[-2].acts[0] if len(dialogue.turns) > 1 else None
        if before is not None and before.value == name and dialogue.last_kind() == "inform":
            return f"{name} still fits: it's {what}."
        if count == 1:
            return f"There's just one match: {name}, {what}."
        text = _PROPOSALS[(len(dialogue.shown) - 1) % len(_PROPOSALS)].format(name, what)
        if dialogue.last_kind() == "inform" and dialogue.constraints:
            return f"I found {count:,} that fit. {text}"
        return text

    def _superlative(self, slot: str, lowest: bool) -> str:
        words = self._describer.slots[slot]
        if words.slot.unit == CLOCK:
            return "The first" if lowest else "The last"
        if (
            words.scale is None
            or " " in words.label.partition(" per ")[0]
            or words.scale.bare == ">="
        ):
            return f"The one with the {'lowest' if lowest else 'highest'} {words.label}"
        adjective = listed(words.scale.low if lowest else words.scale.high)[0]
        return f"The most {adjective}" if len(adjective) > 6 else f"The {graded(adjective)[1]}"

    def _held(self, dialogue: PeopleDialogue, name: str, facts: Sequence[tuple[str, str]]) -> str:
        """Answer "does it have wifi and a sauna?" for each thing asked, and for no other."""
        slot, cell = facts[0]
        if facts[1:] or cell == BLANK or self._describer.slots[slot].predicate != "has {}":
            return ""
        asked = [act.value or "" for act in dialogue.checks if act.slot == slot]
        words, row = self._describer.slots[slot], dialogue.row or 0
        has = [value for value in asked if self._domain.rows_with(slot, value) >> row & 1]
        had = joined([words.value(value) for value in has])
        lacked = joined([words.value(value) for value in asked if value not in has], "or")
        if had and lacked:
            return f"{name} has {had}, but isn't listed with {lacked}."
        if lacked:
            return f"No. {name} isn't listed with {lacked}."
        return f"Yes. {name} has {had}." if had else ""

    def _verdict(self, dialogue: PeopleDialogue, facts: Sequence[tuple[str, str]]) -> str:
        """Open the answer to a single yes-or-no question with "Yes" or "No"."""
        if len(facts) != 1 or dialogue.row is None:
            return ""
        slot, cell = facts[0]
        words = self._describer.slots[slot]
        if words.flag and not dialogue.checks:
            if dialogue.evidence.requested[slot] < _PLAINLY_ASKED:
                return ""
            return {"yes": "Yes. ", "no": "No. "}.get(words.value(cell), "")
        checked = dialogue.checks and self._wishes.searchable(slot) and cell != BLANK
        wish = self._wishes.read(slot, dialogue.checks) if checked else None
        if wish is None:
            return ""
        return "Yes. " if self._domain.rows_with(slot, wish) >> dialogue.row & 1 else "No. "
