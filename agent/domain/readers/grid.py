"""Finds the table in a grid that was laid out for people: titles above it, totals below."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Final

import numpy as np

from askless.agent.domain.readers.sections import captions, read_sections
from askless.agent.domain.readers.table import Row, Table, tabulate, text_of
from askless.agent.domain.readers.totals import totals
from askless.agent.domain.spelling import listed
from askless.agent.errors import InputError

HEADER_SEARCH: Final = 60
"""How many rows from the top are looked at to find the headings."""

_FIGURE: Final = re.compile(r"[-+£$€]? ?\d[\d.,/: -]*[%€]?")


def read_grid(grid: Iterable[Row], first_row: int = 1) -> Table:
    rows = iter(grid)
    top = list(islice(rows, HEADER_SEARCH))
    texts = [[text_of(cell) for cell in row] for row in top]
    at = _header_row(texts, first_row)
    start = first_row + at + 1
    table = tabulate(texts[at], _even(chain(top[at + 1 :], rows), texts[at], start), start)
    if any(map(any, texts[:at])):
        table.notes.append(f"The headings are in row {start - 1}; what is above them is left out.")
    _drop_furniture(table)
    return table


def count_items(grid: Iterable[Row], most: int) -> int:
    """Count the rows under the headings that are not empty, without keeping them."""
    rows = iter(grid)
    top = [[text_of(cell) for cell in row] for row in islice(rows, HEADER_SEARCH)]
    items = chain(top[_header_row(top, 1) + 1 :], rows)
    return sum(1 for _ in islice(filter(any, items), most))


def _header_row(rows: Sequence[Sequence[str]], first_row: int) -> int:
    """Take the first row that is about as full as the items, or a fuller heading just below."""
    fullness = [len(set(row) - {""}) for row in rows]
    if not any(fullness):
        raise InputError("it is empty.")
    at = next(at for at, full in enumerate(fullness) if full > max(fullness) / 2)
    for below in range(at + 1, len(rows) - 1):
        if fullness[below] > fullness[at] and not _item_cells(rows, below):
            at = below
        elif fullness[below] > fullness[at] or fullness[at] == max(fullness):
            break
    if _item_cells(rows, at) > max(1, 0.4 * fullness[at]):
        raise InputError(
            f"row {first_row + at} ({listed(filter(None, rows[at]), 3)}) looks like an item. "
            "Put a row of column headings above the items."
        )
    return at


def _item_cells(rows: Sequence[Sequence[str]], at: int) -> int:
    """Count the row's cells that no heading would be: figures, and what recurs below them."""
    row = rows[at]
    below = {pair for other in rows[at + 1 :] if other != row for pair in enumerate(other)}
    return sum(
        bool(_FIGURE.fullmatch(cell)) or (place, cell) in below
        for place, cell in enumerate(row)
        if cell
    )


def _even(rows: Iterable[Row], headings: Sequence[str], start: int) -> Iterator[Row]:
    width = len(headings)
    headed = max(at for at, heading in enumerate(headings, 1) if heading)
    for number, row in enumerate(rows, start):
        if len(row) == width:
            yield row
        elif len(row) > width and any(map(text_of, row[headed:])):
            raise InputError(
                f"row {number} has {len(row)} cells under {headed} headings. "
                "Put quotes around a cell that holds the separator, or add a heading."
            )
        else:
            yield [*row[:width], *[""] * (width - len(row))]


def _drop_furniture(table: Table) -> None:
    """Leave out repeated headings, totals, captions and a row of units."""
    if not len(table.row_numbers):
        return
    filled = np.array([field.cells.filled() for field in table.fields])
    counts = filled.sum(axis=0)
    width = int(filled.any(axis=1).sum())
    repeats = np.ones(len(counts), dtype=np.bool_)
    for field in table.fields:
        if repeats.any():
            same = [level == field.heading for level in field.cells.levels]
            repeats &= np.array(same)[field.cells.codes]
    furniture = repeats
    first = filled.argmax(axis=0)
    lone = captions(table, counts, first) if width > 2 else []
    furniture[[cell.row for cell in lone]] = True
    furniture[0] |= _take_units(table)
    furniture |= totals(table, ~furniture & (counts > 0))
    if len(numbers := table.row_numbers[furniture & (counts > 0)]):
        table.notes.append(
            f"Left out as totals, captions, units or repeated headings: row {listed(numbers)}."
        )
    items = ~furniture & (counts > 0)
    table.keep(read_sections(table, lone, items) if lone else ~furniture)


def _take_units(table: Table) -> bool:
    """Use the first row as units if all that it holds is short words above figures."""
    units = [(field, unit) for field in table.fields if (unit := field.cells.cell(0))]
    for field, unit in units:
        below = [level for level in field.cells.levels[:HEADER_SEARCH] if level not in ("", unit)]
        if len(unit) > 12 or unit[0].isdigit() or _FIGURE.fullmatch(unit):
            return False
        if not below or not all(map(_FIGURE.fullmatch, below)):
            return False
    for field, unit in units:
        field.unit = unit.strip("()[]")
    return bool(units)
