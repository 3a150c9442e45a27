"""Which words of a turn are negated."""

from typing import Final

from askless.agent.language.english.knowledge import AVOIDING
from askless.agent.language.reading.marks import same_slot
from askless.agent.language.reading.reading import Reading

_UNDER_NEGATION: Final = ("or", "too", "any", "kind", "noun", "seek", "with", "from", "to", "ok")
_REACH_OF_NOT: Final = 16
_HAD: Final = frozenset({"had", "tried"})
_HAVING: Final = _HAD | {"have", "got", "own"}
_DISLIKING: Final = ("hate", "dislike", "sick of", "tired of", "fed up with", "do not like")


def is_negated(reading: Reading, at: int) -> bool:
    """Say whether "not" reaches a mark, over a list such as "not Thai, Greek or Indian"."""
    if _avoided(reading, at) or _disowned(reading, at):
        return True
    marks = reading.marks
    nearby = range(at - 1, max(-1, at - 1 - _REACH_OF_NOT), -1)
    if not any(marks[place].cue in ("not", "no", "dismiss") for place in nearby):
        return False
    for place in nearby:
        before, after = marks[place], marks[place + 1]
        if before.clause != after.clause and not _in_list(reading, place, at):
            return False
        # "I don't" is an answer in itself, unless a verb follows.
        if before.text == "i do not" and _is_verb(reading, place + 1):
            before.used = after.used = True
            return True
        if before.cue == "not" or (before.cue == "dismiss" and before.text == "nothing"):
            before.used = True
            return True
        if before.cue == "no" and before.end == after.start and _no_excludes(reading, place):
            before.used = True
            return True
        if before.cue == "and" or before.entry.senses or before.entry.slots:
            if not _in_list(reading, place, at):
                return False
        elif before.cue not in _UNDER_NEGATION and not _is_verb(reading, place):
            return False
    return False


def _avoided(reading: Reading, at: int) -> bool:
    """Read "nut free" and "a nut or milk allergy" as exclusions."""
    mark = reading.marks[at]
    listed = ("or", "and")
    beyond = (m for m in reading.along(at, 1) if m.cue not in listed and not same_slot(m, mark))
    after = next(beyond, None)
    if after is None or after.text not in AVOIDING:
        return False
    # In "wifi and free parking" and "is the wifi free?" it means something else.
    following = reading.beside(reading.marks.index(after), 1)
    gratis = reading.word_before(mark) == "the" or (following and same_slot(following, mark))
    if after.text == "free" and (after.used or after.start != mark.end or gratis):
        return False
    after.used = True
    return True


def _in_list(reading: Reading, first: int, last: int) -> bool:
    """Say whether the marks between two places only list things like the last one."""
    wanted = reading.marks[last].entry
    slots = {sense.slot for sense in wanted.senses}
    between = reading.marks[first:last]
    joined = any(mark.cue == "or" for mark in reading.marks[first : last + 2])
    same_clause = reading.marks[first].clause == reading.marks[last].clause
    return (joined or same_clause) and all(
        mark.cue in ("or", "and")
        or slots.intersection(mark.entry.slots)
        or any(sense.slot in slots for sense in mark.entry.senses)
        or (joined and mark.entry.slots and wanted.slots)
        for mark in between
    )


def _no_excludes(reading: Reading, at: int) -> bool:
    """Tell "no Thai" from a "no, Thai" that lacks its comma, by what was put to the user."""
    last = reading.dialogue.last_acts
    senses = reading.marks[at + 1].entry.senses
    if at or last[0].intent != "confirm" or not senses:
        return reading.marks[at].text == "no"
    return any(act.value in sense.values for act in last for sense in senses)


def _disowned(reading: Reading, at: int) -> bool:
    """Read "I had Thai yesterday, so something else" and "I have an Orbiq and I hate it"."""
    mark = reading.marks[at]
    before = reading.words[max(0, mark.start - 4) : mark.start]
    if _HAVING.isdisjoint(before) or {"i", "ive", "we", "weve"}.isdisjoint(before):
        return False
    for later in reading.marks[at + 1 :]:
        if later.entry.senses or later.entry.slots:
            return False
        it = reading.words[later.end : later.end + 1] in (["it"], ["them"], ["that"])
        # Someone who has a dog and wants another cottage still has the dog.
        over = later.cue == "another" and not _HAD.isdisjoint(before)
        if over or (later.text in _DISLIKING and it):
            later.used = True
            return True
    return False


def _is_verb(reading: Reading, at: int) -> bool:
    """Say whether a mark is an unknown word that stands as the verb of "I don't speak"."""
    mark = reading.marks[at]
    auxiliary = reading.word_before(mark, 2) in ("do", "can", "will")
    return mark.unknown() and auxiliary and reading.word_before(mark) == "not"
