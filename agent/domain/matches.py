"""A set of catalogue rows, as the bits of one integer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.column import Column

_SPLIT_SAMPLE: Final = 256
_FEW: Final = 8
_SHORT: Final = 4096


def pack(chosen: NDArray[np.bool_]) -> int:
    """Return the integer whose bit `r` is `chosen[r]`."""
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


class Matches:
    """The rows that a search found. Searches are cached, so what is derived here is shared."""

    def __init__(self, bits: int, columns: Mapping[str, Column], searchable: Sequence[str]) -> None:
        self.bits = bits
        self.count = bits.bit_count()
        self.first = (bits & -bits).bit_length() - 1
        """The first row in table order, or -1 if there is none."""
        self._columns = columns
        self._searchable = searchable

    def __iter__(self) -> Iterator[int]:
        if self.count > _FEW and self.bits.bit_length() > _SHORT:
            # Peeling off a bit copies the whole integer.
            yield from map(int, self.rows())
            return
        bits = self.bits
        while bits:
            lowest = bits & -bits
            yield lowest.bit_length() - 1
            bits ^= lowest

    def __contains__(self, row: int) -> bool:
        return bool(self.bits >> row & 1)

    def rows(self) -> NDArray[np.intp]:
        packed = self.bits.to_bytes((self.bits.bit_length() + 7) // 8, "little")
        chosen = np.unpackbits(np.frombuffer(packed, dtype=np.uint8), bitorder="little")
        return np.flatnonzero(chosen.view(np.bool_))

    @cached_property
    def splits(self) -> list[float]:
        """For each searchable slot, the chance that two of these rows differ in it.

        Large sets are judged from evenly spaced rows.
        """
        if self.count < 2:
            return [0.0] * len(self._searchable)
        rows = self.rows()[:: 1 + self.count // _SPLIT_SAMPLE]
        splits = []
        for slot in self._searchable:
            column = self._columns[slot]
            codes = column.codes[rows]
            few = len(column.levels) < _SHORT
            counts = np.bincount(codes) if few else np.unique(codes, return_counts=True)[1]
            splits.append(1 - int(counts @ counts) / len(rows) ** 2)
        return splits
