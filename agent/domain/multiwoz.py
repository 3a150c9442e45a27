"""Reads a folder of MultiWOZ databases. Slots are named as in ConvLab's unified format."""

from itertools import product
from pathlib import Path
from typing import Any, Final, NamedTuple
from zlib import crc32

import msgspec

from askless.agent.domain.clock import CLOCK, timed
from askless.agent.domain.column import Column
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain, Part, squash
from askless.agent.domain.slot import NAME, Kind, Slot
from askless.agent.errors import InputError

DATABASE_SUFFIX: Final = "_db.json"
_TIMES: Final = {"leave at": ">=", "arrive by": "<="}
_SYNONYMS: Final = {
    "duration": ("travel time", "journey time", "trip time"),
    "entrance fee": ("admission", "entry fee", "entrance price"),
    "train id": ("train number",),
    "stars": ("star rating",),
}
_CONTACT: Final = ("address", "phone", "postcode")


class _Table(NamedTuple):
    searchable: tuple[str, ...]
    answers: tuple[str, ...]
    details: tuple[str, ...] = ()
    naming: str = NAME
    synonyms: tuple[str, ...] = ()


_TABLES: Final = {
    "restaurant": _Table(
        ("food", "area", "price range"),
        _CONTACT,
        ("book day", "book time", "book people"),
        synonyms=("place to eat",),
    ),
    "hotel": _Table(
        ("area", "price range", "type", "stars", "parking", "internet"),
        _CONTACT,
        ("book day", "book stay", "book people"),
        synonyms=("place to stay",),
    ),
    "attraction": _Table(("type", "area"), (*_CONTACT, "entrance fee"), synonyms=("place to go",)),
    "train": _Table(
        ("departure", "destination", "day", *_TIMES),
        ("train id", "price", "duration"),
        ("book people",),
        naming="train id",
    ),
    "taxi": _Table((), ("type", "phone"), ("departure", "destination", *_TIMES), "type", ("cab",)),
    "hospital": _Table(("department",), _CONTACT, naming="department"),
    "police": _Table((), _CONTACT),
}


class _Taxis(msgspec.Struct):
    taxi_colors: list[str]
    taxi_types: list[str]


def read_multiwoz(folder: Path) -> MultiDomain:
    """Read whichever of the seven databases are there."""
    files = {name: folder / f"{name}{DATABASE_SUFFIX}" for name in _TABLES}
    parts = [_part(name, path) for name, path in files.items() if path.is_file()]
    if not parts:
        raise InputError(
            f"{folder} is a folder with no MultiWOZ database, such as hotel{DATABASE_SUFFIX}"
        )
    description = "Find places, trains and taxis in Cambridge, from the MultiWOZ databases."
    return MultiDomain("multiwoz", parts, description=description, multiwoz=True)


def _records(name: str, path: Path) -> list[dict[str, Any]]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if name != "taxi":
            return msgspec.json.decode(text, type=list[dict[str, Any]])
        taxis = msgspec.json.decode(text, type=_Taxis | list[_Taxis])
    except (OSError, ValueError) as error:
        raise InputError(f"{path} is not a MultiWOZ database: {error}") from error
    fleets = taxis if isinstance(taxis, list) else [taxis]
    cars = (" ".join(car) for f in fleets for car in product(f.taxi_colors, f.taxi_types))
    # Numbers from 07700 900000 up are kept for fiction.
    return [{"type": car, "phone": f"07700900{crc32(car.encode()) % 1000:03d}"} for car in cars]


def _part(name: str, path: Path) -> Part:
    table = _TABLES[name]
    records = [{squash(key): cell for key, cell in each.items()} for each in _records(name, path)]
    slots, columns = [], {}
    for slot in (NAME, *table.searchable, *table.answers):
        key = squash(table.naming if slot == NAME else slot)
        cells = (str(record.get(key) or "") for record in records)
        column = Column.of("" if cell == "?" else cell for cell in cells)
        informable = slot == NAME or slot in table.searchable
        values = tuple(filter(None, column.levels))
        if informable and not values:
            raise InputError(f"{path} has no record with a value for '{key}'")
        kind: Kind = "flag" if set(values) == {"yes", "no"} else "category"
        if slot in _TIMES:
            column, kind = timed(column), "number"
        columns[slot] = column
        slots.append(
            Slot(
                name=slot,
                label=slot,
                synonyms=_SYNONYMS.get(slot, ()),
                kind=kind if informable else "text",
                values=(column.amounts() or values) if informable else (),
                unit=CLOCK if slot in _TIMES else "",
            )
        )
    noun = "police station" if name == "police" else name
    return Part(
        Domain(name=name, noun=noun, slots=slots, searchable=table.searchable, columns=columns),
        details=table.details,
        bookable="book people" in table.details,
        times={s: op for s, op in _TIMES.items() if s in (*table.searchable, *table.details)},
        synonyms=table.synonyms,
        anonymous=table.naming != NAME,
        told=table.answers,
    )
