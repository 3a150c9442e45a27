"""Tells the owner how a catalogue was read."""

from typing import Final

from askless.agent.domain.catalogue import Reading
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.domain.spelling import listed

_WIDTH: Final = 100
_KINDS: Final = {"category": "words", "number": "number", "flag": "yes/no", "text": "text"}


def summary_data(reading: Reading) -> dict[str, object]:
    domain = reading.domain
    if isinstance(domain, MultiDomain):
        parts = domain.parts.values()
        return {
            "rows": sum(part.domain.size for part in parts),
            "slots": {
                f"{part.name}.{slot}": part.domain.slots[slot].values
                for part in parts
                for slot in part.domain.searchable
            },
            "domains": {
                part.name: summary_data(reading.parts[part.name])
                | {"booking": part.details if part.bookable else None}
                for part in parts
            },
            "inferred": domain.inferred,
        }
    return {
        "noun": domain.noun,
        "rows": domain.size,
        "slots": {slot: domain.slots[slot].values for slot in domain.searchable},
        "columns": {
            name: {
                "heading": reading.headings[name],
                "role": domain.role(name),
                "kind": slot.kind,
                "label": slot.label,
                "unit": slot.unit,
            }
            for name, slot in domain.slots.items()
        },
        "withheld": dict(reading.withheld),
        "inferred": domain.inferred,
        "notes": list(reading.notes),
    }


def summary_text(reading: Reading) -> str:
    domain = reading.domain
    if isinstance(domain, MultiDomain):
        return "\n\n".join(_part_text(p, reading.parts[p.name]) for p in domain.parts.values())
    items = domain.plural if domain.size > 1 else domain.noun
    width = max(map(len, [*reading.headings.values(), *reading.withheld]))
    lines = [f"{domain.size:,} {items}. Anyone who chats can be told these columns."]
    for role, title in (("name", "Named by"), ("search", "Searched by"), ("answer", "Answers")):
        slots = dict.fromkeys([*domain.searchable, *domain.slots])
        rows = [
            f"  {reading.headings[slot]:{width}}  {_KINDS[domain.slots[slot].kind]:6}  "
            + _contents(domain, slot)
            for slot in slots
            if domain.role(slot) == role
        ]
        lines += ["", title, *map(_shortened, rows)] if rows else []
    if reading.withheld:
        lines += ["", "Withheld"]
        lines += [f"  {heading:{width}}  {reason}" for heading, reason in reading.withheld.items()]
    if reading.notes:
        lines += ["", "Notes", *(f"  {note}" for note in reading.notes)]
    return "\n".join(lines)


def _part_text(part: Part, reading: Reading) -> str:
    details = ", ".join(slot.removeprefix("book ") for slot in part.details) or "nothing"
    booking = f"\n\nA booking asks for: {details}" if part.bookable else ""
    return f"[{part.name}] {summary_text(reading)}{booking}"


def _contents(domain: Domain, slot: str) -> str:
    column = domain.columns[slot]
    if column.numbers is not None and (amounts := column.amounts()):
        return " to ".join(dict.fromkeys([amounts[0], amounts[-1]]))
    if slot in domain.searchable:
        several = "several a cell: " if column.parts else ""
        return several + listed(domain.slots[slot].values, 6)
    return "; ".join([level for level in column.levels[:4] if level][:3])


def _shortened(line: str) -> str:
    return line if len(line) <= _WIDTH else line[: _WIDTH - 3] + "..."
