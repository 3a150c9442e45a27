"""Acts to English. Every fact in a reply comes from the catalogue."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from msgspec import Struct

from askless.agent.dialogue.acts import NO_NAME, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.people.replies import BLANK
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Wish
from askless.agent.language.asides import abilities, aside, cannot_search
from askless.agent.language.descriptions import Describer
from askless.agent.language.english import listed
from askless.agent.language.grammar import capitalised, joined, sentence
from askless.agent.language.measures import graded
from askless.agent.language.reading import row_in_focus
from askless.agent.language.suggestions import suggest
from askless.agent.language.wording import check_wording

_CARD_FACTS: Final = 12
_EXAMPLES: Final = 5
_IN_ONE_BREATH: Final = 5
_PROPOSALS: Final = ("How about {}? It's {}.", "You might like {}, {}.", "There's {}, {}.")


class Card(Struct, frozen=True):
    title: str
    facts: list[tuple[str, str]]


class Speech:
    """Call its methods after `dialogue.record`, or on a fresh dialogue for the opening."""

    def __init__(self, domain: Domain) -> None:
        check_wording(domain)
        self._domain = domain
        self._describer = Describer(domain)
        self._wishes = wish_reader(domain)

    def say(self, acts: Acts, dialogue: Dialogue) -> str:
        preface = ""
        if isinstance(dialogue, PeopleDialogue) and dialogue.turns:
            before = dialogue.turns[-2] if len(dialogue.turns) > 1 else None
            if "repeat" in dialogue.said and before and before.reply and before.acts == acts:
                return before.reply
            if _last_kind(dialogue) == "repeat":
                preface = aside(self._describer, dialogue)
            elif dialogue.lacking is not None:
                preface = cannot_search(dialogue, dialogue.lacking)
            elif "restart" in dialogue.said:
                preface = "All right, let's start again."
            elif "thankyou" in dialogue.said and acts[0].intent == "reqmore":
                preface = "You're welcome!"
        return " ".join(f"{preface} {self._reply(acts, dialogue)}".split())

    def suggestions(self, dialogue: Dialogue) -> list[str]:
        """Return quick replies to the agent's last turn."""
        return suggest(self._describer, dialogue)

    def card(self, dialogue: Dialogue) -> Card | None:
        """Return the facts of the item that the agent's last turn was about."""
        row = row_in_focus(dialogue) if dialogue.just_offered else None
        if row is None:
            return None
        facts = [
            (capitalised(words.label), words.value(cell) if words.slot.kind == "number" else cell)
            for slot, words in self._describer.slots.items()
            if slot != NAME and (cell := self._domain.cell(row, slot)) not in ("", BLANK)
        ]
        return Card(self._domain.cell(row, NAME), facts[:_CARD_FACTS])

    def _reply(self, acts: Acts, dialogue: Dialogue) -> str:
        opening, wording = acts[0], self._domain.wording
        if opening.intent == "inform":
            nothing = opening.value == NO_NAME
            return self._nothing(acts, dialogue) if nothing else self._offer(acts, dialogue)
        if opening.slot in self._domain.slots:
            if opening.intent == "request":
                return self._question(opening.slot or "", dialogue)
            return self._check(acts, opening.slot or "")
        if opening.intent == "bye":
            return wording.get("goodbye", "Goodbye, and thanks for stopping by!")
        if opening.intent == "reqmore":
            if isinstance(dialogue, PeopleDialogue) and "affirm" in dialogue.said:
                return "What else would you like to know?"
            return wording.get("anything_else", "Is there anything else I can help with?")
        if not dialogue.turns:
            greeting = f"Hello! {abilities(self._describer)} What are you looking for?"
            return wording.get("greeting", greeting)
        if isinstance(dialogue, PeopleDialogue) and dialogue.listed:
            return (
                "Which would you like to hear about?"
                if dialogue.listed[1:]
                else "Shall I tell you about it?"
            )
        refused = len(dialogue.turns) > 1 and dialogue.turns[-2].acts[0].value == NO_NAME
        if refused or not dialogue.matches().count:
            return "What would you like to change?"
        if row_in_focus(dialogue) is not None:
            return "Just say if you need anything else."
        return "What else matters to you?" if dialogue.accepted else "What are you looking for?"

    def _question(self, slot: str, dialogue: Dialogue) -> str:
        describer, rows = self._describer, dialogue.matches()
        words = describer.slots[slot]
        lead = ""
        if isinstance(dialogue, PeopleDialogue):
            topic = dialogue.said.get("options") or dialogue.lacking
            if topic is not None and topic.slot == slot:
                return "What would suit you?"
            if any(dialogue.accepted[changed] != DONTCARE for changed in dialogue.changed):
                lead = f"I have {describer.items(dialogue.constraints, rows.count)}. "
        if words.slot.kind == "flag" or not rows.count:
            return lead + words.question
        if words.slot.kind == "number":
            span = describer.span(slot, rows)
            return f"{lead}{words.question} {f'The range is {span}.' if 'from' in span else ''}"
        values = describer.values(slot, rows)
        if len(values) > _EXAMPLES:
            return f"{lead}{words.question} For example {joined(values[:3], 'or')}."
        if len(values) < 2:
            return lead + words.question
        return f"{lead}{words.question.rstrip('?')}: {joined(values, 'or')}?"

    def _check(self, acts: Acts, slot: str) -> str:
        label = self._describer.slots[slot].label
        if acts[0].intent == "select":
            if self._domain.slots[slot].kind == "flag":
                return self._describer.slots[slot].question
            choices = [f"any {label}" if a.value == DONTCARE else a.value or "" for a in acts]
            return f"Sorry, did you mean {joined(choices, 'or')}?"
        if acts[0].value == DONTCARE:
            return f"So any {label} will do?"
        return f"Just to check, you'd like {self._describer.items(self._wished(acts))}?"

    def _wished(self, acts: Acts) -> list[tuple[str, Wish]]:
        wishes = []
        for slot, group in groupby(acts, key=lambda act: act.slot or ""):
            items = list(group)
            wish = self._wishes.read(slot, items) if self._wishes.searchable(slot) else None
            if slot != NAME:
                wishes.append((slot, wish or items[0].value or DONTCARE))
        return wishes

    def _offer(self, acts: Acts, dialogue: Dialogue) -> str:
        describer, name = self._describer, acts[0].value or ""
        facts = [
            (act.slot, act.value or "")
            for act in acts[1:]
            if act.slot in self._domain.slots and act.slot
        ]
        proposed = _last_kind(dialogue) != "inform_byname"
        asked = [slot for slot, _ in facts if slot in dialogue.evidence.requested]
        people = dialogue if isinstance(dialogue, PeopleDialogue) else None
        if people is not None and "reqmore" in people.said and facts:
            return describer.facts(name, facts)
        if people is not None and not proposed and asked:
            return self._verdict(people, facts) + describer.facts(name, facts)
        described = [
            (s, cell) for s, cell in facts if s in self._domain.searchable and cell != BLANK
        ]
        described = described if proposed or not asked else []
        told = [fact for fact in facts if fact not in described]
        if not proposed and not described and told:
            return describer.facts(name, told)
        lists = [fact for fact in described if describer.slots[fact[0]].predicate == "has {}"]
        described = [fact for fact in described if fact not in lists]
        described.sort(key=lambda fact: not describer.slots[fact[0]].brief)
        described, told = described[:_IN_ONE_BREATH], [*described[_IN_ONE_BREATH:], *lists, *told]
        what = describer.items(described)
        if not proposed:
            opening = f"{name} is {what}."
        elif people is not None:
            opening = self._proposal(people, name, what)
        else:
            opening = _PROPOSALS[0].format(name, what)
        return f"{opening} {describer.facts(name, told, again=True)}"

    def _proposal(self, dialogue: PeopleDialogue, name: str, what: str) -> str:
        count, order = dialogue.matches().count, dialogue.order
        if (
            order is not None
            and _last_kind(dialogue) == "inform"
            and ("prefer" in dialogue.said or not dialogue.passed)
        ):
            return (
                f"{self._superlative(order.slot or '', order.value == 'lowest')} is {name}, {what}."
            )
        before = dialogue.turns[-2].acts[0] if len(dialogue.turns) > 1 else None
        if before is not None and before.value == name and _last_kind(dialogue) == "inform":
            return f"{name} still fits: it's {what}."
        if count == 1:
            return f"There's just one match: {name}, {what}."
        text = _PROPOSALS[(len(dialogue.shown) - 1) % len(_PROPOSALS)].format(name, what)
        if _last_kind(dialogue) == "inform" and dialogue.constraints:
            return f"I found {count:,} that fit. {text}"
        return text

    def _superlative(self, slot: str, lowest: bool) -> str:
        words = self._describer.slots[slot]
        if words.scale is None or " " in words.label or words.scale.bare == ">=":
            return f"The one with the {'lowest' if lowest else 'highest'} {words.label}"
        adjective = listed(words.scale.low if lowest else words.scale.high)[0]
        return f"The most {adjective}" if len(adjective) > 6 else f"The {graded(adjective)[1]}"

    def _verdict(self, dialogue: PeopleDialogue, facts: Sequence[tuple[str, str]]) -> str:
        """Open the answer to a single yes-or-no question with "Yes" or "No"."""
        if len(facts) != 1 or dialogue.row is None:
            return ""
        slot, cell = facts[0]
        if self._domain.slots[slot].kind == "flag" and not dialogue.checks:
            return {"yes": "Yes. ", "no": "No. "}.get(cell, "")
        checked = dialogue.checks and self._wishes.searchable(slot) and cell != BLANK
        wish = self._wishes.read(slot, dialogue.checks) if checked else None
        if wish is None:
            return ""
        return "Yes. " if self._domain.rows_with(slot, wish) >> dialogue.row & 1 else "No. "

    def _nothing(self, acts: Acts, dialogue: Dialogue) -> str:
        wishes = self._wished(acts)
        seen = [act.value or "" for act in acts[1:] if act.slot == NAME]
        wanted = self._describer.items(wishes, None)
        if len(seen) == 1:
            text = f"Sorry, I have no other {wanted} besides {sentence(seen[0])}"
        elif seen:
            names = joined(seen) if len(seen) <= _EXAMPLES else f"all {len(seen)}"
            text = sentence(f"I have no more {wanted}; you have seen {names}")
        else:
            text = f"Sorry, I have no {wanted}."
        if isinstance(dialogue, PeopleDialogue):
            return f"{text} {self._advice(dialogue, bool(seen))}"
        return text

    def _advice(self, dialogue: PeopleDialogue, others: bool) -> str:
        """Say which wish to give up, and what that would bring."""
        advice, describer = dialogue.advice, self._describer
        if advice is None:
            return ""
        labels = joined([describer.slots[slot].label for slot in advice.slots])
        count = "one" if advice.rows.count == 1 else f"{advice.rows.count:,}"
        found = (
            f"there {'is' if advice.rows.count == 1 else 'are'} {count}{' more' if others else ''}"
        )
        slot = advice.slots[0]
        if len(advice.slots) == 1 and describer.slots[slot].slot.kind != "flag":
            values = describer.values(slot, advice.rows)
            few = (
                joined(values, "or") if len(values) <= 3 else f"such as {joined(values[:3], 'or')}"
            )
            detail = describer.span(slot, advice.rows) or few
            found += f" ({detail})" if detail else ""
        worn_out = len(dialogue.turns) > 2 and dialogue.turns[-3].acts == dialogue.last_acts
        condition = describer.slots[slot].concession(dialogue.accepted[slot])
        condition = f"you're flexible about the {labels}" if advice.slots[1:] else condition
        return f"If {condition}, {found}.{'' if worn_out else ' Would that do?'}"


def _last_kind(dialogue: Dialogue) -> str:
    picks = dialogue.turns[-1].picks if dialogue.turns else ()
    return picks[-1].action.kind if picks else ""
