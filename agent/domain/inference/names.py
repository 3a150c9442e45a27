"""Gives every row a name of its own."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from askless.agent.dialogue.acts import NO_NAME
from askless.agent.domain.column import Column
from askless.agent.domain.spelling import fold
from askless.agent.domain.wish import DONTCARE

_MAX_QUALIFIERS: Final = 2


def distinct_names(cells: Column, noun: str, qualifiers: Sequence[Column]) -> tuple[Column, int]:
    """Return the names, and how many had to change.

    Rows that share a name get what sets them apart in brackets, from the first qualifiers that do:
    `Comet (red)`. If that is not enough they are numbered: `Comet (red, no. 2)`.
    """
    reserved = (NO_NAME, DONTCARE)
    levels = [level or f"unnamed {noun}" for level in cells.levels]
    keys = Column.of(map(fold, levels))
    names = [levels[code] for code in cells.codes.tolist()]
    groups = keys.codes[cells.codes].astype(np.int64)
    extras: dict[int, list[str]] = {}
    for key in set(reserved).intersection(keys.levels):
        for row in np.flatnonzero(groups == keys.levels.index(key)).tolist():
            extras[row] = [noun]
    added = np.zeros(len(names), dtype=np.intp)
    for column in qualifiers:
        rows = np.flatnonzero((np.bincount(groups)[groups] > 1) & (added < _MAX_QUALIFIERS))
        pairs = groups[rows] * len(column.levels) + column.codes[rows]
        distinct, parts = np.unique(pairs, return_inverse=True)
        splits = np.bincount(distinct // len(column.levels))[groups[rows]] > 1
        rows = rows[splits]
        groups[rows] = groups.max() + 1 + parts[splits]
        added[rows] += 1
        for row in rows.tolist():
            if cell := column.cell(row):
                extras.setdefault(row, []).append(cell)
    changed = sorted({*extras, *np.flatnonzero(np.bincount(groups)[groups] > 1).tolist()})
    taken = set(keys.levels) if changed else set()
    last_number: dict[str, int] = {}
    for row in changed:
        base, extra = names[row], extras.get(row, [])
        name = f"{base} ({', '.join(extra)})" if extra else base
        key = fold(name)
        # The first of several rows with no qualifier keeps the name that is taken for them.
        if extra or key in last_number:
            while fold(name) in taken:
                last_number[key] = last_number.get(key, 1) + 1
                name = f"{base} ({', '.join([*extra, f'no. {last_number[key]}'])})"
        last_number.setdefault(key, 1)
        taken.add(fold(name))
        names[row] = name
    return Column(tuple(names), np.arange(len(names), dtype=np.int32)), len(changed)
