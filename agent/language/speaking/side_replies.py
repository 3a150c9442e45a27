"""What is said before the reply proper: help, options, and apologies for what cannot be done."""

from typing import Final

from askless.agent.dialogue.acts import STAFF, Act
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.people.dialogue import LISTED
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Filter
from askless.agent.language.english.grammar import is_plural, joined, label_of
from askless.agent.language.english.knowledge import CURRENCIES
from askless.agent.language.speaking.comparisons import comparison
from askless.agent.language.speaking.descriptions import Describer
from askless.agent.language.speaking.facts import state_facts

_NAMED: Final = 8
_QUOTED: Final = 40
_CONTACTS: Final = ("phone", "email", "website", "url", "link")
_NO_STAFF: Final = (
    "I'm an automated assistant, so I can't deal with orders, payments, deliveries or returns, "
    "or put you through to a person."
)
_HINT: Final = "You can also ask about one that I suggest, or say “something else” or “start over”."


def aside(describer: Describer, dialogue: PeopleDialogue) -> str:
    """Answer a turn that the `repeat` action dealt with."""
    said, lacking = dialogue.said, dialogue.lacking
    if lacking is not None:
        return lacks(describer, dialogue, lacking)
    if "options" in said:
        return _options(describer, dialogue, said["options"].slot)
    if "compare" in said:
        return comparison(describer, dialogue)
    if "book" in said:
        return "I can't take bookings or orders here. " + _contact(describer, dialogue)
    if "help" in said and said["help"].value == STAFF:
        return f"{_NO_STAFF} {_reminder(describer, dialogue) if dialogue.row is None else ''}"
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
    if dialogue.row is not None and (dialogue.asked_slot is None or "request" in said):
        name = dialogue.domain.cell(dialogue.row, NAME)
        sorry = f"I don't know that about {name}" if "request" in said else "I can't help with that"
        labels = joined(describer.answerable(dialogue.row)[:4], "or")
        return f"Sorry, {sorry}." + f" I can tell you its {labels}." * bool(labels)
    if said.keys() & {"request", "confirm", "reqmore"}:
        return f"I can tell you that once we have found {describer.items(())}."
    return f"Sorry, I didn't follow that. {_reminder(describer, dialogue)}"


def _reminder(describer: Describer, dialogue: PeopleDialogue) -> str:
    """Say what can be searched by, unless that was said a moment ago."""
    text = abilities(describer)
    return "" if any(text in (turn.reply or "") for turn in dialogue.turns[-3:]) else text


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
    if wish.slot is None and (" " in (wish.value or "") or (wish.value or "").endswith("est")):
        sorry = f"Sorry, I can't search for “{(wish.value or '')[:_QUOTED]}”."
    if wish.slot is None or wish.slot == NAME:
        return f"{sorry} {_reminder(describer, dialogue)}"
    if not dialogue.wishes.searchable(wish.slot):
        return f"{cannot_search(dialogue, wish)} {abilities(describer)}"
    if describer.slots[wish.slot].ranks and any(map(str.isdigit, wish.value or "")):
        sorry = "Sorry, I can't search by exact price."
    elif any(currency in (wish.value or "") for currency in CURRENCIES):
        unit = dialogue.domain.slots[wish.slot].unit
        sorry = f"Sorry, my prices are in {unit}, and I can't convert." if unit else sorry
    return f"{sorry} {_options(describer, dialogue, wish.slot)}"


def cannot_search(dialogue: PeopleDialogue, wish: Act) -> str:
    if wish.slot is None:
        quoted = [f"“{words[:_QUOTED]}”" for words in dialogue.left_out]
        left = "those" if quoted[1:] else "that"
        return f"I can't search for {joined(quoted, 'or')}, so I've left {left} out."
    return f"Sorry, I can't search by {label_of(dialogue.domain.slots[wish.slot])}."


def _options(describer: Describer, dialogue: PeopleDialogue, slot: str | None) -> str:
    domain = dialogue.domain
    if slot == NAME:
        return _listing(describer, dialogue)
    if slot is None or not dialogue.wishes.searchable(slot):
        return abilities(describer)
    # What has been ruled out is not among the choices.
    others = tuple(
        (other, wish)
        for other, wish in dialogue.constraints
        if other != slot or (isinstance(wish, Filter) and wish.none_of)
    )
    others = others if domain.search(others).count else ()
    rows, label = domain.search(others), describer.slots[slot].label
    among = (
        f" for {describer.items(others, None) if len(others) < 3 else 'your search'}"
        if others
        else ""
    )
    if span := describer.span(slot, rows):
        if "from" in span:
            return f"The {label}{among} {'range' if is_plural(label) else 'ranges'} {span}."
        return f"The only choice of {label}{among} is {span}."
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
    if dialogue.name_matches:
        more = ["others"] * (dialogue.name_matches.bit_count() > len(names) == LISTED)
        fits = "" if dialogue.listed[0] in dialogue.matches() else ", outside your search"
        return f"Going by the name{fits}, I have {joined([*names, *more])}."
    if count < 2:
        found = f"just one: {names[0]}" if names else f"no {describer.items(wishes, None)}"
        return f"I have {found}."
    link = ":" if count == len(names) else ", including"
    order = dialogue.order
    ordered = (
        f", {order.value} {describer.slots[order.slot].label} first" if order and order.slot else ""
    )
    return f"I have {describer.items(wishes, count)}{link} {joined(names)}{ordered}."


def _contact(describer: Describer, dialogue: PeopleDialogue) -> str:
    domain, row = dialogue.domain, dialogue.row
    if row is None:
        return abilities(describer)
    ways = [slot for slot in domain.slots if any(word in slot for word in _CONTACTS)]
    facts = [(slot, domain.cell(row, slot)) for slot in ways if domain.cell(row, slot)]
    return state_facts(describer, domain.cell(row, NAME), facts[:1])
