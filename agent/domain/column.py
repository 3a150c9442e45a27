"""One column's cells, stored once per distinct cell."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.wish import Filter, Wish


@dataclass(frozen=True)
class Column:
    """Row `r` shows `levels[codes[r]]`; a blank cell is the empty string.

    `parts` gives each level's values where cells hold several, and `numbers` gives each level's
    amount (NaN for a blank) where the column is numeric.
    """

    levels: Sequence[str]
    codes: NDArray[np.int32]
    parts: Sequence[tuple[str, ...]] | None = None
    numbers: NDArray[np.float64] | None = None

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        codes: dict[str, int] = {}
        coded = np.array([codes.setdefault(cell, len(codes)) for cell in cells], dtype=np.int32)
        return cls(tuple(codes), coded)

    @classmethod
    def using(cls, levels: Sequence[str], codes: NDArray[np.int32]) -> Self:
        """Return the column of these codes, with only the levels that it shows."""
        used, places = np.unique(codes, return_inverse=True)
        return cls([levels[code] for code in used.tolist()], places.astype(np.int32))

    def cell(self, row: int) -> str:
        return self.levels[self.codes.item(row)]

    def counts(self) -> NDArray[np.intp]:
        """Return how many rows show each level."""
        return np.bincount(self.codes, minlength=len(self.levels))

    def filled(self) -> NDArray[np.bool_]:
        """Say for each row whether its cell is not blank."""
        blank = self.levels.index("") if "" in self.levels else -1
        return np.not_equal(self.codes, blank)

    def amounts(self) -> tuple[str, ...]:
        """Return the levels that are numbers. They come first, in ascending order."""
        known = 0 if self.numbers is None else np.isfinite(self.numbers).sum()
        return tuple(self.levels[:known])

    def replaced(self, rows: NDArray[np.bool_], other: "Column") -> "Column":
        """Return the column with another's cells in some rows."""
        codes = np.where(rows, other.codes + len(self.levels), self.codes)
        joined = Column.using([*self.levels, *other.levels], codes)
        return joined.respelled(joined.levels)

    def respelled(self, levels: Iterable[str]) -> "Column":
        """Return the column with each level replaced, and those that became equal merged."""
        merged = Column.of(levels)
        return Column(merged.levels, merged.codes[self.codes])

    def where(self, wish: Wish) -> NDArray[np.bool_]:
        """Say for each row whether it meets the wish, ignoring case."""
        if not isinstance(wish, Filter):
            return self._holding((wish,)).take(self.codes)
        fits = ~self._holding(wish.none_of)
        if wish.any_of:
            fits &= self._holding(wish.any_of)
        for value in wish.all_of:
            fits &= self._holding((value,))
        amounts = np.nan if self.numbers is None else self.numbers
        if wish.at_least is not None:
            fits &= amounts >= wish.at_least
        if wish.at_most is not None:
            fits &= amounts <= wish.at_most
        return fits.take(self.codes)

    def _holding(self, values: Iterable[str]) -> NDArray[np.bool_]:
        holds = np.zeros(len(self.levels), dtype=np.bool_)
        for value in values:
            holds[self.levels_by_value.get(value.casefold(), [])] = True
        return holds

    @cached_property
    def levels_by_value(self) -> Mapping[str, int | list[int]]:
        """The level or levels that hold each case-folded value."""
        if self.parts is None:
            single = {level.casefold(): code for code, level in enumerate(self.levels)}
            if len(single) == len(self.levels):
                return single
        found: dict[str, list[int]] = {}
        for code, level in enumerate(self.levels):
            for value in (level,) if self.parts is None else self.parts[code]:
                found.setdefault(value.casefold(), []).append(code)
        return found
