"""Reads which item is meant: by its name, or as "the first one" or "go back"."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import numpy as np

from askless.agent.dialogue.acts import Act
from askless.agent.domain.slot import NAME
from askless.agent.language.english.tokens import stems
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.negation import is_negated
from askless.agent.language.reading.reading import Reading

_ORDINALS: Final = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
_MOST_WEIGHED: Final = 3


def read_named_items(reading: Reading, shown: list[str]) -> None:
    # Weighing a name's variants is slow, and one long turn must not hold up every other chat.
    for mark in [mark for mark in reading.marks if len(mark.names) > 1][_MOST_WEIGHED:]:
        mark.names = mark.names[:1]
    for at, mark in enumerate(reading.marks):
        following = reading.beside(at, 1)
        if mark.cue in ("first", "last") and following and following.amount == 2 and shown[1:]:
            pair = shown[:2] if mark.cue == "first" else shown[-2:]
            mark.names, following.names, following.amount = pair[:1], pair[1:], None
        elif (mark.cue in _ORDINALS or mark.cue == "previous") and not mark.entry.slots:
            pointed = _pointed_at(reading, at, shown)
            mark.names = () if pointed is None else (pointed,)
        if _is_shared(reading, at, shown):
            list_names(reading, mark)
        elif mark.names:
            mark.used = reading.named = reading.has_item = True
            only = sum(bool(other.names) for other in reading.marks) == 1
            refused = is_negated(reading, at) or (only and reading.word_before(mark) == "than")
            act = Act("inform", NAME, _likeliest(reading, mark, shown), "!=" if refused else "=")
            reading.guesses.append(Guess((act,), min(SURE, mark.chance)))


def list_names(reading: Reading, mark: Mark) -> None:
    """Ask for the items whose names hold a mark's words."""
    mark.used = True
    for name in mark.part_of:
        reading.guess("options", NAME, name)


def _is_shared(reading: Reading, at: int, shown: list[str]) -> bool:
    """Say whether words are part of several names, with nothing to tell which is meant."""
    mark = reading.marks[at]
    alone = not any(other.names or other.amount for other in reading.marks if other is not mark)
    several = len(set(mark.names)) > 1 and bool(mark.part_of) and set(shown).isdisjoint(mark.names)
    if not (several and alone) or is_negated(reading, at):
        return False
    (_, most), (_, second) = _values_held(reading, mark.names).most_common(2)
    return most == second


def _likeliest(reading: Reading, mark: Mark, shown: list[str]) -> str:
    """Choose among names by the turn's values and other words, then by which came last."""
    if len(mark.names) == 1:
        return mark.names[0]
    words, current = set(reading.words), reading.dialogue.last_offer
    fits = _values_held(reading, mark.names)
    return max(
        mark.names,
        key=lambda name: (
            fits[name],
            len(words.intersection(stems(name))),
            name == current,
            name in shown,
        ),
    )


def _values_held(reading: Reading, names: Sequence[str]) -> Counter[str]:
    """Count the turn's values that each item has, such as the size in "a Comet in L"."""
    domain, held = reading.domain, Counter(dict.fromkeys(names, 0))
    rows = np.array([domain.named(name).first for name in names])
    for at, mark in enumerate(reading.marks):
        for sense in mark.entry.senses:
            column, step = domain.columns[sense.slot], -1 if is_negated(reading, at) else 1
            for name, code in zip(names, column.codes[rows].tolist(), strict=True):
                cell = column.parts[code] if column.parts else (column.levels[code],)
                held[name] += step * any(value in cell for value in sense.values)
    return held


def _pointed_at(reading: Reading, at: int, shown: list[str]) -> str | None:
    """Return the name meant by "the first one" or "go back"."""
    mark, following = reading.marks[at], reading.beside(at, 1)
    points = (
        following is None
        or following.text == "one"
        or following.cue in ("noun", "seek", "options", "to", "can")
    )
    marked = mark.start == 0 or reading.word_before(mark) in ("the", "that") or " " in mark.text
    last = reading.dialogue.last_acts
    if not (points and marked):
        return None
    if last[0].intent == "select" and mark.cue in ("first", "second", "last"):
        chosen = last[0 if mark.cue == "first" else -1]
        reading.guess("inform", chosen.slot, chosen.value)
        return None
    if mark.cue != "previous":
        place = _ORDINALS[mark.cue]
        if place < len(shown) and shown:
            return shown[place]
        if reading.dialogue.accepted:
            reading.guess("options", NAME)
        return None
    if any(other.names or other.cue in _ORDINALS for other in reading.marks):
        return None
    current = reading.dialogue.last_offer if reading.row is not None else None
    earlier = shown[: shown.index(current)] if current in shown else shown
    return earlier[-1] if earlier else current
