"""Reads columns of yes and no, and columns of words with one or several in a cell."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Final

from rapidfuzz.distance import OSA

from askless.agent.domain.column import Column
from askless.agent.domain.spelling import fold, value_key
from askless.agent.domain.wish import DONTCARE

_TICKS: Final = frozenset(["x", "✓", "✔", "✔️", "✅", "☑"])
_YES: Final = "yes y true t 1 1.0 ja oui sí si wahr vrai"
_NO: Final = "no n false f 0 0.0 nein non falsch faux ✗ ✘ ❌"
_ANSWERS: Final = {
    **dict.fromkeys([*_TICKS, *_YES.split()], "yes"),
    **dict.fromkeys(_NO.split(), "no"),
    **dict.fromkeys(["", "unknown", "not known", "tbc", "tbd", "unsure"], ""),
}
_MAX_WORDS: Final = 4
_SAMPLE: Final = 2000
_MOST_COMPARED: Final = 100


def not_yes_or_no(cells: Column) -> str | None:
    """Return the first cell that is neither."""
    return next((level for level in cells.levels if fold(level) not in _ANSWERS), None)


def looks_like_flags(cells: Column) -> bool:
    if not_yes_or_no(cells) is not None:
        return False
    found = {key for key in map(fold, cells.levels) if _ANSWERS[key]}
    return len(found) > 1 or bool(found - set("01tfn"))


def read_flags(cells: Column) -> Column:
    """A blank is unknown, except in a column of nothing but ticks, where it is a no."""
    keys = [fold(level) for level in cells.levels]
    blank = "no" if set(keys) - {""} <= _TICKS else ""
    return cells.respelled(_ANSWERS[key] or blank for key in keys)


def find_separators(cells: Column) -> str:
    """Return the characters that part the values of a cell, if cells hold several.

    Commas and slashes also occur inside values, so they count only if what they part recurs.
    """
    levels = {fold(level) for level in cells.levels[:_SAMPLE]}
    found = ""
    for separator in ";|,/":
        if not any(separator in level for level in levels):
            continue
        split = [_split(level, found + separator) for level in levels]
        cells_with = Counter(part for parts in split for part in set(parts))
        parted = {part for parts in split if len(parts) > 1 for part in parts}
        short = all(len(part.split()) <= _MAX_WORDS for part in parted)
        recurring = sum(cells_with[part] > 1 for part in parted) >= 0.4 * len(parted)
        recurring |= len(parted & levels) >= 0.25 * len(parted)
        fractions = separator == "/" and any(re.search(r"\d/\d|//", level) for level in levels)
        # In `Austen, Jane` or `Leeds, UK` the two places mean different things.
        pairs = {len(parts) for parts in split if parts} == {2}
        fixed = pairs and len({pair for parts in split for pair in enumerate(parts)}) == len(parted)
        if short and not fractions and (separator in ";|" or (recurring and not fixed)):
            found += separator
    return found


def read_categories(cells: Column, separators: str, label: str) -> tuple[Column, tuple[str, ...]]:
    """Return the column with each value in its commonest spelling, and the values in order."""
    split = [_split(level, separators) for level in cells.levels]
    uses: Counter[str] = Counter()
    for parts, rows in zip(split, cells.counts().tolist(), strict=True):
        for part in parts:
            uses[part] += rows
    usual: dict[str, str] = {}
    for part in sorted(uses, key=lambda part: (-uses[part], part.isupper(), len(part))):
        usual.setdefault(value_key(part), part)
    if DONTCARE in usual:
        usual[DONTCARE] += f" ({label})"
    held = [tuple(dict.fromkeys(usual[value_key(part)] for part in parts)) for parts in split]
    shown = [", ".join(parts) for parts in held]
    column = cells.respelled(shown)
    if separators:
        parts_of = dict(zip(shown, held, strict=True))
        column = Column(column.levels, column.codes, [parts_of[level] for level in column.levels])
    return column, tuple(sorted(usual.values(), key=_natural))


def look_alikes(values: Sequence[str]) -> list[str]:
    """Return the pairs of words that differ by one letter, not the first: perhaps a slip."""
    words = [value for value in values if len(value) > 3 and not re.search(r"\d|\b\w\b", value)]
    return [
        f"{one} and {other}"
        for one, other in combinations(words if len(words) <= _MOST_COMPARED else (), 2)
        if fold(one)[0] == fold(other)[0] and OSA.distance(fold(one), fold(other)) == 1
    ]


def _split(cell: str, separators: str) -> Sequence[str]:
    parts = re.split(f"[{re.escape(separators)}]", cell) if separators else [cell]
    return [part for part in map(str.strip, parts) if part]


def _natural(value: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), value.casefold())
