"""Deletes dialogues with their turns and labels."""

from typing import Final

from sqlalchemy import ColumnElement, Connection, or_, select

from askless.server.store.facts import header_from
from askless.server.store.journal import announce
from askless.server.store.schema import dialogues, labels, turns

_AT_A_TIME: Final = 200


def erase_person(connection: Connection, person: str, study: str | None = None) -> int:
    """Delete some dialogues of a rater or a participant. Repeat until this returns zero.

    Two studies may give one id to different people, so a `study` confines it to its participant.
    """
    studies = dialogues.c.study.is_not(None) if study is None else dialogues.c.study == study
    took_part = studies & (dialogues.c.participant == person)
    return _erase(connection, or_(dialogues.c.rater == person, took_part), unlearn=True)


def erase_older(connection: Connection, time: float) -> int:
    """Delete some dialogues that began before then. Repeat until this returns zero."""
    return _erase(connection, dialogues.c.started < time, unlearn=False)


def _erase(connection: Connection, which: ColumnElement[bool], *, unlearn: bool) -> int:
    found = connection.execute(select(dialogues).where(which).limit(_AT_A_TIME)).mappings()
    headers = [header_from(row) for row in found]
    ids = [header.id for header in headers]
    for column in (turns.c.dialogue, labels.c.dialogue, dialogues.c.id):
        connection.execute(column.table.delete().where(column.in_(ids)))
    if unlearn:
        announce(connection, [(header, "deleted") for header in headers])
    return len(ids)
