"""Reads whole dialogues, and the log of what has happened to them."""

from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from askless.server.store.facts import Rating, Record, header_from, turn_from
from askless.server.store.journal import EventKind
from askless.server.store.schema import dialogues, events, labels, turns

_PAGE: Final = 500


class Event(NamedTuple):
    number: int
    kind: EventKind
    dialogue: str


def read_records(connection: Connection, ids: Collection[str]) -> dict[str, Record]:
    """Return those of the dialogues that exist. Ask for at most some thousands at a time."""
    headers = connection.execute(select(dialogues).where(dialogues.c.id.in_(ids))).mappings()
    records = {row["id"]: Record(header_from(row)) for row in headers}
    said = select(turns).where(turns.c.dialogue.in_(ids)).order_by(turns.c.dialogue, turns.c.number)
    for row in connection.execute(said).mappings():
        records[row["dialogue"]].turns.append(turn_from(row))
    for row in connection.execute(select(labels).where(labels.c.dialogue.in_(ids))).mappings():
        records[row["dialogue"]].ratings.append(Rating(**row))
    return records


def read_record(connection: Connection, dialogue: str) -> Record | None:
    return read_records(connection, [dialogue]).get(dialogue)


def stream_records(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[Record]:
    """Yield the dialogues that meet the conditions, oldest first."""
    query = select(dialogues.c.id).where(*conditions).order_by(dialogues.c.started, dialogues.c.id)
    ids = connection.scalars(query).all()
    for start in range(0, len(ids), _PAGE):
        page = ids[start : start + _PAGE]
        yield from map(read_records(connection, page).__getitem__, page)


def silent_since(connection: Connection, scope: str, time: float) -> list[str]:
    """Return some of the open dialogues in which nothing has been said since then."""
    query = select(dialogues.c.id).where(
        dialogues.c.ending.is_(None), dialogues.c.updated < time, dialogues.c.scope == scope
    )
    return list(connection.scalars(query.limit(_PAGE)))


def ended_under(connection: Connection, scope: str, policy: str, since: float) -> list[str]:
    """Return some of the finished dialogues that a version has held since then."""
    query = select(dialogues.c.id).where(
        dialogues.c.started >= since,
        dialogues.c.scope == scope,
        dialogues.c.policy == policy,
        dialogues.c.ending.is_not(None),
        dialogues.c.turns > 0,
    )
    return list(connection.scalars(query.limit(_PAGE)))


def events_after(connection: Connection, scope: str, number: int, most: int) -> list[Event]:
    query = select(events.c.number, events.c.kind, events.c.dialogue).where(
        events.c.number > number, events.c.scope == scope
    )
    return [Event(*row) for row in connection.execute(query.order_by(events.c.number).limit(most))]


def last_event(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.number))) or 0
