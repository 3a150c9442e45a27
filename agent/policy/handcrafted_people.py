"""The handcrafted policy under the rules for people."""

from random import Random
from typing import Final

from askless.agent.dialogue.actions import Candidate
from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.people.manners import allowed

_DOUBTFUL: Final = 0.7
_CLOSE: Final = 0.25
_FEW_MATCHES: Final = 3
_QUESTIONS: Final = 3
_TELLING_SPLIT: Final = 0.25


def choose_for_people(dialogue: PeopleDialogue, rng: Random) -> Choice:
    """Check what is doubtful, ask up to three questions while many rows match, then offer."""
    return Choice(dialogue.actions.get(*best_for_people(dialogue, allowed(dialogue))))


def best_for_people(dialogue: PeopleDialogue, candidates: list[Candidate]) -> Candidate:
    return max(candidates, key=lambda one: _merit(dialogue, *one))


def _merit(dialogue: PeopleDialogue, kind: str, slot: str | None) -> float:
    """Rank an action; an offer ranks 0, and ties go to the catalogue's first column."""
    if slot is None:
        return 0
    if kind == "request":
        domain, matches = dialogue.domain, dialogue.matches()
        if (
            dialogue.shown
            or matches.count <= _FEW_MATCHES
            or dialogue.questions_running >= _QUESTIONS
            or domain.slots[slot].kind == "flag"
            or matches.splits[domain.searchable.index(slot)] < _TELLING_SPLIT
        ):
            return -1
        return 1 if ("request", slot) in dialogue.times_asked else 2
    ranked = dialogue.belief.wishes[slot]
    if ranked[0][1] >= _DOUBTFUL:
        return -2
    return 4 if kind == "select" and ranked[0][1] - ranked[1][1] < _CLOSE else 3
