"""Turns a web shop's pairs of columns, such as `Option1 Name` and `Option1 Value`, into columns."""

import re
from typing import Final

import numpy as np

from askless.agent.domain.column import Column
from askless.agent.domain.readers.limits import check_size
from askless.agent.domain.readers.table import Field, Table
from askless.agent.domain.spelling import fold, listed

_NAME: Final = re.compile(r"((?:option|attribute) ?\d+) name")
_NO_OPTION: Final = "Default Title"
"""What Shopify writes for a product that has no variants."""


def spread_options(table: Table) -> None:
    """Give each option, such as size, one column, whichever pair a product keeps it in."""
    fields = {fold(field.heading): field for field in table.fields}
    made: dict[str, Field] = {}
    used = []
    for heading, names in fields.items():
        pair = _NAME.fullmatch(heading)
        values = pair and (fields.get(f"{pair[1]} value") or fields.get(f"{pair[1]} value(s)"))
        if not values:
            continue
        used += [names.heading, values.heading]
        given = values.cells.respelled("" if v == _NO_OPTION else v for v in values.cells.levels)
        # An option is named only in its product's first row.
        rows = np.arange(len(given.codes))
        codes = names.cells.codes[np.maximum.accumulate(rows * names.cells.filled())]
        codes[~given.filled()] = -1
        for code in np.unique(codes[codes >= 0]).tolist():
            name = names.cells.levels[code] or values.heading
            name += " option" * (fold(name) in fields)
            field = made.setdefault(fold(name), Field(name, Column([""], np.zeros_like(codes))))
            width = len(table.fields) + len(made)
            check_size(columns=width, cells=width * len(rows))
            field.cells = field.cells.replaced(codes == code, given)
            field.hidden |= names.hidden or values.hidden
    table.fields = [*(field for field in table.fields if field.heading not in used), *made.values()]
    if made:
        headings = listed(field.heading for field in made.values())
        table.notes.append(f"Options that are read as columns of their own: {headings}.")
