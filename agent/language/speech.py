"""Acts to English. Every fact in a reply comes from the catalogue."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Final

from msgspec import Struct

from askless.agent.dialogue.acts import NO_NAME, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.focus import row_in_focus
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.people.replies import BLANK
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Wish
from askless.agent.language.english.grammar import capitalised, joined
from askless.agent.language.speaking.custom_wording import check_wording
from askless.agent.language.speaking.descriptions import Describer
from askless.agent.language.speaking.no_match import say_no_match
from askless.agent.language.speaking.offers import Offers
from askless.agent.language.speaking.quick_replies import suggest
from askless.agent.language.speaking.side_replies import abilities, aside, cannot_search

ANYTHING_ELSE: Final = "Is there anything else I can help with?"
GOODBYE: Final = "Goodbye, and thanks for stopping by!"
_CARD_FACTS: Final = 12
_EXAMPLES: Final = 5


class Card(Struct, frozen=True):
    title: str
    facts: list[tuple[str, str]]


class Speech:
    """Call its methods after `dialogue.record`, or on a fresh dialogue for the opening."""

    def __init__(self, domain: Domain, neighbours: Sequence[str] = ()) -> None:
        check_wording(domain)
        self._domain = domain
        self.describer = Describer(domain, neighbours)
        self._offers = Offers(self.describer)
        self._wishes = wish_reader(domain)
        self._card = lru_cache(maxsize=1024)(self._describe_row)

    def say(self, acts: Acts, dialogue: Dialogue) -> str:
        if isinstance(dialogue, PeopleDialogue) and "repeat" in dialogue.said:
            before = dialogue.turns[-2] if len(dialogue.turns) > 1 else None
            if before and before.reply and before.acts == acts:
                return before.reply
        return " ".join(f"{self.preface(acts, dialogue)} {self._reply(acts, dialogue)}".split())

    def preface(self, acts: Acts, dialogue: Dialogue) -> str:
        """Return what is said before the acts themselves, if anything."""
        if not (isinstance(dialogue, PeopleDialogue) and dialogue.turns):
            return ""
        if dialogue.last_kind() == "repeat":
            return aside(self.describer, dialogue)
        if dialogue.lacking is not None:
            return cannot_search(dialogue, dialogue.lacking)
        if "restart" in dialogue.said:
            return "All right, let's start again."
        thanked = "thankyou" in dialogue.said and acts[0].intent == "reqmore"
        return "You're welcome!" if thanked else ""

    def suggestions(self, dialogue: Dialogue) -> list[str]:
        """Return quick replies to the agent's last turn."""
        return suggest(self.describer, dialogue)

    def card(self, dialogue: Dialogue) -> Card | None:
        """Return the facts of the item that the agent's last turn was about."""
        row = row_in_focus(dialogue) if dialogue.just_offered else None
        return None if row is None else self._card(row)

    def _describe_row(self, row: int) -> Card:
        facts = [
            (
                capitalised(words.label),
                words.value(cell) if words.flag or words.slot.kind == "number" else cell,
            )
            for slot, words in self.describer.slots.items()
            if slot != NAME and (cell := self._domain.cell(row, slot)) not in ("", BLANK)
        ]
        return Card(self._domain.cell(row, NAME), facts[:_CARD_FACTS])

    def _reply(self, acts: Acts, dialogue: Dialogue) -> str:
        opening, wording = acts[0], self._domain.wording
        if opening.intent == "inform" and opening.value == NO_NAME:
            return say_no_match(self.describer, acts, self._wished(acts), dialogue)
        if opening.intent == "inform":
            return self._offers.say(acts, dialogue)
        if opening.slot in self._domain.slots:
            if opening.intent == "request":
                return self._question(opening.slot or "", dialogue)
            return self._check(acts, opening.slot or "")
        if opening.intent == "bye":
            return wording.get("goodbye", GOODBYE)
        if opening.intent == "reqmore":
            if isinstance(dialogue, PeopleDialogue) and "affirm" in dialogue.said:
                return "What else would you like to know?"
            return wording.get("anything_else", ANYTHING_ELSE)
        if not dialogue.turns:
            greeting = f"Hello! {abilities(self.describer)} What are you looking for?"
            return wording.get("greeting", greeting)
        if isinstance(dialogue, PeopleDialogue) and dialogue.listed:
            return (
                "Which would you like to hear about?"
                if dialogue.listed[1:]
                else "Shall I tell you about it?"
            )
        refused = len(dialogue.turns) > 1 and dialogue.turns[-2].acts[0].value == NO_NAME
        if (refused and dialogue.accepted) or not dialogue.matches().count:
            return "What would you like to change?"
        if row_in_focus(dialogue) is not None:
            return "Just say if you need anything else."
        return "What else matters to you?" if dialogue.accepted else "What are you looking for?"

    def _question(self, slot: str, dialogue: Dialogue) -> str:
        describer, rows = self.describer, dialogue.matches()
        words = describer.slots[slot]
        lead = ""
        if isinstance(dialogue, PeopleDialogue):
            topic = dialogue.said.get("options") or dialogue.lacking
            if topic is not None and topic.slot == slot:
                return "What would suit you?"
            if any(dialogue.accepted[changed] != DONTCARE for changed in dialogue.changed):
                lead = f"I have {describer.items(dialogue.constraints, rows.count)}. "
        if words.flag or not rows.count:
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
        label = self.describer.slots[slot].label
        if acts[0].intent == "select":
            if self.describer.slots[slot].flag:
                return self.describer.slots[slot].question
            choices = [f"any {label}" if a.value == DONTCARE else a.value or "" for a in acts]
            return f"Sorry, did you mean {joined(choices, 'or')}?"
        if acts[0].value == DONTCARE:
            return f"So any {label} will do?"
        return f"Just to check, you'd like {self.describer.items(self._wished(acts))}?"

    def _wished(self, acts: Acts) -> list[tuple[str, Wish]]:
        wishes = []
        for slot, group in groupby(acts, key=lambda act: act.slot or ""):
            items = list(group)
            wish = self._wishes.read(slot, items) if self._wishes.searchable(slot) else None
            if slot != NAME:
                wishes.append((slot, wish or items[0].value or DONTCARE))
        return wishes
