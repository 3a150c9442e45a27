"""Picks the reader for a file, and leaves a table without empty rows or columns."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

import numpy as np

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.readers.database import read_database
from askless.agent.domain.readers.delimited import read_delimited
from askless.agent.domain.readers.limits import check_size
from askless.agent.domain.readers.records import read_json, read_json_lines
from askless.agent.domain.readers.table import Table
from askless.agent.domain.readers.workbook import read_workbook
from askless.agent.domain.spelling import fold
from askless.agent.errors import InputError

_READERS: Final[dict[str, Callable[[DomainFile], Table]]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm"), read_workbook),
    ".json": read_json,
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
    **dict.fromkeys((".sqlite", ".sqlite3", ".db"), read_database),
}


def read_table(said: DomainFile) -> Table:
    path = Path(said.catalogue)
    if not path.is_file():
        raise InputError("there is no such file.")
    if (reader := _READERS.get(path.suffix.lower())) is None:
        raise InputError(f"its format is not one that is read. Use {', '.join(_READERS)}.")
    check_size(size=path.stat().st_size)
    table = reader(said)
    filled = np.zeros(len(table.row_numbers), dtype=np.bool_)
    taken: set[str] = set()
    for number, field in enumerate(table.fields, 1):
        filled |= field.cells.filled()
        field.hidden |= not field.heading
        field.heading = field.heading or f"column {number}"
        while fold(field.heading) in taken:
            field.heading += f" {number}"
        taken.add(fold(field.heading))
    if not filled.any():
        raise InputError("it has no items under its headings.")
    check_size(rows=int(filled.sum()))
    table.keep(filled)
    table.fields = [field for field in table.fields if any(field.cells.levels) or not field.hidden]
    return table
