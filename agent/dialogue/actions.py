"""Summary actions: the candidates that a policy picks from."""

from collections.abc import Iterable
from functools import cache
from typing import Final, TypeAlias

from msgspec import Struct

SLOT_KINDS: Final = ("request", "confirm", "select")
GENERAL_KINDS: Final = (
    "inform",
    "inform_byname",
    "inform_alternatives",
    "bye",
    "repeat",
    "reqmore",
    "restart",
)

Candidate: TypeAlias = tuple[str, str | None]
"""A kind of action and its slot."""


class Action(Struct, frozen=True, omit_defaults=True, gc=False):
    domain: str
    kind: str
    slot: str | None = None


class ActionSet:
    """Each slot kind for each searchable slot in turn, then the general kinds. Masks follow it."""

    def __init__(
        self,
        domain: str,
        searchable: tuple[str, ...],
        slot_kinds: tuple[str, ...] = SLOT_KINDS,
        general_kinds: tuple[str, ...] = GENERAL_KINDS,
    ) -> None:
        self.all = (
            *(Action(domain, kind, slot) for slot in searchable for kind in slot_kinds),
            *(Action(domain, kind) for kind in general_kinds),
        )
        self._places = {(action.kind, action.slot): at for at, action in enumerate(self.all)}

    def index(self, kind: str, slot: str | None = None) -> int:
        return self._places[kind, slot]

    def place(self, action: Action) -> int | None:
        """Return the action's index, or None if it is about a slot that is not here."""
        return self._places.get((action.kind, action.slot))

    def mask(self, allowed: Iterable[Candidate]) -> list[bool]:
        mask = [False] * len(self.all)
        for candidate in allowed:
            mask[self._places[candidate]] = True
        return mask

    def get(self, kind: str, slot: str | None = None) -> Action:
        return self.all[self._places[kind, slot]]


action_set = cache(ActionSet)
