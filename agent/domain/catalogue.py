"""Builds a domain from a catalogue and from what its domain file says."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

from askless.agent.domain.domain import Domain
from askless.agent.domain.domain_file import ColumnEntry, DomainFile
from askless.agent.domain.inference import exports, roles
from askless.agent.domain.inference.categories import look_alikes
from askless.agent.domain.inference.contents import ContentReader, Contents
from askless.agent.domain.inference.headings import label_of
from askless.agent.domain.inference.names import distinct_names
from askless.agent.domain.inference.options import spread_options
from askless.agent.domain.inference.privacy import why_private
from askless.agent.domain.inference.units import split_heading
from askless.agent.domain.readers.formats import read_table
from askless.agent.domain.readers.table import Field, Table
from askless.agent.domain.slot import NAME, Slot
from askless.agent.domain.spelling import fold, listed, phrase_of, tidy, value_key
from askless.agent.errors import InputError


@dataclasses.dataclass(frozen=True)
class Reading:
    """A domain, and how it was arrived at, for its owner.

    `headings` gives each slot's column in the file, and `withheld` the reason for each column that
    is not in the domain. A domain of several catalogues has the reading of each under `parts`.
    """

    domain: Domain
    headings: Mapping[str, str]
    withheld: Mapping[str, str]
    notes: Sequence[str]
    parts: Mapping[str, "Reading"] = dataclasses.field(default_factory=dict)


def read_catalogue(said: DomainFile) -> Reading:
    table = read_table(said)
    spread_options(table)
    exports.replace_parents(table)
    entries = _entries(table, said)
    withheld = {
        field.heading: reason
        for field in table.fields
        if (reason := _why_withheld(field, table, said, entries.get(field.heading)))
    }
    public = [field for field in table.fields if field.heading not in withheld]
    entries = {heading: entry for heading, entry in entries.items() if heading not in withheld}
    entries |= {field.heading: ColumnEntry() for field in public if field.heading not in entries}
    stem = Path(said.catalogue).stem
    nouns = [said.noun] if said.noun else roles.nouns_in(stem, table.title)
    naming = _naming_field(table, entries, nouns, said)
    noun = said.noun or roles.noun_for(naming, nouns)
    exports.complete_variants(table, naming)
    exports.leave_out_unlisted(table)
    exports.complete_sale_prices(table, public)

    reader = ContentReader(table, public, said.decimal)
    shouted = all(field.heading == field.heading.upper() for field in public)
    fields, labels, contents = {NAME: naming}, {NAME: NAME}, {}
    for field in public:
        if field is not naming:
            plain = label_of(field.heading, shouted=shouted)
            held = reader.read(field, entries[field.heading], plain)
            quantity = split_heading(field.heading)[0] if held.kind == "number" else field.heading
            label = label_of(quantity, shouted=shouted)
            slot = _slot_name(label if field.heading[-1] in ")]" else field.heading, fields)
            fields[slot], contents[slot], labels[slot] = field, held, label
    searchable = _searchable(fields, contents, entries, table)

    for slot in searchable:
        if contents[slot].kind == "category" and (pairs := look_alikes(contents[slot].values)):
            table.notes.append(
                f"Kept apart in '{fields[slot].heading}', but perhaps the same: {listed(pairs, 3)}."
            )

    qualifiers = [contents[slot].column for slot in searchable if contents[slot].kind != "flag"]
    qualifiers.sort(key=lambda column: (column.parts is not None, column.numbers is not None))
    names, renamed = distinct_names(naming.cells, noun, qualifiers)
    if renamed:
        table.notes.append(
            f"Rows with a shared or reserved name, told apart in brackets: {renamed:,}."
        )
    if roles.names_kinds(naming):
        label = roles.kind_label(label_of(naming.heading, shouted=shouted), noun)
        kinds = reader.read(naming, ColumnEntry(separator=""), label)
        if kinds.kind == "category":
            slot = _slot_name(label, fields)
            fields[slot], contents[slot], labels[slot] = naming, kinds, label
            searchable.insert(0, slot)
    contents[NAME] = Contents("category", names, tuple(names.levels))

    slots = [
        _slot(slot, labels[slot], contents[slot], entries[field.heading], slot in searchable, table)
        for slot, field in fields.items()
    ]
    domain = Domain(
        name=phrase_of(said.name or stem).replace(" ", "_") or "catalogue",
        noun=noun,
        plural=said.plural,
        description=said.description,
        slots=slots,
        searchable=searchable,
        columns={slot: contents[slot].column for slot in fields},
        inferred=not said.lists_public_columns,
        wording=said.wording,
        examples=tuple(said.examples.items()),
    )
    headings = {slot: field.heading for slot, field in fields.items()}
    return Reading(domain, headings, withheld, table.notes)


def _entries(table: Table, said: DomainFile) -> dict[str, ColumnEntry]:
    """Key the domain file's columns by their headings as the catalogue spells them."""
    headings = {fold(field.heading): field.heading for field in table.fields}
    entries = {}
    for key, entry in said.columns.items():
        if heading := headings.get(fold(tidy(key))):
            entries[heading] = entry
        elif entry.role != "private" or not said.lists_public_columns:
            raise InputError(
                f"it has no column '{key}', which the domain file lists. "
                f"Its columns are {listed(headings.values(), 40)}."
            )
    return entries


def _why_withheld(
    field: Field, table: Table, said: DomainFile, entry: ColumnEntry | None
) -> str | None:
    if entry:
        return "is private in the domain file" if entry.role == "private" else None
    if said.lists_public_columns:
        return "is not listed in the domain file"
    return why_private(field, table.fields) if any(field.cells.levels) else "is empty"


def _naming_field(
    table: Table, entries: Mapping[str, ColumnEntry], nouns: Sequence[str], said: DomainFile
) -> Field:
    chosen = [heading for heading, entry in entries.items() if entry.role == "name"]
    if len(chosen) > 1:
        raise InputError(f'only one column can have role = "name", but {listed(chosen)} do.')
    free = chosen or [heading for heading, entry in entries.items() if entry.role is None]
    candidates = [field for field in table.fields if field.heading in free]
    # A file that lists a few columns must not have one of them pressed into naming the items.
    rivals = table.fields if said.lists_public_columns and not chosen else candidates
    if not candidates or (best := roles.naming_field(rivals, nouns)).heading not in free:
        raise InputError(
            'no public column names the items. Give one role = "name" in a domain file.'
        )
    return best


def _slot_name(heading: str, taken: Mapping[str, Field]) -> str:
    name = base = phrase_of(heading).replace(" ", "_") or "column"
    number = 1
    while name in taken:
        number += 1
        name = f"{base}_{number}"
    return name


def _searchable(
    fields: Mapping[str, Field],
    contents: Mapping[str, Contents],
    entries: Mapping[str, ColumnEntry],
    table: Table,
) -> list[str]:
    """Take those that the domain file asks for, in its order, then the best of the rest."""
    slots = {fields[slot].heading: slot for slot in contents}
    asked = [slots[heading] for heading, entry in entries.items() if entry.role == "search"]
    if unfit := [fields[slot].heading for slot in asked if not contents[slot].values]:
        raise InputError(
            f"the column '{unfit[0]}' has no values to search by: it is empty, or not of its kind."
        )
    numeric = [heading for heading, slot in slots.items() if contents[slot].kind == "number"]
    merits = {
        slot: roles.search_merit(fields[slot], contents[slot])
        for heading, slot in slots.items()
        if entries[heading].role is None and not roles.is_for_comparison(heading, numeric)
    }
    ranked = sorted(filter(merits.get, merits), key=lambda slot: (-round(merits[slot], 9), slot))
    room = max(0, roles.MAX_SEARCHABLE - len(asked))
    if spare := [fields[slot].heading for slot in ranked[room:]]:
        table.notes.append(f"A domain file can also make these searchable: {listed(spare)}.")
    if not asked and not ranked:
        raise InputError(
            "no column can be searched. Add one whose values differ between items, such as a type "
            'or a price, or give one role = "search" in a domain file.'
        )
    return asked + ranked[:room]


def _slot(
    name: str, label: str, contents: Contents, entry: ColumnEntry, searched: bool, table: Table
) -> Slot:
    spellings = {value_key(value): value for value in contents.values} if entry.values else {}
    # Stock comes and goes, so synonyms of a value that is gone must not stop the server.
    if gone := [value for value in entry.values if value_key(tidy(value)) not in spellings]:
        table.notes.append(f"No item has the {label} {listed(gone)}, so its synonyms are unused.")
    informable = searched or name == NAME
    return Slot(
        name=name,
        label=entry.label or label,
        kind="text" if contents.kind == "category" and not informable else contents.kind,
        values=contents.values if informable else (),
        unit=contents.unit,
        synonyms=entry.synonyms,
        value_synonyms={
            spellings[value_key(tidy(value))]: synonyms
            for value, synonyms in entry.values.items()
            if value not in gone
        },
        wording=entry.wording,
    )
