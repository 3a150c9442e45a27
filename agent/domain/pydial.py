"""Reads a PyDial domain: `<Name>-rules.json` and, beside it, `<Name>-dbase.db`."""

import sqlite3
from pathlib import Path
from typing import Final

import msgspec

from askless.agent.domain.column import Column
from askless.agent.domain.domain import Domain
from askless.agent.domain.readers.database import open_read_only, select_all
from askless.agent.domain.slot import NAME, Slot
from askless.agent.errors import InputError

RULES_SUFFIX: Final = "-rules.json"


class _Rules(msgspec.Struct):
    type: str
    informable: dict[str, list[str]]
    system_requestable: list[str]
    requestable: list[str]


def read_pydial(path: Path) -> Domain:
    name = path.name.removesuffix(RULES_SUFFIX)
    try:
        rules = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Rules)
    except (OSError, ValueError) as error:
        raise InputError(f"{path} is not a PyDial rules file: {error}") from error
    if unlisted := {NAME, *rules.system_requestable} - rules.informable.keys():
        raise InputError(f"{path}: 'informable' lists no values for {', '.join(sorted(unlisted))}")

    database = path.with_name(f"{name}-dbase.db")
    cells = _read_table(database, name)
    slots = [
        Slot(
            name=slot,
            label=slot,
            kind="category" if slot in rules.informable else "text",
            values=tuple(value.lower() for value in rules.informable.get(slot, ())),
        )
        for slot in dict.fromkeys([*rules.requestable, *rules.informable])
    ]
    if missing := [slot.name for slot in slots if slot.name not in cells]:
        raise InputError(f"{database} has no column for {', '.join(missing)}")
    return Domain(
        name=name,
        noun=rules.type,
        slots=slots,
        searchable=sorted(rules.system_requestable),
        columns={slot.name: Column.of(cells[slot.name]) for slot in slots},
    )


def _read_table(database: Path, table: str) -> dict[str, list[str]]:
    try:
        with open_read_only(database) as opened:
            cursor = opened.execute(select_all(table))
            rows = cursor.fetchall()
    except sqlite3.Error as error:
        raise InputError(f"Cannot read the table {table} of {database}: {error}") from error
    if not rows:
        raise InputError(f"The table {table} of {database} has no rows")
    return {
        header[0]: ["" if row[at] is None else str(row[at]).lower() for row in rows]
        for at, header in enumerate(cursor.description)
    }
