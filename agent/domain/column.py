"""One column's cells, stored once per distinct cell."""

from collections.abc import Iterable, Sequence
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
        return cls(list(codes), coded)

    def where(self, wish: Wish) -> NDArray[np.bool_]:
        """Say for each row whether it meets the wish, ignoring case."""
        if not isinstance(wish, Filter):
            return self._holding((wish,))[self.codes]
        fits = ~self._holding(wish.none_of)
        if wish.any_of:
            fits &= self._holding(wish.any_of)
        amounts = np.nan if self.numbers is None else self.numbers
        if wish.at_least is not None:
            fits &= amounts >= wish.at_least
        if wish.at_most is not None:
            fits &= amounts <= wish.at_most
        return fits[self.codes]

    def _holding(self, values: Iterable[str]) -> NDArray[np.bool_]:
        holds = np.zeros(len(self.levels), dtype=np.bool_)
        for value in values:
            holds[self._levels_by_value.get(value.casefold(), [])] = True
        return holds

    @cached_property
    def _levels_by_value(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for code, level in enumerate(self.levels):
            for value in (level,) if self.parts is None else self.parts[code]:
                found.setdefault(value.casefold(), []).append(code)
        return found
