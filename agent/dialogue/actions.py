"""Summary actions: the candidates that a policy picks from."""

from functools import cache
from typing import Final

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


class Action(Struct, frozen=True, omit_defaults=True, gc=False):
    domain: str
    kind: str
    slot: str | None = None


class ActionSet:
    """Each slot kind for each searchable slot in turn, then the general kinds. Masks follow it."""

    def __init__(self, domain: str, searchable: tuple[str, ...]) -> None:
        self.all = (
            *(Action(domain, kind, slot) for slot in searchable for kind in SLOT_KINDS),
            *(Action(domain, kind) for kind in GENERAL_KINDS),
        )
        self._places = {(action.kind, action.slot): at for at, action in enumerate(self.all)}

    def index(self, kind: str, slot: str | None = None) -> int:
        return self._places[kind, slot]

    def get(self, kind: str, slot: str | None = None) -> Action:
        return self.all[self._places[kind, slot]]


action_set = cache(ActionSet)
