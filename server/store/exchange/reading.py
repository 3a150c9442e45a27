"""Reads an export, or a table of labels that someone has edited or typed."""

from pathlib import Path
from typing import Final

import msgspec
from msgspec.structs import replace

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.readers.formats import read_table
from askless.agent.errors import InputError
from askless.server.store.exchange.lines import Line

TABLES: Final = (".csv", ".tsv", ".xlsx")
_ANSWERS: Final = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_json_lines(content: bytes) -> list[Line]:
    try:
        rows = content.decode("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise InputError(f"it is not UTF-8 text: {error}") from error
    return [_decode(row, f"line {at}") for at, row in enumerate(rows, 1) if row.strip()]


def read_label_table(path: Path) -> list[Line]:
    """The `dialogue` and `success` columns decide; `record`, if it is there, gives the rest."""
    table = read_table(DomainFile(str(path)))
    columns = {
        field.heading.casefold(): [field.cells.levels[code] for code in field.cells.codes]
        for field in table.fields
    }
    if missing := {"dialogue", "success"} - columns.keys():
        raise InputError(f"it has no column called {' or '.join(sorted(missing))}")
    records = columns.get("record", [""] * len(table.row_numbers))
    rows = zip(table.row_numbers, columns["dialogue"], columns["success"], records, strict=True)
    lines = []
    for number, dialogue, answer, record in rows:
        if (success := _ANSWERS.get(answer.casefold())) is None:
            raise InputError(f"row {number}: success is {answer!r}, and should be true or false")
        line = _decode(record, f"the record in row {number}") if record else Line(dialogue, success)
        if line.dialogue != dialogue:
            raise InputError(f"row {number}: its record is that of another dialogue")
        lines.append(replace(line, success=success))
    return lines


def _decode(text: str, where: str) -> Line:
    try:
        return msgspec.json.decode(text, type=Line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not a label: {error}") from error
