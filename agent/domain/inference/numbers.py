"""Reads a column of amounts, however they were typed, and shows them in one way."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import compress
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.column import Column
from askless.agent.domain.inference import units
from askless.agent.domain.inference.headings import DETAIL, MONEY, YEAR, says
from askless.agent.domain.nouns import singular_of
from askless.agent.domain.readers.table import Field, Table
from askless.agent.domain.spelling import listed
from askless.agent.errors import InputError

_CURRENCY: Final = rf"[A-Z]{{0,2}}[{units.SYMBOLS}]|{units.CODES}"
_AMOUNT: Final = re.compile(
    rf"([-−+]?)(?:({_CURRENCY}) ?(-?))?"
    r"(\d(?:[\d.,']|(?<=\d) (?=\d{3}))*(?<=\d)(?:[eE][-+]?\d\d?)?|\.\d+)(?:[.,]-)?"
    r" ?((?!st$|nd$|rd$|th$|[ap]m$)(?:per |sq |/ ?)?[^\s\d.,:;|()+\-–/][^\s\d,;|]{0,11}"
    r"|(?i:(?:(?:inc|ex)\w*\.? |plus |\+ ?)(?:VAT|GST|tax))|)"
)
_WRITTEN_WITH: Final = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{group} ']\d{{2,3}})*[{group} ']\d{{3}})"
        rf"([{mark}]\d+)?([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_MULTIPLES: Final = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6}
_NINES: Final = bytes.maketrans(b"123456789", b"999999999")
_SAMPLE: Final = 200
_COUNTED: Final = re.compile(" [a-z]{3,}s")
_SCORE: Final = re.compile(
    r"(\d+(?:[.,]\d+)?) ?(?:(?:/|out of) ?(5|10|20|100)(?: stars)?|\+)", re.IGNORECASE
)


@dataclass(frozen=True)
class _Form:
    """How an amount is written. `marks` are the decimal marks under which its digits are valid."""

    digits: slice
    marks: str
    unit: str
    tail: str
    factor: float
    whole: bool


def _form_of(text: str) -> _Form | None:
    if not (found := _AMOUNT.fullmatch(text)) or len(found[4]) > 24:
        return None
    sign, currency, late_sign, digits, tail = found.groups("")
    marks = "".join(mark for mark, valid in _WRITTEN_WITH.items() if valid.fullmatch(digits))
    if currency in ("£", "$") and marks == ".," and "," in digits:
        marks = "."
    factor = -1.0 if sign in ("-", "−") or late_sign else 1.0
    if currency and tail in _MULTIPLES:
        factor, tail = factor * _MULTIPLES[tail], ""
    unit, tail = (currency, tail) if currency else (tail, "")
    whole = "." not in digits and "," not in digits
    form = _Form(slice(*found.span(4)), marks, units.spell(unit), tail, factor, whole)
    return form if marks else None


def _forms_of(levels: Iterable[str]) -> list[_Form | None]:
    """Parse each pattern of digits once: a long column of prices has only a few."""
    text = "\n".join(levels).replace("m2", "m²").replace("m3", "m³")
    lines = text.encode().translate(_NINES).decode().split("\n")
    forms = {pattern: _form_of(pattern) for pattern in set(lines)}
    return list(map(forms.__getitem__, lines))


def as_scores(field: Field) -> Field:
    """Return cells such as 4.5/5 or 8+ as plain amounts, in the unit "out of 5" or "+"."""
    scores = []
    for level in field.cells.levels:
        scores.append(found := _SCORE.fullmatch(level))
        if level and not found:
            return field
    tops = {found[2] for found in scores if found}
    if len(tops) != 1 or says(field.heading, DETAIL):
        return field
    cells = field.cells.respelled(found[1] if found else "" for found in scores)
    return replace(field, cells=cells, unit=f"out of {top}" if (top := tops.pop()) else "+")


def looks_numeric(field: Field) -> bool:
    """Say whether most cells are amounts of one kind of thing, and not codes."""
    cells = field.cells
    rows = cells.codes[cells.filled()]
    sample = [cells.levels[code] for code in rows[:: 1 + len(rows) // _SAMPLE].tolist()]
    if not sample or any(re.match(r"0\d|\+\d\d.*\d{4}|\d{12}", cell) for cell in sample):
        return False
    forms = [form for form in _forms_of(sample) if form]
    priced = says(field.heading, MONEY)
    if found := [form.unit for form in forms if form.unit]:
        usual = Counter(found).most_common(1)[0][0]
        priced |= units.is_currency(usual)
        if not priced and any(units.ratio(unit, usual) is None for unit in found):
            return False
    return len(forms) >= len(sample) * (0.5 if priced else 0.75)


def decimal_marks(field: Field) -> set[str]:
    """Return the decimal marks that the column's cells prove to be in use."""
    forms = _forms_of(field.cells.levels[: 10 * _SAMPLE])
    return {form.marks for form in forms if form and len(form.marks) == 1}


def has_whole_amounts(field: Field) -> bool:
    return any(form and form.whole for form in _forms_of(field.cells.levels[: 10 * _SAMPLE]))


def read_numbers(
    table: Table, field: Field, unit: str | None, decimal: Callable[[bool], str | None]
) -> tuple[Column, str]:
    """Return the column with ascending levels, and its unit. Other text is kept, with no amount.

    `decimal` settles cells such as 1.299. It is told whether they are money, and gives the decimal
    mark, an empty string if either mark groups thousands, or None if nothing tells.
    """
    levels = field.cells.levels
    forms = _forms_of(levels)
    counts = field.cells.counts().tolist()
    used: Counter[str] = Counter()
    for form, rows in zip(forms, counts, strict=True):
        if form and form.unit:
            used[form.unit] += rows
    if unit is None:
        unit = max(used, key=lambda each: (units.is_currency(each), used[each]), default="")
        unit = unit or units.spell(field.unit) or units.split_heading(field.heading)[1]
    money = units.is_currency(unit) or says(field.heading, MONEY)
    mark = decimal(money)
    grouping = "" if says(field.heading, YEAR) else ","
    readers: dict[int, Callable[[str], tuple[float, str]]] = {}
    amounts, shown = [], []
    for level, form in zip(levels, forms, strict=True):
        if form is None:
            amount, text = 0.0 if money and level.casefold() == "free" else np.nan, level
        else:
            if id(form) not in readers:
                try:
                    readers[id(form)] = _reader(form, level, unit, mark, money, grouping)
                except InputError as error:
                    raise InputError(f"{table.place(field, level)}: '{level}' {error}") from None
            amount, text = readers[id(form)](level)
        amounts.append(amount)
        shown.append(text)
    numbers = np.array(amounts)
    if odd := list(filter(None, compress(levels, np.isnan(numbers)))):
        table.notes.append(
            f"Shown as written but never in a range, as they are not amounts: {listed(odd, 3)} "
            f"(first in {table.place(field, odd[0])})."
        )
    terms = [form.tail if form else "" for form in forms]
    return _ascending(field.cells, numbers, shown, terms), unit


def _reader(
    form: _Form, example: str, unit: str, mark: str | None, money: bool, grouping: str
) -> Callable[[str], tuple[float, str]]:
    """Return the function that gives the amount and the display of cells of this form."""
    if len(form.marks) == 1 or form.whole:
        mark = form.marks[0]
    elif mark is None:
        raise InputError(
            "could be a decimal or have a thousands separator. "
            'Set decimal = "." or "," in a domain file (`askless domain init --decimal`).'
        )
    scale = units.ratio(form.unit, unit) if form.unit else 1.0
    if scale is None:
        raise InputError(f"is not in {unit or 'the unit'} as the rest are. Use one unit a column.")
    groups = set(example[form.digits]) & set(".,' ") - {mark}
    before, after = units.frame(form.unit or unit)
    after += " " * (form.tail[:1].isalpha() or form.tail[:1] == "+") + form.tail
    after_one = (
        singular_of(after) if _COUNTED.fullmatch(after) else after.replace("people", "person")
    )
    before = "-" * (form.factor < 0) + before

    def read(cell: str) -> tuple[float, str]:
        digits = cell[form.digits]
        for group in groups:
            digits = digits.replace(group, "")
        size = float(digits.replace(",", ".")) * abs(form.factor)
        text = f"{size:{grouping}.12g}"
        if money and text[-2:-1] == ".":
            text += "0"
        return (size if form.factor > 0 else -size) * scale, before + text + (
            after_one if size == 1 else after
        )

    return read


def _ascending(
    cells: Column, amounts: NDArray[np.float64], shown: list[str], terms: list[str]
) -> Column:
    """Merge levels of equal amount and terms, such as `each`, under the first one's display."""
    amounts = amounts.round(9)
    order = np.argsort(amounts, kind="stable")
    first: dict[object, int] = {}
    places = np.empty(len(order), dtype=np.int32)
    levels: list[str] = []
    kept = []
    for code, amount in zip(order.tolist(), amounts[order].tolist(), strict=True):
        key = (amount, terms[code]) if amount == amount else shown[code]
        place = first.setdefault(key, len(first))
        if place == len(levels):
            levels.append(shown[code])
            kept.append(amount)
        places[code] = place
    return Column(tuple(levels), places[cells.codes], numbers=np.array(kept, dtype=np.float64))
