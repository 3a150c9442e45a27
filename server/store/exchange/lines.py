"""One label with its dialogue: a line of an export."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from askless.agent.dialogue.episode import Turn
from askless.agent.domain.spelling import listed
from askless.agent.errors import InputError
from askless.clients.protocol import Name
from askless.server.store.facts import SOURCES, Header, Reason, Record, Source
from askless.server.store.records import stream_records
from askless.server.store.schema import dialogues, labels

_MOST_BYTES: Final = 2**23
_LAST_SECOND: Final = 1e10
"""A larger time is in milliseconds. It would outrank every correction, and is no date in CSV."""


class Line(Struct):
    """Only the first two fields are needed to label a dialogue that the store already has."""

    dialogue: Name
    success: bool
    source: Source = "operator"
    rater: Name = "operator"
    reason: Reason = "imported"
    time: Annotated[float, Meta(ge=0, lt=_LAST_SECOND)] | None = None
    about: Header | None = None
    turns: list[Turn] = []


def packed(line: Line) -> str:
    """Return the line as one word, which fits a spreadsheet's cell and survives being saved."""
    return b64encode(zlib.compress(msgspec.json.encode(line))).decode()


def unpacked(word: str) -> bytes:
    """Return the JSON in a `packed` line, or raise `ValueError`."""
    try:
        return zlib.decompressobj().decompress(b64decode(word), _MOST_BYTES)
    except zlib.error as error:
        raise ValueError(error) from error


def rated_records(connection: Connection, study: str | None) -> Iterator[Record]:
    if study:
        named = select(dialogues.c.study).where(dialogues.c.study.is_not(None)).distinct()
        if study not in (known := connection.scalars(named).all()):
            others = f" People have taken part in {listed(known)}." if known else ""
            raise InputError(f"Nobody has taken part in a study called {study}.{others}")
    in_study = [dialogues.c.study == study] if study else []
    return stream_records(connection, dialogues.c.id.in_(select(labels.c.dialogue)), *in_study)


def lines_of(record: Record) -> Iterator[Line]:
    """Yield a line for each of a dialogue's labels, ending with the one that counts."""
    for each in sorted(record.ratings, key=lambda rating: SOURCES.index(rating.source)):
        given = (each.dialogue, each.success, each.source, each.rater, each.reason, each.time)
        yield Line(*given, record.header, record.turns)
