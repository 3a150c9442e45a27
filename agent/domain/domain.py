"""A catalogue that can be talked about and searched."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final

from askless.agent.domain.column import Column
from askless.agent.domain.matches import Matches, pack
from askless.agent.domain.nouns import plural_of
from askless.agent.domain.slot import NAME, Role, Slot
from askless.agent.domain.wish import DONTCARE, Constraints, Wish

_CACHE_BITS: Final = 2**29
_CACHE_ENTRIES: Final = 2**14


class Domain:
    """Items of one kind. It holds only the columns that may be disclosed.

    `noun` is what one item is called. `searchable` slots are those the agent may ask about,
    `informable` ones are all that a user can give a value for (the name too), and every slot is
    `requestable`. `inferred` is true when no domain file lists the public columns. `examples` pairs
    sentences with their meanings, such as `inform(area=north)`.
    """

    def __init__(
        self,
        *,
        name: str,
        noun: str,
        slots: Sequence[Slot],
        searchable: Sequence[str],
        columns: Mapping[str, Column],
        plural: str = "",
        description: str = "",
        inferred: bool = False,
        wording: Mapping[str, str] | None = None,
        examples: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.name = name
        self.noun = noun
        self.plural = plural or plural_of(noun)
        self.description = description or f"Search the {self.plural} and ask about them."
        self.inferred = inferred
        self.wording: Mapping[str, str] = wording or {}
        self.examples = examples
        self.slots = {slot.name: slot for slot in slots}
        self.searchable = tuple(searchable)
        self.informable = tuple(slot.name for slot in slots if slot.values)
        self.requestable = tuple(self.slots)
        self.columns = columns
        self.size = len(columns[NAME].codes)
        # Indexing 100,000 names takes longer than a turn may, so it is not left to the first one.
        for slot in self.informable:
            _ = columns[slot].levels_by_value
        entries = min(_CACHE_ENTRIES, _CACHE_BITS // max(self.size, 1))
        self.rows_with = lru_cache(entries)(self._rows_with)
        self.search = lru_cache(entries)(self._search)

    def cell(self, row: int, slot: str) -> str:
        """Return the cell as it is shown; a blank is the empty string."""
        column = self.columns[slot]
        return column.levels[column.codes.item(row)]

    def role(self, slot: str) -> Role:
        return "name" if slot == NAME else "search" if slot in self.searchable else "answer"

    def named(self, name: str) -> Matches:
        return self.search(((NAME, name),))

    def _rows_with(self, slot: str, wish: Wish) -> int:
        """Return the rows that meet one wish, as bits."""
        if wish == DONTCARE:
            return (1 << self.size) - 1
        return pack(self.columns[slot].where(wish))

    def _search(self, constraints: Constraints) -> Matches:
        bits = (1 << self.size) - 1
        for slot, wish in constraints:
            bits &= self.rows_with(slot, wish)
        return Matches(bits, self.columns, self.searchable)
