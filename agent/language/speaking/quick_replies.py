"""Quick replies: what a user is likely to want to say next, in words that are understood."""

from functools import lru_cache
from typing import Final

from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.focus import row_in_focus
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.matches import Matches
from askless.agent.domain.slot import NAME
from askless.agent.language.english.grammar import capitalised, is_plural
from askless.agent.language.speaking.columns.clock import ClockPhrasing
from askless.agent.language.speaking.columns.number import NumberPhrasing
from askless.agent.language.speaking.descriptions import Describer

_VALUES: Final = 5


def suggest(describer: Describer, dialogue: Dialogue) -> list[str]:
    domain, opening = dialogue.domain, dialogue.last_acts[0]
    people = dialogue if isinstance(dialogue, PeopleDialogue) else None
    if opening.intent == "bye":
        return []
    if opening.intent == "confirm":
        return ["Yes", "No"]
    if opening.intent == "select":
        return [
            capitalised(act.value or "").replace("Dontcare", "Any") for act in dialogue.last_acts
        ]
    if opening.intent == "request" and opening.slot is not None:
        others = tuple(entry for entry in dialogue.accepted.items() if entry[0] != opening.slot)
        rows = domain.search(others) if domain.search(others).count else domain.search(())
        return [*_answers(describer, opening.slot, rows), "I don't mind"]
    if people is not None and people.listed:
        return list(dict.fromkeys(domain.cell(row, NAME) for row in people.listed))
    if dialogue.just_found_nothing:
        return ["Yes, please", "Start over"] if people and people.advice else ["Start over"]
    row = row_in_focus(dialogue)
    if row is not None:
        return [*_questions(describer, dialogue, row), "Something else", "Thanks, goodbye"]
    if dialogue.accepted:
        return ["Surprise me", "Start over"] if dialogue.matches().count else ["Start over"]
    return [*_openers(describer), "What can you do?"]


def _answers(describer: Describer, slot: str, rows: Matches) -> list[str]:
    words = describer.slots[slot]
    if words.flag:
        return ["Yes", "No"]
    if not isinstance(words, NumberPhrasing):
        return [capitalised(value) for value in describer.values(slot, rows)[:_VALUES]]
    if isinstance(words, ClockPhrasing):
        return ["In the morning", "In the afternoon", "In the evening"]
    amounts = describer.amounts(slot, rows, (0.25, 0.5, 0.75))
    cheap_is_good = words.scale is not None and (
        words.scale.bare == "<=" or "light" in words.scale.low
    )
    bound = "Up to" if cheap_is_good else "At least"
    return list(dict.fromkeys(f"{bound} {words.amount(amount)}" for amount in amounts))


def _questions(describer: Describer, dialogue: Dialogue, row: int) -> list[str]:
    """Offer two questions about the item that have answers not yet given."""
    name = dialogue.domain.cell(row, NAME)
    told = {act.slot for turn in dialogue.turns if turn.acts[0].value == name for act in turn.acts}
    labels = describer.answerable(row, told)
    return [_question(label) for label in labels[:2]]


def _question(label: str) -> str:
    if label in ("sleeps", "seats"):
        return f"How many does it {label[:-1]}?"
    return f"What {'are' if is_plural(label) else 'is'} its {label}?"


@lru_cache(maxsize=16)
def _openers(describer: Describer) -> list[str]:
    domain = describer.domain
    slots = [slot for slot in domain.searchable if domain.slots[slot].kind == "category"][:2]
    return [
        capitalised(describer.items([(slot, value)]))
        for slot, count in zip(slots, (2, 1), strict=False)
        for value in describer.values(slot, domain.search(()))[:count]
    ]
