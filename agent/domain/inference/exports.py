"""Reads rows as tills and web shops mean them: variants, drafts and reduced prices."""

import re
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.column import Column
from askless.agent.domain.inference.categories import looks_like_flags, read_flags
from askless.agent.domain.inference.headings import CODE, DETAIL, FULL_PRICE, SALE_PRICE, says
from askless.agent.domain.readers.sections import is_off_sale
from askless.agent.domain.readers.table import Field, Table
from askless.agent.domain.spelling import fold, listed, phrase_of
from askless.agent.errors import InputError

_STATUS: Final = re.compile(r"((product|item|post|listing) )?(status|visibility( in \w+)?)")
_UNLISTED: Final = ("draft", "archived", "hidden", "inactive", "disabled", "deleted", "trash")
_SHOWN_IF: Final = re.compile(r"(is )?(published|enabled|visible)|is active")
_WOO_TYPE: Final = re.compile(r"(simple|variable|variation|grouped|external)\b")
_NO_PRICE: Final = re.compile(r"[\W0]*")
_HIDDEN_IF: Final = re.compile(r"(is )?(archived|discontinued|deleted|hidden)")


def complete_variants(table: Table, naming: Field) -> None:
    """Give the rows under a product what is written only in its first row, such as its name.

    A name may also just be missing. So rows count as variants only if they all lack something else
    that products have, or if they are many.
    """
    named = naming.cells.filled()
    rows = np.arange(len(named))
    heads = np.maximum.accumulate(np.where(named, rows, -1))
    variants = ~named & (heads >= 0)
    if not variants.any():
        return
    products = np.unique(heads[variants])
    filled = [(field, field.cells.filled()) for field in table.fields]
    shared = [f for f, has in filled if not has[variants].any() and has[products].mean() > 0.5]
    if len(shared) == 1 and variants.sum() < max(2, len(rows) / 10):
        return
    for field in shared:
        codes = field.cells.codes[np.where(variants, heads, rows)]
        field.cells = Column.using(field.cells.levels, codes)
    bare = variants.copy()
    for field, has in filled:
        if not says(field.heading, CODE) and not says(field.heading, DETAIL):
            bare &= ~has
    for these, what in (
        (variants & ~bare, "Read as variants of the item above, as they have no name"),
        (bare, "Left out, as they only add a picture, code or the like to the item above"),
    ):
        if these.any():
            table.notes.append(f"{what}: row {listed(table.row_numbers[these])}.")
    table.keep(~bare)


def replace_parents(table: Table) -> None:
    """Put WooCommerce's variations, filled in from their product's row, in place of that row."""
    fields = {fold(field.heading): field for field in table.fields}
    kinds, parents = fields.get("type"), fields.get("parent")
    if not (kinds and parents and all(map(_WOO_TYPE.match, kinds.cells.levels))):
        return
    rows = np.arange(len(table.row_numbers))
    places = {
        prefix + field.cells.cell(row): row
        for heading, prefix in (("id", "id:"), ("sku", ""))
        if (field := fields.get(heading))
        for row in np.flatnonzero(field.cells.filled()).tolist()
    }
    heads = np.array([places.get(level, -1) for level in parents.cells.levels])[parents.cells.codes]
    heads = np.where(heads < 0, rows, heads)
    table.fields = [field for field in table.fields if field is not kinds and field is not parents]
    for field in table.fields:
        inherited = ~field.cells.filled() | _unlisted(field)[heads]
        codes = field.cells.codes[np.where(inherited, heads, rows)]
        field.cells = Column.using(field.cells.levels, codes)
    if (replaced := np.isin(rows, heads[heads != rows])).any():
        numbers = listed(table.row_numbers[replaced])
        table.notes.append(
            f"Offered as their variations, which name them as parent: row {numbers}."
        )
    table.keep(~replaced)


def leave_out_unlisted(table: Table) -> None:
    """Leave out the rows that a column marks as drafts, archived or discontinued."""
    for field in table.fields:
        if (gone := _unlisted(field)).any():
            if gone.all():
                raise InputError(
                    f"its column '{field.heading}' marks every item as not on sale. "
                    "To offer them, reword that heading."
                )
            table.notes.append(
                f"Left out as not on sale, by the column '{field.heading}': "
                f"row {listed(table.row_numbers[gone])}."
            )
            table.keep(~gone)


def complete_sale_prices(table: Table, public: Sequence[Field]) -> None:
    """An item with no sale price, or one of zero, sells at its full price."""
    sale, full = (
        next((field for field in public if says(field.heading, kind)), None)
        for kind in (SALE_PRICE, FULL_PRICE)
    )
    if not sale or not full:
        return
    reduced = np.array([not _NO_PRICE.fullmatch(level) for level in sale.cells.levels])
    if not (reduced := reduced[sale.cells.codes]).all():
        sale.cells = sale.cells.replaced(~reduced, full.cells)
        sale.decimal, sale.unit = sale.decimal or full.decimal, sale.unit or full.unit
        table.notes.append(f"Where '{sale.heading}' is blank, it is taken from '{full.heading}'.")


def _unlisted(field: Field) -> NDArray[np.bool_]:
    phrase, cells = phrase_of(field.heading), field.cells
    if _STATUS.fullmatch(phrase):
        marks = [fold(level) in _UNLISTED or is_off_sale(level) for level in cells.levels]
        return np.array(marks)[cells.codes]
    if _SHOWN_IF.fullmatch(phrase):
        # WooCommerce writes a draft as -1.
        cells = cells.respelled("0" if level in ("-1", "-1.0") else level for level in cells.levels)
        answer = "no"
    else:
        answer = "yes" if _HIDDEN_IF.fullmatch(phrase) else ""
    if answer and looks_like_flags(cells):
        return read_flags(cells).where(answer)
    return np.zeros(len(cells.codes), dtype=np.bool_)
