"""Reads CSV and TSV, separated by commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.readers import limits
from askless.agent.domain.readers.grid import HEADER_SEARCH, count_items, read_grid
from askless.agent.domain.readers.table import Table
from askless.agent.domain.readers.text import read_text
from askless.agent.errors import InputError

_SEPARATORS: Final = ",;\t|"


def read_delimited(said: DomainFile) -> Table:
    # Lines keep their ends, so that a quoted cell can span them.
    lines = re.findall(".*\n|.+", read_text(said))
    separator = max(_SEPARATORS, key=lambda separator: _fit(lines[:HEADER_SEARCH], separator))
    if len(lines) > (too_many := limits.MAX_ROWS + 1):
        limits.check_size(rows=count_items(_rows(lines, separator), too_many))
    table = read_grid(_rows(lines, separator))
    # Spreadsheets separate with commas only where the decimal mark is a point.
    table.decimal = "." if separator == "," else None
    return table


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """Return how many rows the separator cuts into the same number of cells, and that number."""
    rows = csv.reader((line[:2000] for line in lines), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield row
            done += 1
    except csv.Error as error:
        raise InputError(
            f"row {done + 1} has a quote that does not close with its cell, or a cell of over "
            f'{csv.field_size_limit():,} characters. Write a quote inside quotes as "".'
        ) from error
