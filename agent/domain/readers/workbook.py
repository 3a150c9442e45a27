"""Reads one visible sheet of an XLSX workbook. Hidden sheets are never opened."""

import re
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.inference.units import is_currency
from askless.agent.domain.readers.choice import named_table
from askless.agent.domain.readers.grid import HEADER_SEARCH, read_grid
from askless.agent.domain.readers.limits import check_size
from askless.agent.domain.readers.sheet_layout import Layout, read_layout
from askless.agent.domain.readers.table import Field, Table, text_of
from askless.agent.domain.spelling import listed
from askless.agent.errors import InputError


def read_workbook(said: DomainFile) -> Table:
    """Read the sheet that is named, or else the first that is large enough to be a table."""
    path = Path(said.catalogue)
    try:
        with CalamineWorkbook.from_path(path) as book:
            visible = [
                sheet.name
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
                and sheet.typ == SheetTypeEnum.WorkSheet
            ]
            named = named_table(visible, said)
            for title in [named] if named else visible:
                layout = read_layout(path, title)
                sheet = book.get_sheet_by_name(title, load_merged_cells=True)
                if named or (sheet.width > 1 and sheet.height > 2):
                    table = _read_sheet(sheet, layout)
                    break
            else:
                raise InputError(f"none of its sheets ({listed(visible)}) holds a table.")
    except (CalamineError, BadZipFile, ParseError, KeyError) as error:
        raise InputError(f"it is not an XLSX workbook that can be opened: {error}.") from error
    table.title = title
    if others := [other for other in visible if other != title]:
        table.notes.append(f"The sheet '{title}' is read, and not {listed(others)}.")
    return table


def _read_sheet(sheet: CalamineSheet, layout: Layout) -> Table:
    check_size(rows=sheet.height - HEADER_SEARCH)
    top, left = sheet.start or (0, 0)
    rows = sheet.to_python()
    # A cell merged down a column, as a category often is, belongs to every row that it spans.
    for (first, column), (last, last_column) in sheet.merged_cell_ranges:
        if column == last_column and first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    table = read_grid(rows, top + 1)
    for column, field in enumerate(table.fields[: sheet.width], left):
        field.hidden = column in layout.hidden
        _apply_format(field, layout.formats.get(column, "").partition(";")[0])
    return table


def _apply_format(field: Field, code: str) -> None:
    """Carry over what a number format means: a unit, rounding, per cent, leading zeros."""
    levels = field.cells.levels
    literal = re.search(r'"\s*([^"\s][^"]*?)\s*"|\[\$([^-\]]+)|(?<!\[)([£$€¥₹])', code)
    if literal:
        field.unit = literal[literal.lastindex or 0]
        if is_currency(field.unit) and (decimals := re.search(r"\.0{2,9}", code)):
            field.cells = field.cells.respelled(_rounded(level, decimals[0]) for level in levels)
    elif "%" in code:
        field.unit = "%"
        field.cells = field.cells.respelled(
            [
                text_of(float(level) * 100) if re.fullmatch(r"-?\d+(\.\d+)?", level) else level
                for level in levels
            ]
        )
    elif re.fullmatch("00+", code):
        padded = [level.zfill(len(code)) if level.isdigit() else level for level in levels]
        field.cells = field.cells.respelled(padded)


def _rounded(cell: str, decimals: str) -> str:
    """A price that a formula made has more decimals than the sheet shows."""
    if not re.fullmatch(r"-?\d{1,15}\.\d+", cell):
        return cell
    return str(Decimal(cell).quantize(Decimal(decimals), ROUND_HALF_UP))
