"""Which column names the item, what an item is called, and which columns are best to search."""

import re
from collections.abc import Sequence
from typing import Final

from askless.agent.domain.inference.contents import Contents, is_detail
from askless.agent.domain.inference.headings import (
    CODE,
    DETAIL,
    FULL_PRICE,
    GROUPING,
    MONEY,
    SALE_PRICE,
    SIDE_PRICE,
    any_of,
    says,
)
from askless.agent.domain.inference.numbers import looks_numeric
from askless.agent.domain.nouns import singular_of
from askless.agent.domain.readers.table import Field
from askless.agent.domain.spelling import phrase_of

MAX_SEARCHABLE: Final = 12
"""How many columns are searched unless a domain file asks for more."""

_ROWS_A_KIND: Final = 3
_NAME: Final = any_of("name title nom nombre nome naam titel titre bezeichnung")
_THING: Final = any_of("^model ^product ^item ^article ^modell")
_OF_ANOTHER: Final = any_of(
    "brand author maker manufacturer company category city file user colou?r"
)
_NOT_CHARGED: Final = any_of("rrp msrp compare_at was_price")
_VAGUE: Final = any_of(
    "name title model item id sku code full display description data export sheet table record "
    "row result detail price stock our my the new all value entry column file content "
    "number listing"
)


def naming_field(fields: Sequence[Field], nouns: Sequence[str]) -> Field:
    """Prefer a heading that says so, then short words that differ from row to row."""

    def merit(field: Field) -> float:
        cells, phrase = field.cells, phrase_of(field.heading)
        sample = [level for level in cells.levels[:200] if level]
        if not sample:
            return -9.0
        distinct = (len(cells.levels) - ("" in cells.levels)) / len(cells.codes)
        about = _NAME.sub("", phrase).strip()
        score = 2 * distinct
        if _NAME.search(phrase) and not _OF_ANOTHER.search(about):
            score += 3 if not about else 2.5 if about in nouns or _THING.search(about) else 1
        elif _THING.fullmatch(phrase) or singular_of(phrase) in nouns:
            score += 2
        score -= 1.0 * says(field.heading, CODE) + 0.9 * is_detail(field)
        score -= 0.9 * says(field.heading, GROUPING) * (singular_of(phrase) not in nouns)
        score += 0.6 * (phrase == "address")  # A house to let has no other name.
        score -= 1.5 * looks_numeric(field)
        score -= 0.8 * (sum(map(len, sample)) > 60 * len(sample))
        return score - 0.3 * all(re.search(r"\d", cell) for cell in sample)

    return max(fields, key=merit)


def names_kinds(naming: Field) -> bool:
    """Say whether names recur so much that each is a kind of item, as a car's model is."""
    return 1 < len(naming.cells.levels) <= len(naming.cells.codes) / _ROWS_A_KIND


def kind_label(label: str, noun: str) -> str:
    """Return what to call such a kind, given the label of the naming column."""
    return "model" if says(label, any_of("model")) else "type" if label == noun else "product"


def nouns_in(*titles: str) -> list[str]:
    """Return what a file or a sheet called `Bikes 2026` or `wine list` is a list of."""
    nouns = []
    for title in titles:
        words = [word for word in phrase_of(title).split() if word.isalpha()]
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if singular_of(word) != word or following in ("list", "catalogue", "catalog"):
                nouns.append(singular_of(word))
    return [noun for noun in nouns if not says(noun, _VAGUE)]


def noun_for(naming: Field, nouns: Sequence[str]) -> str:
    """Take it from a heading such as `Hotel name`, or from the file's title."""
    phrase = phrase_of(naming.heading)
    about = singular_of(_NAME.sub("", phrase).strip())
    telling = about.isalpha() and not says(about, _VAGUE) and not says(about, CODE)
    if telling and (about in nouns or not nouns) and not says(about, DETAIL):
        return about
    return nouns[0] if nouns else "item"


def search_merit(field: Field, contents: Contents) -> float:
    """Score how much asking about the column would help; 0 if it would not."""
    column = contents.column
    if not contents.values or len(column.levels) < 2 or says(field.heading, DETAIL):
        return 0.0
    shares = column.counts() / len(column.codes)
    merit = float(column.filled().mean() * (1 - shares @ shares))
    if contents.kind == "category":
        nameable = 1.0 if len(contents.values) <= 50 else 0.6
        return merit * (nameable + says(field.heading, GROUPING))
    if contents.kind == "number":
        return merit * (1.0 if _is_price(field.heading) else 0.45)
    return merit * 0.8


def is_for_comparison(heading: str, numeric: Sequence[str]) -> bool:
    """Say whether it is a price that nobody pays, as one of the `numeric` columns is the price."""
    reduced = says(heading, FULL_PRICE) and any(says(other, SALE_PRICE) for other in numeric)
    return reduced or (says(heading, _NOT_CHARGED) and any(map(_is_price, numeric)))


def _is_price(heading: str) -> bool:
    return says(heading, MONEY) and not says(heading, SIDE_PRICE)
