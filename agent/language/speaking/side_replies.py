"""What is said before the reply proper: help, options, and apologies for what cannot be done."""

from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME
from askless.agent.language.english.grammar import joined, label_of
from askless.agent.language.speaking.descriptions import Describer

_NAMED: Final = 8
_QUOTED: Final = 40
_CONTACTS: Final = ("phone", "email", "website", "url", "link")
_HINT: Final = "You can also ask about one that I suggest, or say “something else” or “start over”."


def aside(describer: Describer, dialogue: PeopleDialogue) -> str:
    """Answer a turn that the `repeat` action dealt with."""
    said, lacking = dialogue.said, dialogue.lacking
    if lacking is not None:
        return lacks(describer, dialogue, lacking)
    if "options" in said:
        return _options(describer, dialogue, said["options"].slot)
    if "compare" in said:
        return _comparison(describer, dialogue)
    if "book" in said:
        return "I can't take bookings or orders here. " + _contact(describer, dialogue)
    if "help" in said:
        return f"I'm an automated assistant. {abilities(describer)} {_HINT}"
    if "repeat" in said or "affirm" in said:
        return ""
    if "hello" in said:
        return "Hello!"
    if "thankyou" in said:
        return "You're welcome."
    if "negate" in said or "ack" in said:
        return "All right."
    if "silence" in said:
        return "Take your time."
    if dialogue.row is not None and dialogue.asked_slot is None:
        name = dialogue.domain.cell(dialogue.row, NAME)
        sorry = f"I don't know that about {name}" if "request" in said else "I can't help with that"
        labels = joined(describer.answerable(dialogue.row)[:4], "or")
        return f"Sorry, {sorry}." + f" I can tell you its {labels}." * bool(labels)
    if said.keys() & {"request", "confirm", "reqmore"}:
        return f"I can tell you that once we have found {describer.items(())}."
    if dialogue.asked_slot is not None and len(dialogue.turns) % 2 == 0:
        return "Sorry, I didn't follow that."
    return f"Sorry, I didn't follow that. {abilities(describer)}"


def abilities(describer: Describer) -> str:
    domain = describer.domain
    labels = [describer.slots[slot].label for slot in domain.searchable]
    labels = labels if len(labels) <= 5 else [*labels[:4], "more"]
    by = joined(labels, "and" if "more" in labels else "or") or "name"
    also = f" I can also help with {joined(describer.neighbours)}." * bool(describer.neighbours)
    return f"I can find you {describer.items(())} by {by}.{also}"


def lacks(describer: Describer, dialogue: PeopleDialogue, wish: Act) -> str:
    """Say that the catalogue has no such thing, and what it has instead."""
    sorry = f"Sorry, I have nothing listed for “{(wish.value or '')[:_QUOTED]}”."
    if wish.slot is None and " " in (wish.value or ""):
        sorry = f"Sorry, I can't search for “{(wish.value or '')[:_QUOTED]}”."
    if wish.slot is None or wish.slot == NAME:
        return f"{sorry} {abilities(describer)}"
    if not dialogue.wishes.searchable(wish.slot):
        return f"{cannot_search(dialogue, wish)} {abilities(describer)}"
    if describer.slots[wish.slot].ranks and (wish.value or "")[:1].isdigit():
        sorry = "Sorry, I can't search by exact price."
    return f"{sorry} {_options(describer, dialogue, wish.slot)}"


def cannot_search(dialogue: PeopleDialogue, wish: Act) -> str:
    if wish.slot is None:
        return f"I can't search for “{(wish.value or '')[:_QUOTED]}”, so I've left that out."
    return f"Sorry, I can't search by {label_of(dialogue.domain.slots[wish.slot])}."


def _comparison(describer: Describer, dialogue: PeopleDialogue) -> str:
    """Describe the last two items by the columns in which they differ."""
    domain, named = dialogue.domain, dialogue.just_named
    rows = [*(row for row in dialogue.shown if row not in named), *named][-2:]
    if len(rows) < 2:
        return "I can compare two once you have seen them; say “something else” for another."
    differing = [
        slot for slot in domain.searchable if len({domain.cell(row, slot) for row in rows}) > 1
    ][:4]
    if not differing:
        return "The two are alike in everything that I can search by."
    sentences = []
    for row in rows:
        cells = [(slot, cell) for slot in differing if (cell := domain.cell(row, slot))]
        sentences.append(f"{domain.cell(row, NAME)} is {describer.items(cells)}.")
    return " ".join(sentences)


def _options(describer: Describer, dialogue: PeopleDialogue, slot: str | None) -> str:
    domain = dialogue.domain
    if slot == NAME:
        return _listing(describer, dialogue)
    if slot is None or not dialogue.wishes.searchable(slot):
        return abilities(describer)
    others = tuple(entry for entry in dialogue.constraints if entry[0] != slot)
    others = others if domain.search(others).count else ()
    rows, label = domain.search(others), describer.slots[slot].label
    among = (
        f" for {describer.items(others, None) if len(others) < 3 else 'your search'}"
        if others
        else ""
    )
    if span := describer.span(slot, rows):
        return f"The {'range' if 'from' in span else 'only choice'} of {label}{among} is {span}."
    if describer.slots[slot].flag:
        return ""
    values = describer.values(slot, rows)
    if len(values) < 2:
        return (
            f"The only choice{among} is {values[0]}."
            if values
            else f"I have no {label} listed{among}."
        )
    if len(values) > _NAMED * 3:
        values = [*values[:_NAMED], "many more"]
    return f"The choices{among} are {joined(values)}."


def _listing(describer: Describer, dialogue: PeopleDialogue) -> str:
    count, wishes = dialogue.matches().count, dialogue.constraints
    names = [dialogue.domain.cell(row, NAME) for row in dialogue.listed]
    if count < 2:
        found = f"just one: {names[0]}" if names else f"no {describer.items(wishes, None)}"
        return f"I have {found}."
    link = ":" if count == len(names) else ", including"
    return f"I have {describer.items(wishes, count)}{link} {joined(names)}."


def _contact(describer: Describer, dialogue: PeopleDialogue) -> str:
    domain, row = dialogue.domain, dialogue.row
    if row is None:
        return abilities(describer)
    ways = [slot for slot in domain.slots if any(word in slot for word in _CONTACTS)]
    facts = [(slot, domain.cell(row, slot)) for slot in ways if domain.cell(row, slot)]
    return describer.facts(domain.cell(row, NAME), facts[:1])
