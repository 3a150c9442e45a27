"""The actions of a dialogue about several catalogues: those of one catalogue, and a few more."""

from functools import cache
from typing import Final

from askless.agent.dialogue.actions import GENERAL_KINDS, SLOT_KINDS, ActionSet

TOPIC_SLOT_KINDS: Final = (*SLOT_KINDS, "tell")
TOPIC_KINDS: Final = (*GENERAL_KINDS, "count", "nooffer", "offerbook", "book", "nobook", "done")
CLOSING: Final = frozenset({"done", "reqmore", "bye"})
"""After one of these the turn goes on to the next catalogue that the user spoke of, or ends."""


@cache
def topic_actions(domain: str, slots: tuple[str, ...], width: int) -> ActionSet:
    """Return one catalogue's actions, padded so that every catalogue's masks are equally long."""
    padding = (f" {at}" for at in range(len(slots), width))
    return ActionSet(domain, (*slots, *padding), TOPIC_SLOT_KINDS, TOPIC_KINDS)
