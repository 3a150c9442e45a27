"""Writes rated dialogues as JSON Lines, as CSV or in ConvLab's unified format."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Final, Literal, TypeAlias

import msgspec
from sqlalchemy import Connection

from askless.server.store.exchange.convlab import unified
from askless.server.store.exchange.lines import Line, lines_of, packed, rated_records

Format: TypeAlias = Literal["jsonl", "csv", "convlab"]

_COLUMNS: Final = (
    *("dialogue", "success", "source", "rater", "reason", "time", "policy", "ending"),
    *("study", "participant", "objective", "transcript", "record"),
)
_FORMULA: Final = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+@-])')


def export(connection: Connection, form: Format, study: str | None = None) -> Iterator[bytes]:
    records = rated_records(connection, study)
    lines = (line for record in records for line in lines_of(record))
    if form == "jsonl":
        yield from (msgspec.json.encode(line) + b"\n" for line in lines)
    elif form == "csv":
        # Without the mark, Excel does not take the file for UTF-8.
        yield "\ufeff".encode() + _csv_row(_COLUMNS)
        yield from (_csv_row(_cells(line)) for line in lines)
    else:
        yield b"["
        for number, record in enumerate(records):
            yield (b",\n" if number else b"\n") + msgspec.json.encode(unified(record, number))
        yield b"\n]\n"


def _cells(line: Line) -> list[object]:
    assert line.about is not None
    about, time = line.about, datetime.fromtimestamp(line.time or 0, UTC)
    transcript = " ".join(f"[User] {turn.text or ''} [Agent] {turn.reply}" for turn in line.turns)
    return [
        *(line.dialogue, line.success, line.source, line.rater, line.reason),
        *(time.isoformat(timespec="seconds"), about.policy, about.ending),
        *(about.study, about.participant, about.objective, transcript, packed(line)),
    ]


def _csv_row(cells: Iterable[object]) -> bytes:
    row = io.StringIO()
    csv.writer(row).writerow(map(_as_text, cells))
    return row.getvalue().encode()


def _as_text(cell: object) -> str:
    """A spreadsheet runs a cell that opens like a formula, unless a quote comes first.

    One that expects another separator starts cells in the middle of ours.
    """
    text = "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)
    return _FORMULA.sub(r"\1'", text)
