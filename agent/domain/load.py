"""Turns what the user gave as `--domain` into a domain."""

import csv
import tomllib
from pathlib import Path
from typing import Final

from askless.agent.domain.column import Column
from askless.agent.domain.domain import Domain
from askless.agent.domain.pydial import read_pydial
from askless.agent.domain.slot import Slot

BUILT_IN: Final = ("restaurants",)


def load_domain(source: str) -> Domain:
    if source not in BUILT_IN:
        return read_pydial(Path(source))
    folder = Path(__file__).with_name("builtin")
    filed = tomllib.loads((folder / f"{source}.toml").read_text(encoding="utf-8"))
    with (folder / filed["catalogue"]).open(encoding="utf-8", newline="") as opened:
        rows = list(csv.DictReader(opened))
    slots, columns, searchable = [], {}, []
    for header, entry in filed["columns"].items():
        name = header.replace(" ", "_")
        column = columns[name] = Column.of(row[header] for row in rows)
        flag = set(column.levels) == {"yes", "no"}
        answers = entry["role"] == "answer"
        slots.append(
            Slot(
                name=name,
                label=entry.get("label", header),
                kind="flag" if flag else "text" if answers else "category",
                values=() if answers else tuple(sorted(column.levels, key=str.casefold)),
                synonyms=tuple(entry.get("synonyms", ())),
                value_synonyms={key: tuple(to) for key, to in entry.get("values", {}).items()},
            )
        )
        if entry["role"] == "search":
            searchable.append(name)
    return Domain(
        name=source,
        noun=filed["noun"],
        description=filed["description"],
        slots=slots,
        searchable=searchable,
        columns=columns,
    )
