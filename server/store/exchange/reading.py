"""Reads an export, or a table of labels that someone has edited or typed."""

from pathlib import Path
from typing import Final

import msgspec
from msgspec.structs import replace

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.readers.formats import read_table
from askless.agent.domain.spelling import listed
from askless.agent.errors import InputError
from askless.server.store.exchange.lines import Line, unpacked
from askless.server.store.facts import SOURCES

TABLES: Final = (".csv", ".tsv", ".xlsx")
_DECODER: Final = msgspec.json.Decoder(Line, strict=False)
_ANSWERS: Final = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_json_lines(content: bytes) -> list[Line]:
    lines = []
    for number, row in enumerate(content.splitlines(), 1):
        try:
            if text := row.decode("utf-8-sig").strip():
                lines.append(_DECODER.decode(text))
        except (ValueError, RecursionError) as error:
            raise InputError(f"line {number} is not a label: {error}") from error
    return lines


def read_label_table(path: Path) -> list[Line]:
    """The `dialogue`, `success` and `source` columns decide; any `record` gives the rest."""
    table = read_table(DomainFile(str(path)))
    columns = {
        field.heading.casefold(): [field.cells.levels[code] for code in field.cells.codes]
        for field in table.fields
    }
    if missing := {"dialogue", "success"} - columns.keys():
        raise InputError(f"it has no column called {' or '.join(sorted(missing))}")
    blank = [""] * len(table.row_numbers)
    read = (columns.get(name, blank) for name in ("dialogue", "success", "source", "record"))
    lines = []
    for number, dialogue, answer, source, record in zip(table.row_numbers, *read, strict=True):
        if source.casefold() not in ("", *SOURCES):
            raise InputError(
                f"row {number}: source is {source!r}, and should be one of {listed(SOURCES)}"
            )
        if (success := _ANSWERS.get(answer.casefold())) is None:
            raise InputError(f"row {number}: success is {answer!r}, and should be true or false")
        try:
            line = _DECODER.decode(unpacked(record)) if record else Line(dialogue, success)
        except (ValueError, RecursionError) as error:
            raise InputError(f"row {number}: its record has been altered: {error}") from error
        if line.dialogue != dialogue:
            raise InputError(f"row {number}: its record is that of another dialogue")
        lines.append(replace(line, success=success, source=source.casefold() or line.source))
    return lines
