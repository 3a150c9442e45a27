"""A catalogue as headed columns of tidy text, before anything is inferred."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import count, islice
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.column import Column
from askless.agent.domain.readers.limits import check_size
from askless.agent.domain.spelling import tidy

Row: TypeAlias = Sequence[Hashable]

# Small enough to stay in the processor's cache and under the garbage collector's threshold.
_BATCH: Final = 256
_NOTHING: Final = "n/a n.a. null nan - -- – — ? #n/a #ref! #value! #div/0! #name? #num!"
_BLANKS: Final = frozenset(
    spelling
    for blank in _NOTHING.split()
    for spelling in (blank, blank.upper(), blank.title(), "NaN")
)


@dataclass
class Field:
    """One column of the file.

    `unit` is one that the file gives outside the cells and the heading. `decimal` is set where
    the file stores numbers as numbers, so that their decimal mark is certain. A column that is
    made of section headings has as its `source` the one that they stood in.
    """

    heading: str
    cells: Column
    unit: str = ""
    decimal: str | None = None
    hidden: bool = False
    source: "Field | None" = None


@dataclass
class Table:
    """`row_numbers` are those the owner sees in the file. `notes` tell what was left out.

    `title` is the name of the sheet or table, and `decimal` the mark that the format suggests.
    """

    fields: list[Field]
    row_numbers: NDArray[np.intp]
    title: str = ""
    decimal: str | None = None
    notes: list[str] = field(default_factory=list)

    def keep(self, rows: NDArray[np.bool_]) -> None:
        if not rows.all():
            self.row_numbers = self.row_numbers[rows]
            for kept in self.fields:
                kept.cells = Column.using(kept.cells.levels, kept.cells.codes[rows])

    def place(self, column: Field, level: str) -> str:
        """Say where a cell first occurs, for a message."""
        row = np.argmax(column.cells.codes == column.cells.levels.index(level))
        return f"row {self.row_numbers[row]}, column '{column.heading}'"


def tabulate(headings: Sequence[str], rows: Iterable[Row], first_row: int = 1) -> Table:
    """Gather rows, each as long as the headings, storing every distinct cell once."""
    check_size(columns=len(headings))
    seen: list[dict[Hashable, int]] = [defaultdict(count().__next__) for _ in headings]
    codes: list[list[int]] = [[] for _ in headings]
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        check_size(cells=len(headings) * len(codes[0]) if codes else 0)
        for known, coded, cells in zip(seen, codes, zip(*batch, strict=True), strict=True):
            coded.extend(map(known.__getitem__, cells))
    size = len(codes[0]) if codes else 0
    fields = []
    for heading in headings:
        raw = list(seen.pop(0))
        texts = [tidy(cell) if type(cell) is str else text_of(cell) for cell in raw]
        if not _BLANKS.isdisjoint(texts):
            texts = ["" if text in _BLANKS else text for text in texts]
        column = Column(texts, np.fromiter(codes.pop(0), np.int32, size))
        fractions = any(type(cell) is float and cell % 1 for cell in raw)
        fields.append(
            Field(
                tidy(heading),
                column if texts == raw else column.respelled(texts),
                decimal="." if fractions else None,
            )
        )
    return Table(fields, np.arange(size) + first_row)


def text_of(cell: object) -> str:
    match cell:
        case None | bytes():
            return ""
        case bool():
            return "yes" if cell else "no"
        case float():
            # A spreadsheet shows 15 digits, which hides the error in a sum such as 0.1 + 0.2.
            return f"{cell:.15g}"
        case datetime():
            return cell.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return cell.isoformat("minutes")
    return tidy(str(cell))
