"""Words for finding nothing, or nothing more, and for the wish to give up."""

from collections.abc import Sequence
from typing import Final

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Wish
from askless.agent.language.english.grammar import joined, sentence
from askless.agent.language.speaking.descriptions import Describer

_MOST_NAMED: Final = 5


def say_no_match(
    describer: Describer, acts: Acts, wishes: Sequence[tuple[str, Wish]], dialogue: Dialogue
) -> str:
    seen = [act.value or "" for act in acts[1:] if act.slot == NAME]
    wanted = describer.items(wishes, None)
    if len(seen) == 1:
        text = f"Sorry, I have no other {wanted} besides {sentence(seen[0])}"
    elif seen:
        names = joined(seen) if len(seen) <= _MOST_NAMED else f"all {len(seen)}"
        text = sentence(f"I have no more {wanted}; you have seen {names}")
    else:
        text = f"Sorry, I have no {wanted}."
    if isinstance(dialogue, PeopleDialogue):
        return f"{text} {_advice(describer, dialogue, bool(seen))}"
    return text


def _advice(describer: Describer, dialogue: PeopleDialogue, others: bool) -> str:
    """Say which wish to give up, and what that would bring."""
    advice = dialogue.advice
    if advice is None:
        return ""
    labels = joined([describer.slots[slot].label for slot in advice.slots])
    count = "one" if advice.rows.count == 1 else f"{advice.rows.count:,}"
    found = f"there {'is' if advice.rows.count == 1 else 'are'} {count}{' more' if others else ''}"
    slot = advice.slots[0]
    if len(advice.slots) == 1 and not describer.slots[slot].flag:
        values = describer.values(slot, advice.rows)
        few = joined(values, "or") if len(values) <= 3 else f"such as {joined(values[:3], 'or')}"
        detail = describer.span(slot, advice.rows) or few
        detail = f"{labels}: {detail}" if detail.isdigit() else detail
        found += f" ({detail})" if detail else ""
    worn_out = len(dialogue.turns) > 2 and dialogue.turns[-3].acts == dialogue.last_acts
    condition = describer.slots[slot].concession(dialogue.accepted[slot])
    condition = f"you're flexible about the {labels}" if advice.slots[1:] else condition
    return f"If {condition}, {found}.{'' if worn_out else ' Would that do?'}"
