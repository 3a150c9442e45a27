"""Owns up to the words of a wish that no rule has explained: "bluetooth and ANC", "the best"."""

import re
from typing import Final

from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.reading import UNMET, Reading
from askless.agent.language.rules.unmet_wishes import could_be_a_value

_MOST_NAMED: Final = 3
_TIMES_OF_DAY: Final = ("morning", "evening", "weekend")
"""Idle words, except in a catalogue of things that happen at set times."""


def read_leftovers(reading: Reading) -> None:
    wishes = any(
        guess.acts[0].intent == "inform" and guess.acts[0].slot for guess in reading.guesses
    )
    runs = []
    for at, mark in enumerate(reading.marks):
        if mark.used or reading.about_item(at):
            continue
        degree, before = mark.entry.degree, reading.beside(at, -1)
        if degree and degree.grade == "superlative" and not (mark.cue or reading.guesses):
            runs += [[mark]] if not any(other.unknown() for other in reading.marks) else []
        elif wishes and mark.unknown() and _is_pastime(reading, mark):
            runs.append([mark])
        elif wishes and could_be_a_value(mark) and not _is_idle_verb(reading, mark):
            if before and before.entry.degree and not before.used and before.end == mark.start:
                runs += [] if before.entry.filler else [[before, mark]]
            elif _stands_among_wishes(reading, at):
                runs.append([mark])
    for run in runs[:_MOST_NAMED]:
        reading.leave_out(run)
    if wishes and reading.lexicon.time and not reading.lexicon.time.endswith("hours"):
        for at, word in enumerate(reading.words):
            if word in _TIMES_OF_DAY and not any(m.start <= at < m.end for m in reading.marks):
                reading.guess("inform", None, word, UNMET)


def _is_idle_verb(reading: Reading, mark: Mark) -> bool:
    """Say whether a word is a form of one that names nothing, as "selling" is of "sell"."""
    base = re.sub("(ing|ed)$", "", reading.words[mark.start])
    return any(map(reading.lexicon.find, (base, base + "e")))


def _is_pastime(reading: Reading, mark: Mark) -> bool:
    return mark.text.endswith("ing") and reading.word_before(mark) in ("go", "for")


def _stands_among_wishes(reading: Reading, at: int) -> bool:
    """Say whether a word is listed with wishes, or comes before one as an adjective would."""
    marks, mark = reading.marks, reading.marks[at]
    before, after = reading.beside(at, -1), reading.beside(at, 1)
    touches = after is not None and after.start == mark.end
    if before is None and after is None:
        listed = (
            at > 0 and marks[at - 1].end == mark.start and marks[at - 1].sentence == mark.sentence
        )
        return listed and any(map(_is_wish, marks[at - 1 : at + 2]))
    if before and before.cue in ("and", "or") and before.end >= mark.start - 1 and after is None:
        return at > 1 and _is_wish(marks[at - 2])
    if after and touches and after.cue in ("and", "or"):
        other = reading.beside(at + 1, 1)
        return other is not None and other.start == after.end and _is_wish(other)
    opens = mark.start == 0 or (before is not None and before.end == mark.start)
    return opens and touches and after is not None and _is_wish(after)


def _is_wish(mark: Mark) -> bool:
    return mark.used and bool(mark.entry.senses or mark.entry.slots or mark.entry.degree)
