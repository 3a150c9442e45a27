"""Finds the rows that sum up the items, wherever in the row their label stands."""

import re
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.inference.headings import CODE, says
from askless.agent.domain.readers.table import Table

_WORDS: Final = ("total", "totaal", "sum", "gesamt", "average")
_TOTAL: Final = r"(grand |sub-? ?)?(total[se]?|totaal|sum|(zwischen|gesamt)?summe|gesamt)"
_PLAIN: Final = re.compile(rf"{_TOTAL}( ?:| \(.*\))?|average( ?:| \(.*\))", re.IGNORECASE)
_LABEL: Final = re.compile(rf"^({_TOTAL}|average)\b|\b({_TOTAL}|average):?$", re.IGNORECASE)
_AMOUNT: Final = re.compile(r"\d|^$")
_NAMELIKE: Final = re.compile(r"\d+|[^\W\d].*")


def totals(table: Table, items: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Say which of the rows hold only figures and a label such as `Total`, and are no items.

    A film may be `Total Recall` and a quality `average`. So any but the plainest label needs more:
    no id, and a blank where every item has a cell. So does a last row with no label at all.
    """
    found = np.zeros(len(items), dtype=np.bool_)
    suspect = _labelled(table)
    suspect[np.flatnonzero(items)[-1:]] = True
    if not len(others := np.flatnonzero(items & ~suspect)):
        return found
    always = [field for field in table.fields if field.cells.filled()[others].all()]
    worded = [field for field in always if not _AMOUNT.search(field.cells.cell(others[0]))]
    codes = [field for field in table.fields if says(field.heading, CODE)]
    for row in np.flatnonzero(items & suspect).tolist():
        cells = (field.cells.cell(row) for field in table.fields)
        if not all(_AMOUNT.search(cell) or _LABEL.search(cell) for cell in cells):
            continue
        opening, *rest = (field.cells.cell(row) for field in table.fields)
        label = next(filter(_LABEL.search, [opening, *rest]), "")
        coded = any(field.cells.cell(row) not in ("", label) for field in codes)
        sparse = any(not field.cells.cell(row) for field in (always if label else worded))
        if _PLAIN.fullmatch(label):
            found[row] = sparse or not coded
        elif not coded and (opening == label or not _NAMELIKE.fullmatch(opening)):
            found[row] = sparse or (row > others[-1] and opening.lower() == "average")
    return found


def _labelled(table: Table) -> NDArray[np.bool_]:
    labelled = np.zeros(len(table.row_numbers), dtype=np.bool_)
    for field in table.fields:
        text = "\n".join(field.cells.levels).lower()
        if any(word in text for word in _WORDS):
            labels = [len(cell) < 40 and bool(_LABEL.search(cell)) for cell in field.cells.levels]
            labelled |= np.array(labels)[field.cells.codes]
    return labelled
