"""Reads JSON and JSON Lines, with one object for each item."""

import json
from itertools import chain
from typing import Any

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.readers.choice import choose_table
from askless.agent.domain.readers.limits import check_size
from askless.agent.domain.readers.table import Table, tabulate, text_of
from askless.agent.domain.readers.text import read_text
from askless.agent.errors import InputError


def read_json(said: DomainFile) -> Table:
    """Take a list of items, an object that holds such a list, or items keyed by their names."""
    found = _parse(read_text(said))
    title = ""
    if isinstance(found, dict):
        if lists := [key for key, value in found.items() if _holds_items(value)]:
            title = choose_table(lists, said)
            found = found[title]
        elif all(isinstance(value, dict) for value in found.values()):
            found = [
                {"id" if "name" in item else "name": key} | item for key, item in found.items()
            ]
    if not isinstance(found, list):
        raise InputError('it should hold a list of objects, such as [{"name": "Comet"}].')
    table = _tabulate(found)
    table.title = title
    return table


def read_json_lines(said: DomainFile) -> Table:
    lines = read_text(said).rstrip().split("\n")
    check_size(rows=len(lines))
    return _tabulate([_parse(line.strip() or "{}", at) for at, line in enumerate(lines)])


def _parse(text: str, lines_above: int = 0) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {lines_above + error.lineno}, column {error.colno}"
        raise InputError(f"{place} is not valid JSON: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"its JSON cannot be read: {error}.") from error


def _holds_items(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _tabulate(items: list[Any]) -> Table:
    check_size(rows=len(items))
    for at, item in enumerate(items):
        if not isinstance(item, dict):
            raise InputError(f"item {at + 1} is not an object with a key for each column.")
        if not {dict, list}.isdisjoint(map(type, item.values())):
            items[at] = _flatten(item)
    headings = list(dict.fromkeys(chain.from_iterable(items)))
    return tabulate(headings, (list(map(item.get, headings)) for item in items))


def _flatten(item: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Give each nested key a column, so that a private one can be withheld by itself."""
    flat: dict[str, Any] = {}
    for key, value in item.items():
        if isinstance(value, dict):
            flat |= _flatten(value, f"{prefix}{key} ")
        elif isinstance(value, list):
            gathered: dict[str, list[str]] = {}
            for part in value:
                for heading, cell in _flatten({key: part}, prefix).items():
                    gathered.setdefault(heading, []).append(text_of(cell))
            flat |= {heading: "; ".join(cells) for heading, cells in gathered.items()}
        else:
            flat[prefix + key] = value
    return flat
