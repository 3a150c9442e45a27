"""Reads the rows that hold a single cell: headings of sections, and remarks on the table."""

import re
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.column import Column
from askless.agent.domain.readers.table import Field, Table
from askless.agent.domain.spelling import fold, listed, phrase_of

_MARKED: Final = re.compile(r"^\W+$|^[*#]|:$|(\S+ ){5}")
_REMARK: Final = re.compile(r"^[*#].*[^*#]$|(\S+ ){5}|\.$")
_OFF_SALE: Final = re.compile(
    r"(?:(?:discontinued|withdrawn|do not sell|not for sale|no longer (?:sold|stocked))"
    r"(?: (?:items|lines|models|products|stock))? ?)+"
)


class Lone(NamedTuple):
    """A row's only cell. `gap` is whether the row above is empty."""

    row: int
    field: Field
    text: str
    gap: bool


def captions(table: Table, counts: NDArray[np.intp], first: NDArray[np.intp]) -> list[Lone]:
    """Return the lone cells that are no items, given each row's filled cells and first column.

    A lone cell may be an item of which only the name is known, so more must mark it: its wording,
    a gap above it, or looking like the one that stands above all the items.
    """
    lone = []
    for row in np.flatnonzero(counts == 1).tolist():
        field = table.fields[first[row]]
        lone.append(Lone(row, field, field.cells.cell(row), bool(row and not counts[row - 1])))
    full = np.flatnonzero(counts > 1).tolist() or [0]
    alike = _like_the_first([cell for cell in lone if cell.row < full[-1]], full[0])
    return [
        cell
        for cell in lone
        if cell.row in alike or cell.gap or _MARKED.search(cell.text) or is_off_sale(cell.text)
    ]


def read_sections(table: Table, found: list[Lone], items: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Give the table a column of the headings above its items. Return the items on sale."""
    above = np.cumsum(items)
    heads: dict[int, str] = {}
    source = next((cell.field for cell in found if _title(cell.text)), None)
    for cell in found:
        place = above.item(cell.row)
        heading = cell.field is source and re.search(r"\w", cell.text)
        if place < above[-1] and (heading or is_off_sale(cell.text)):
            # A remark may be a heading too long to use, so it ends the section before it.
            title = _title(cell.text)
            if place not in heads or (title and not is_off_sale(heads[place])):
                heads[place] = title
    names = Column.of(["", *heads.values()])
    sections = Column(names.levels, names.codes[np.searchsorted(list(heads), above)])
    if off_sale := [name for name in names.levels if is_off_sale(name)]:
        gone = items & np.array([name in off_sale for name in names.levels])[sections.codes]
        table.notes.append(
            f"Left out as not on sale, under {listed(off_sale)}: "
            f"row {listed(table.row_numbers[gone])}."
        )
        items = items & ~gone
    titles = {fold(name) for name in names.levels if name}
    if 0 in heads and len(titles) > 1 and not any(_holds(f, titles, items) for f in table.fields):
        table.fields.append(Field("Section", sections, source=source))
    return items


def _like_the_first(lone: list[Lone], first_item: int) -> set[int]:
    """Return the rows of a series of headings that opens the table, if there is one."""
    opening = [cell for cell in lone if cell.row < first_item and not _REMARK.search(cell.text)]
    if not opening:
        return set()
    top = opening[0]
    others = [cell for cell in lone if cell.field is top.field and cell.row > first_item]
    if top.text.isupper():
        others = [cell for cell in others if cell.text.isupper() or is_off_sale(cell.text)]
    elif any(cell.gap for cell in others):
        others = [cell for cell in others if cell.gap]
    return {cell.row for cell in (top, *others)} if others else set()


def _title(text: str) -> str:
    """Return a heading as a reply would have it, or nothing if it is a remark."""
    if is_off_sale(text):
        return text
    plain = "" if _REMARK.search(text) else text.strip(" *#=_-–—:")
    return plain.capitalize() if plain.isupper() and len(plain) > 3 else plain


def is_off_sale(text: str) -> bool:
    return bool(_OFF_SALE.fullmatch(phrase_of(text)))


def _holds(field: Field, titles: set[str], items: NDArray[np.bool_]) -> bool:
    """Say whether a column already gives the items their sections."""
    used = np.unique(field.cells.codes[items]).tolist()
    return len(used) <= len(titles) and titles >= {fold(field.cells.levels[at]) for at in used}
