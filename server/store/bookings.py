"""The bookings that chats have made, changed and cancelled, read from their turns."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct
from sqlalchemy import Connection, RowMapping, select

from askless.agent.domain.multi import REFERENCE
from askless.agent.domain.slot import NAME
from askless.server.store.facts import BOOKING_INTENTS, turn_from
from askless.server.store.schema import dialogues, turns

PAGE: Final = 200


class Entry(Struct, frozen=True):
    """One step in a booking's life. A later entry with the same reference replaces it."""

    time: float
    reference: str
    cancelled: bool
    catalogue: str | None
    item: str | None
    details: dict[str, str]
    dialogue: str
    rater: str


class Bookings(Struct, frozen=True):
    """`older` is the time before which to go on looking, if there may be more."""

    entries: list[Entry]
    older: float | None


def read_bookings(connection: Connection, scope: str, before: float | None) -> Bookings:
    """Return the latest entries, newest first. A page never splits those of one moment."""
    query = (
        select(turns, dialogues.c.rater)
        .join(dialogues, dialogues.c.id == turns.c.dialogue)
        .where(turns.c.booking.is_not(None), dialogues.c.scope == scope)
        .order_by(turns.c.time.desc(), turns.c.number.desc())
    )
    if before is not None:
        query = query.where(turns.c.time < before)
    older = connection.scalar(query.with_only_columns(turns.c.time).offset(PAGE - 1).limit(1))
    rows = connection.execute(query if older is None else query.where(turns.c.time >= older))
    return Bookings([entry for row in rows.mappings() for entry in _entries(row)], older)


def _entries(row: RowMapping) -> Iterator[Entry]:
    acts = [act for act in turn_from(row).acts if act.intent in BOOKING_INTENTS]
    for opening in (act for act in acts if act.slot == REFERENCE):
        said = {act.slot or "": act.value or "" for act in acts if act.domain == opening.domain}
        reference, item = said.pop(REFERENCE), said.pop(NAME, None)
        details = {slot.removeprefix("book "): value for slot, value in said.items()}
        who = row["dialogue"], row["rater"]
        cancelled = opening.intent == "nobook"
        yield Entry(row["time"], reference, cancelled, opening.domain, item, details, *who)
