"""The actions that are civil and sensible now. A policy chooses only among these."""

from typing import TYPE_CHECKING, Final

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.acts import Act
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE

if TYPE_CHECKING:
    from askless.agent.dialogue.people.dialogue import PeopleDialogue

_SURE: Final = 0.9
_PLAUSIBLE: Final = 0.2
_QUESTIONS_RUNNING: Final = 4
ASIDES: Final = frozenset({"options", "help", "repeat", "compare", "book"})


def allowed(dialogue: "PeopleDialogue") -> list[Candidate]:
    """Return kinds of action with their slots. The first rule that applies decides."""
    said, evidence = dialogue.said, dialogue.evidence
    questions = dialogue.questions()
    in_focus = dialogue.row is not None
    stated = bool(evidence.support or evidence.against or "prefer" in said or "any" in said)

    if "bye" in said:
        return [("bye", None)]
    if "restart" in said and not stated:
        return [("restart", None)]
    lacking = dialogue.lacking
    idle = not (stated or "ack" in said or (questions and in_focus))
    refused = lacking and (idle or lacking.slot == NAME or dialogue.wishes.searchable(lacking.slot))
    if refused or not ASIDES.isdisjoint(said):
        return [("repeat", None)]
    if (dialogue.just_named or (in_focus and "reqmore" in said)) and "reqalts" not in said:
        return [("inform_byname", None)]
    another = "reqalts" in said and bool(dialogue.shown or dialogue.passed)
    moved_on = another or "prefer" in said or (evidence.support and not dialogue.row_fits())
    if questions and in_focus and not moved_on:
        return [("inform_byname", None)]

    doubts = _doubts(dialogue)
    if another:
        return [("inform_alternatives", None), *doubts]
    answerable = evidence.requested and dialogue.constraints and dialogue.matches().count
    if not (stated or "reqalts" in said or answerable):
        pleased = "thankyou" in said or "ack" in said
        if pleased and in_focus and not dialogue.said_twice(more(dialogue)):
            return [("reqmore", None)]
        if "ack" not in said or dialogue.just_found_nothing or in_focus:
            return [("repeat", None)]
    pressed = (questions and dialogue.constraints) or dialogue.hurried or "prefer" in said
    requests = [] if pressed else [("request", slot) for slot in worth_asking(dialogue)]
    nothing_known = not dialogue.accepted and (requests or doubts)
    return [*doubts, *requests, *([] if nothing_known and not pressed else [("inform", None)])]


def worth_asking(dialogue: "PeopleDialogue") -> list[str]:
    """Return the open slots in which the matching rows differ, unless enough has been asked."""
    if dialogue.questions_running >= _QUESTIONS_RUNNING:
        return []
    ordered = dialogue.order.slot if dialogue.order else NAME
    return [
        slot
        for slot, split in zip(dialogue.domain.searchable, dialogue.matches().splits, strict=True)
        if split > 0
        and slot not in dialogue.accepted
        and slot != ordered
        and dialogue.times_asked.get(("request", slot), 0) < 2
        and not (slot == dialogue.asked_slot and dialogue.said_twice(ask(dialogue, slot)))
    ]


def ask(dialogue: "PeopleDialogue", slot: str) -> tuple[Act]:
    return (Act("request", slot, domain=dialogue.domain.name),)


def more(dialogue: "PeopleDialogue") -> tuple[Act]:
    return (Act("reqmore", domain=dialogue.domain.name),)


def _doubts(dialogue: "PeopleDialogue") -> list[Candidate]:
    """Return the checks of wishes that may have been misheard."""
    checks: list[Candidate] = []
    running = {turn.acts[0] for turn in dialogue.turns[-2:]}
    for slot, ranked in dialogue.belief.wishes.items():
        if not ranked or not _PLAUSIBLE <= ranked[0][1] < _SURE:
            continue
        if len(dialogue.turns) > 1 and all(act.slot == slot for act in running):
            continue
        if ranked[0][0] != DONTCARE and dialogue.times_asked.get(("confirm", slot), 0) < 3:
            checks.append(("confirm", slot))
        rivals = [wish for wish, chance in ranked[:2] if chance >= _PLAUSIBLE]
        if len(rivals) == 2 and all(isinstance(wish, str) and wish != DONTCARE for wish in rivals):
            checks.append(("select", slot))
    return checks
