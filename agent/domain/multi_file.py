"""A domain file that lists several catalogues."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from askless.agent.domain.catalogue import Reading
from askless.agent.domain.clock import CLOCK, timed
from askless.agent.domain.domain import Domain
from askless.agent.domain.domain_file import Text
from askless.agent.domain.multi import MOST_PARTS, MultiDomain, Part, squash
from askless.agent.domain.spelling import listed, phrase_of
from askless.agent.errors import InputError

_RESERVED: Final = ("general", "booking", "")
_BOUNDS: Final = {"earliest": ">=", "latest": "<="}


class PartEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """`catalogue` is anything that `--domain` takes for one. With no `booking`, none is taken."""

    catalogue: Text
    synonyms: tuple[Text, ...] = ()
    booking: tuple[Literal["day", "time", "stay", "people"], ...] | None = None
    times: dict[str, Literal["earliest", "latest"]] = {}


class MultiFile(Struct, frozen=True, forbid_unknown_fields=True):
    domains: Annotated[dict[str, dict[str, Any]], Meta(min_length=1, max_length=MOST_PARTS)]
    description: str = ""


def read_multi_file(path: Path, filed: dict[str, Any], read: Callable[[str], Reading]) -> Reading:
    """Build the domain from the file's content. `read` reads an entry's `catalogue`."""
    where = ""
    readings, parts = dict[str, Reading](), []
    try:
        said = msgspec.convert(filed, MultiFile)
        for name, table in said.domains.items():
            where = f"domain '{name}': "
            if squash(name) in (*_RESERVED, *map(squash, readings)):
                raise InputError("this name is taken; choose another")
            entry = msgspec.convert(table, PartEntry)
            reading = read(entry.catalogue)
            parts.append(_part(name, entry, reading))
            readings[name] = Reading(
                parts[-1].domain, reading.headings, reading.withheld, reading.notes
            )
    except (msgspec.ValidationError, InputError) as error:
        raise InputError(f"{path}: {where}{error}") from error
    name = phrase_of(path.stem).replace(" ", "_") or "catalogues"
    return Reading(MultiDomain(name, parts, description=said.description), {}, {}, (), readings)


def _part(name: str, entry: PartEntry, reading: Reading) -> Part:
    domain = reading.domain
    slots, columns, times = dict(domain.slots), dict(domain.columns), {}
    by_heading = {squash(heading): slot for slot, heading in reading.headings.items()}
    for heading, bound in entry.times.items():
        if (slot := by_heading.get(squash(heading))) is None:
            public = listed(reading.headings.values(), 40)
            raise InputError(f"times lists '{heading}', but the public columns are {public}")
        column = columns[slot] = timed(columns[slot])
        if odd := [cell for cell in column.levels[len(column.amounts()) :] if cell]:
            raise InputError(f"the column '{heading}' holds '{odd[0]}', which is not a time of day")
        slots[slot] = replace(slots[slot], kind="number", values=column.amounts(), unit=CLOCK)
        times[slot] = _BOUNDS[bound]
    renamed = Domain(
        name=name,
        noun=domain.noun,
        plural=domain.plural,
        description=domain.description,
        slots=list(slots.values()),
        searchable=list(dict.fromkeys([*domain.searchable, *times])),
        columns=columns,
        inferred=domain.inferred,
        wording=domain.wording,
        examples=domain.examples,
    )
    return Part(
        renamed,
        details=[f"book {detail}" for detail in dict.fromkeys(entry.booking or ())],
        bookable=entry.booking is not None,
        times=times,
        synonyms=entry.synonyms,
    )
