"""The items that a dialogue is about, under any rule set."""

from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME


def row_in_focus(dialogue: Dialogue) -> int | None:
    if isinstance(dialogue, PeopleDialogue):
        return dialogue.row
    named = dialogue.domain.named(dialogue.last_offer) if dialogue.last_offer else None
    return named.first if named and named.count else None


def names_shown(dialogue: Dialogue) -> list[str]:
    """Return the names that "the first one" counts through: those just listed, or all offered."""
    if isinstance(dialogue, PeopleDialogue):
        return [dialogue.domain.cell(row, NAME) for row in dialogue.listed or dialogue.shown]
    return list(dict.fromkeys(dialogue.offers_since_no_match))
