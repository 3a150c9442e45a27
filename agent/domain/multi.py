"""Several catalogues that one dialogue can move between."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final

from askless.agent.domain.column import Column
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME, Slot

MOST_PARTS: Final = 20
REFERENCE: Final = "ref"
COUNT: Final = "choice"
"""The slots of a booking's reference and of the number of matches."""
UNITS: Final = "book units"
"""The slot of what a user wants several of, such as `rooms`. A booking does not count them."""

_ALIASES: Final = {
    "price range": ("price",),
    "address": ("addr",),
    "postcode": ("post",),
    "entrance fee": ("fee",),
    "departure": ("depart",),
    "destination": ("dest",),
    "leave at": ("leave",),
    "arrive by": ("arrive",),
    "train id": ("id",),
    "price": ("ticket",),
    "duration": ("time",),
    "type": ("car", "car type", "taxi types"),
    "phone": ("taxi phone",),
    REFERENCE: ("reference",),
}
"""How MultiWOZ's editions and ConvLab's releases spell a slot."""


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """Return a key that `price range`, `pricerange` and `Price_Range` share."""
    return re.sub(r"[\W_]", "", name.casefold())


class Part:
    """One catalogue among several.

    `details` are slots whose values the user gives and no search uses: those of a booking
    (`book day`), or the ends of a taxi ride. `times` maps each slot that holds a time of day to
    the bound that a bare time means, `>=` or `<=`. The items of an `anonymous` part are not
    offered by name. `slots` are those that actions can be about: the searchable ones, any that
    are `told` one at a time, and the details.
    """

    def __init__(
        self,
        domain: Domain,
        *,
        details: Sequence[str] = (),
        bookable: bool = False,
        times: Mapping[str, str] | None = None,
        synonyms: Sequence[str] = (),
        anonymous: bool = False,
        told: Sequence[str] = (),
    ) -> None:
        self.domain, self.name = domain, domain.name
        self.details, self.bookable = tuple(details), bookable
        self.times: Mapping[str, str] = times or {}
        self.synonyms, self.anonymous = tuple(synonyms), anonymous
        self.slots = (*domain.searchable, *told, *details)
        self.askable = frozenset({*domain.searchable, *told, REFERENCE})
        self.known = frozenset({*domain.slots, *details, REFERENCE})
        spellings = [(alias, s) for s in _ALIASES if s in self.known for alias in _ALIASES[s]]
        spellings += [(slot.removeprefix("book "), slot) for slot in details]
        spellings += [(slot.label, slot.name) for slot in domain.slots.values()]
        spellings += [(slot, slot) for slot in sorted(self.known)]
        self._slots = {squash(spelling): slot for spelling, slot in spellings}

    def slot_named(self, name: str) -> str | None:
        return name if name in self.known else self._slots.get(squash(name))


class MultiDomain(Domain):
    """A directory of catalogues: its own rows are their nouns, and `parts` holds them by name.

    With `multiwoz`, users who send acts are talked to under the rules of that task.
    """

    def __init__(
        self, name: str, parts: Sequence[Part], *, description: str = "", multiwoz: bool = False
    ) -> None:
        nouns = [part.domain.noun for part in parts]
        plurals = ", ".join(part.domain.plural for part in parts)
        super().__init__(
            name=name,
            noun="service",
            slots=[Slot(name=NAME, label=NAME, values=tuple(nouns))],
            searchable=(),
            columns={NAME: Column.of(nouns)},
            description=description or f"Ask about {plurals}.",
            inferred=any(part.domain.inferred for part in parts),
        )
        self.parts = {part.name: part for part in parts}
        self.multiwoz = multiwoz
        self.width = max(1, *(len(part.slots) for part in parts))
        """The most slots that any part has actions for."""
        self._parts = {
            squash(word): part
            for part in parts
            for word in (*part.synonyms, part.domain.plural, part.domain.noun)
        } | {squash(part.name): part for part in parts}

    def part_named(self, name: str) -> Part | None:
        return self.parts.get(name) or self._parts.get(squash(name))
