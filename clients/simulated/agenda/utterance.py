"""The benchmark user's own form of a turn: one intent with its items."""

from typing import Final, TypeAlias

from askless.agent.dialogue.acts import Act, Acts

TYPE: Final = "type"
"""The pseudo-slot that says what is sought."""

Item: TypeAlias = tuple[str | None, str | None]
Utterance: TypeAlias = tuple[str, tuple[Item, ...]]


def to_acts(utterance: Utterance) -> Acts:
    intent, items = utterance
    return tuple([Act(intent, slot, value) for slot, value in items]) or (Act(intent),)
