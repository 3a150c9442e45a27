"""Fills the actions of the rule set for people with values."""

from typing import TYPE_CHECKING, Final

from askless.agent.dialogue.actions import Action
from askless.agent.dialogue.acts import NO_NAME, Act, Acts
from askless.agent.dialogue.people.manners import ask, more, worth_asking
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.slot import NAME

if TYPE_CHECKING:
    from askless.agent.dialogue.people.dialogue import PeopleDialogue

BLANK: Final = "not available"
"""The value of an answer about an empty cell."""
_INTRODUCED: Final = 3
_DETAILED: Final = 10


def realise(dialogue: "PeopleDialogue", action: Action) -> Acts:
    kind, slot, domain = action.kind, action.slot, dialogue.domain.name
    if slot is not None:
        ranked = dialogue.belief.wishes.get(slot, [])[: 2 if kind == "select" else 1]
        if kind == "request" or not ranked:
            return ask(dialogue, slot)
        return tuple(act for wish, _ in ranked for act in wish_acts(kind, slot, wish, domain))
    if kind == "inform_byname" and dialogue.row is not None:
        asked = dialogue.questions()
        if "reqmore" in dialogue.said:
            asked = [*asked, *_details(dialogue, dialogue.row)]
        return _facts(dialogue, dialogue.row, [] if asked else _introduction(dialogue), asked)
    if kind.startswith("inform"):
        row = dialogue.proposal(another=kind == "inform_alternatives")
        if row is None:
            return _nothing(dialogue)
        return _facts(dialogue, row, _introduction(dialogue), dialogue.questions())
    if kind in ("repeat", "restart"):
        return _prompt(dialogue)
    return (Act(kind, domain=domain),)


def _introduction(dialogue: "PeopleDialogue") -> list[str]:
    """Return the slots that an offer states: those wished for, and the catalogue's main ones."""
    domain = dialogue.domain
    main = [slot for slot in domain.searchable if domain.slots[slot].kind != "flag"][:_INTRODUCED]
    main += [slot for slot in domain.searchable if domain.slots[slot].unit in ("£", "$", "€")][:1]
    ordered = [dialogue.order.slot] if dialogue.order and dialogue.order.slot else []
    return [*(slot for slot, _ in dialogue.constraints), *ordered, *main]


def _details(dialogue: "PeopleDialogue", row: int) -> list[str]:
    domain, told = dialogue.domain, {NAME, *_introduction(dialogue)}
    return [slot for slot in domain.slots if slot not in told and domain.cell(row, slot)][
        :_DETAILED
    ]


def _facts(dialogue: "PeopleDialogue", row: int, stated: list[str], asked: list[str]) -> Acts:
    domain = dialogue.domain
    cells = {slot: domain.cell(row, slot) for slot in (NAME, *stated, *asked)}
    return tuple(
        Act("inform", slot, cell or BLANK, domain=domain.name)
        for slot, cell in cells.items()
        if cell or slot in asked
    )


def _nothing(dialogue: "PeopleDialogue") -> Acts:
    """Say that nothing matches, or nothing but the rows already shown."""
    domain, matches = dialogue.domain, dialogue.matches()
    names = dict.fromkeys(domain.cell(row, NAME) for row in dialogue.shown if row in matches)
    return (
        Act("inform", NAME, NO_NAME, domain=domain.name),
        *(Act("inform", NAME, name, "!=", domain.name) for name in names),
        *(
            act
            for slot, wish in dialogue.constraints
            for act in wish_acts("inform", slot, wish, domain.name)
        ),
    )


def _prompt(dialogue: "PeopleDialogue") -> Acts:
    """Return the question that follows help or an aside: the most fitting that is not worn out."""
    said, domain = dialogue.said, dialogue.domain
    hello = (Act("hello", domain=domain.name),)
    topic = said.get("options") or dialogue.lacking
    prompts: list[Acts] = []
    if "repeat" in said and "restart" not in said:
        prompts.append(dialogue.last_acts)
    if topic is not None and topic.slot is not None and dialogue.wishes.searchable(topic.slot):
        prompts.append(ask(dialogue, topic.slot))
    if "restart" not in said and (topic is None or topic.slot != NAME):
        if dialogue.asked_slot is not None and dialogue.asked_slot not in dialogue.changed:
            prompts.append(dialogue.last_acts)
        if (dialogue.row_fits() and not dialogue.just_found_nothing) or (
            dialogue.row is not None and dialogue.just_offered
        ):
            prompts.append(more(dialogue))
    prompts.append(hello)
    for prompt in prompts:
        if not dialogue.said_twice(prompt):
            return prompt
    slots = worth_asking(dialogue)
    return ask(dialogue, slots[0]) if slots else more(dialogue)
