"""Adds lines to a store. Doing so twice changes nothing."""

import time
from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from sqlalchemy import Connection

from askless.agent.errors import InputError
from askless.server.store import schema
from askless.server.store.exchange.lines import Line
from askless.server.store.facts import Rating, Record, header_row, turn_row
from askless.server.store.journal import announce, put_ratings
from askless.server.store.records import read_records

_PAGE: Final = 500


class Imported(Struct):
    """`unchanged` lines were there already, or have a later answer in the store."""

    labels: int = 0
    dialogues: int = 0
    unchanged: int = 0


def import_lines(connection: Connection, lines: Sequence[Line]) -> Imported:
    """Raise `InputError` if any line cannot be used, so that the transaction stores none."""
    counts = Imported()
    for start in range(0, len(lines), _PAGE):
        page = lines[start : start + _PAGE]
        stored = read_records(connection, {line.dialogue for line in page})
        new, ratings = [], []
        for line in page:
            if line.dialogue not in stored:
                new.append(stored.setdefault(line.dialogue, _record(line)))
            if rating := _rating(line, stored[line.dialogue]):
                ratings.append(rating)
        _add_dialogues(connection, new)
        put_ratings(connection, ratings)
        announce(connection, [(stored[rating.dialogue].header, "rated") for rating in ratings])
        counts.labels += len(ratings)
        counts.dialogues += len(new)
    counts.unchanged = len(lines) - counts.labels
    return counts


def _record(line: Line) -> Record:
    about = line.about
    if about is None:
        raise InputError(f"There is no dialogue {line.dialogue} here, and its label brings none.")
    whole = all(turn.picks and turn.acts for turn in line.turns)
    if (about.id, about.turns) != (line.dialogue, len(line.turns)) or not whole:
        raise InputError(
            f"The dialogue that comes with the label of {line.dialogue} is incomplete."
        )
    return Record(about, line.turns)


def _rating(line: Line, record: Record) -> Rating | None:
    old = next((each for each in reversed(record.ratings) if each.source == line.source), None)
    when = time.time() if line.time is None else line.time
    if old and (old.success == line.success or old.time > when):
        return None
    # An edited line corrects its label, and so is the latest answer.
    when = time.time() if old else when
    rater = record.header.rater if (line.source, line.rater) == ("user", "operator") else line.rater
    rating = Rating(line.dialogue, line.source, line.success, rater, line.reason, when)
    record.ratings.append(rating)
    return rating


def _add_dialogues(connection: Connection, records: Sequence[Record]) -> None:
    headers = [header_row(record.header) for record in records]
    turns = [
        turn_row(record.header.id, number, record.header.updated, turn)
        for record in records
        for number, turn in enumerate(record.turns, 1)
    ]
    for table, rows in ((schema.dialogues, headers), (schema.turns, turns)):
        if rows:
            connection.execute(table.insert(), rows)
    announce(connection, [(record.header, "ended") for record in records if record.header.ending])
