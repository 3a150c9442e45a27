"""Decides what kind of thing a column holds, and reads it as that."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Final

from askless.agent.domain.column import Column
from askless.agent.domain.domain_file import ColumnEntry
from askless.agent.domain.inference import categories, numbers
from askless.agent.domain.inference.headings import CODE, DETAIL, says
from askless.agent.domain.readers.table import Field, Table
from askless.agent.domain.slot import Kind
from askless.agent.domain.spelling import tidy
from askless.agent.errors import InputError

_MAX_VALUES: Final = 5000
_SAMPLE: Final = 200
_NOT_A_CATEGORY: Final = re.compile(
    r"https?:|www\.|\w@\w|^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|^\d\d? \w{3,9} \d{4}|\d:\d\d|\d ?[ap]m\b"
    r"|^\d\d/\d{4}$|^[+(]?\d[\d ()-]{7,}$"
)
_HTML: Final = re.compile(r"<(p|div|ul|h\d|span|meta)\b")
_BREAK: Final = re.compile(r"</(p|div|li|h\d|td)>|<br ?/?>")
_TAG: Final = re.compile(r"</?[a-z][^<>]*>")


@dataclass(frozen=True)
class Contents:
    """`values` are what a user could ask for, were the column searchable."""

    kind: Kind
    column: Column
    values: tuple[str, ...] = ()
    unit: str = ""


class ContentReader:
    """Reads the public columns of one table. They settle each other's decimal marks."""

    def __init__(self, table: Table, public: list[Field], decimal: str | None) -> None:
        self._table = table
        self._public = public
        self._decimal = decimal

    def read(self, field: Field, entry: ColumnEntry, label: str) -> Contents:
        field = numbers.as_scores(field) if entry.kind in (None, "number") else field
        cells = field.cells
        kind = entry.kind or _kind_of(field, entry)
        if kind == "flag":
            if (odd := categories.not_yes_or_no(cells)) is not None:
                raise InputError(f"{self._table.place(field, odd)}: '{odd}' is not yes or no.")
            return Contents(kind, categories.read_flags(cells), ("yes", "no"))
        if kind == "number":
            column, unit = numbers.read_numbers(
                self._table, field, entry.unit, lambda money: self._decimal_of(field, money)
            )
            return Contents(kind, column, column.amounts(), unit)
        if kind == "category":
            separators = entry.separator
            if separators is None:
                separators = categories.find_separators(cells)
            wanted = bool(entry.kind or entry.role == "search")
            if wanted or separators or len(cells.levels) <= 2 * _MAX_VALUES:
                column, values = categories.read_categories(cells, separators, label)
                if wanted or _recur(column, values):
                    return Contents(kind, column, values)
        return Contents("text", _without_markup(cells))

    def _decimal_of(self, field: Field, money: bool) -> str | None:
        """Ask the owner, the file's own types, the column, the kind of amount, then the rest."""
        if certain := field.decimal or self._decimal:
            return certain
        if len(own := numbers.decimal_marks(field)) == 1:
            return own.pop()
        # Beside 950, a price of 1.299 is not one with three decimals.
        if money and numbers.has_whole_amounts(field):
            return ""
        if marks := own or self._marks:
            return next(iter(marks)) if len(marks) == 1 else None
        if money:
            return None if "." in "".join(field.cells.levels) else "."
        return self._table.decimal

    @cached_property
    def _marks(self) -> set[str]:
        numeric = filter(numbers.looks_numeric, self._public)
        return {mark for field in numeric for mark in numbers.decimal_marks(field)}


def _kind_of(field: Field, entry: ColumnEntry) -> Kind:
    if entry.separator:
        return "category"
    if categories.looks_like_flags(field.cells):
        return "flag"
    code = says(field.heading, CODE)
    if entry.unit or (not code and numbers.looks_numeric(field)):
        return "number"
    if entry.role == "search":
        return "category"
    return "text" if code or is_detail(field) else "category"


def is_detail(field: Field) -> bool:
    """Say whether the column holds such things as addresses, links, dates or phone numbers."""
    sample = field.cells.levels[:_SAMPLE]
    formatted = sum(bool(_NOT_A_CATEGORY.search(cell)) for cell in sample) > len(sample) / 3
    return formatted or says(field.heading, DETAIL)


def _without_markup(cells: Column) -> Column:
    """Web shops keep descriptions as HTML."""
    if not any(map(_HTML.match, cells.levels[:_SAMPLE])):
        return cells
    texts = (_TAG.sub("", _BREAK.sub(" ", level)) for level in cells.levels)
    return cells.respelled(tidy(unescape(text)) for text in texts)


def _recur(column: Column, values: tuple[str, ...]) -> bool:
    """Say whether the values are short and shared by items, or few enough to choose from."""
    short = sum(len(value.split()) for value in values) <= 3.5 * len(values)
    rows = int(column.filled().sum())
    most = max(8, rows * (0.75 if column.parts is None else 2))
    return short and 0 < len(values) <= min(most, _MAX_VALUES)
