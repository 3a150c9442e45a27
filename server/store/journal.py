"""Writes what happens in dialogues, and tells the learner of it through the event log."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Insert, Update, bindparam, select
from sqlalchemy.engine.default import DefaultDialect

from askless.agent.dialogue.episode import Turn
from askless.server.store import schema
from askless.server.store.database import upsert
from askless.server.store.facts import Header, Rating, header_row, turn_row

EventKind: TypeAlias = Literal["ended", "rated", "deleted"]

_dialogues: Final = schema.dialogues
_POSITIONS: Final = select(_dialogues.c.id, _dialogues.c.turns, _dialogues.c.ending).where(
    _dialogues.c.id.in_(bindparam("ids", expanding=True))
)
_ADVANCE: Final = _dialogues.update().where(_dialogues.c.id == bindparam("which"))
_OPEN: Final = _dialogues.insert()
_ADD_TURN: Final = schema.turns.insert()
_ADD_EVENT: Final = schema.events.insert().inline()


class Change(Struct, frozen=True):
    """Takes a dialogue from `before`, which is None if it is new, to `after`.

    `missed` marks a typed turn that the agent did not understand.
    """

    before: Header | None
    after: Header
    turn: Turn | None = None
    rating: Rating | None = None
    missed: bool = False


def commit_changes(connection: Connection, changes: Sequence[Change]) -> list[bool]:
    """Write each change whose dialogue is still as it was `before`, and say which those were.

    This is what keeps two tabs, two servers or a timeout from both adding to one dialogue.
    """
    ids = [change.after.id for change in changes if change.before]
    found = connection.execute(_POSITIONS, {"ids": ids}).all() if ids else ()
    positions = {identifier: (turns, ending) for identifier, turns, ending in found}
    opened, advanced, turns, ratings, written = [], [], [], [], []
    events: list[tuple[Header, EventKind]] = []
    for change in changes:
        before, after = change.before, change.after
        written.append(before is None or positions.get(after.id) == (before.turns, before.ending))
        if not written[-1]:
            continue
        positions[after.id] = after.turns, after.ending
        if before is None:
            opened.append(header_row(after))
        elif after is not before:
            advanced.append(_progress_row(after))
            if after.ending and after.turns:
                events.append((after, "ended"))
        if change.turn:
            turns.append(turn_row(after.id, after.turns, after.updated, change.turn, change.missed))
        if change.rating:
            ratings.append(change.rating)
            events.append((after, "rated"))
    for statement, rows in ((_OPEN, opened), (_ADVANCE, advanced), (_ADD_TURN, turns)):
        _execute_many(connection, statement, rows)
    put_ratings(connection, ratings)
    announce(connection, events)
    return written


def put_ratings(connection: Connection, ratings: Iterable[Rating]) -> None:
    """Store each rating in place of an earlier one from the same source. Next, `announce` them."""
    latest = {(rating.dialogue, rating.source): asdict(rating) for rating in ratings}
    if latest:
        connection.execute(upsert(connection.dialect.name, schema.labels), list(latest.values()))


def announce(connection: Connection, events: Iterable[tuple[Header, EventKind]]) -> None:
    rows = [{"scope": about.scope, "kind": kind, "dialogue": about.id} for about, kind in events]
    _execute_many(connection, _ADD_EVENT, rows)


def _execute_many(
    connection: Connection, statement: Insert | Update, rows: list[dict[str, Any]]
) -> None:
    """Hand the rows straight to the driver. SQLAlchemy's own work on each would double the cost."""
    if rows:
        connection.exec_driver_sql(_sql(connection.dialect.name, statement, tuple(rows[0])), rows)


@cache
def _sql(dialect: str, statement: Insert | Update, keys: tuple[str, ...]) -> str:
    named = DefaultDialect(paramstyle="named" if dialect == "sqlite" else "pyformat")
    return str(statement.compile(dialect=named, column_keys=keys))


def _progress_row(header: Header) -> dict[str, Any]:
    return {
        "which": header.id,
        "updated": header.updated,
        "turns": header.turns,
        "ending": header.ending,
        "ask": header.ask,
        "objective": header.objective,
    }
