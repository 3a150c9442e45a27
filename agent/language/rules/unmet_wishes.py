"""Finds what is asked for in the way values are, but is not in the catalogue."""

from typing import Final

from askless.agent.language.english.knowledge import AVOIDING, ENGLISH, listed, word_counts
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.negation import is_negated
from askless.agent.language.reading.reading import UNMET, Reading
from askless.agent.language.rules.named_items import list_names

_EVERYDAY: Final = 100_000
_EXCLUDING: Final = ("no", "without", "allergic to", "free of", "free from")
_PEOPLE: Final = listed(ENGLISH.scales["people"].counts)
_PLACE_NOUNS: Final = ("town", "quarter", "village")


def read_unmet_wishes(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        if could_be_a_value(mark) and not reading.about_item(at) and _read_run(reading, at):
            return
    for at, mark in enumerate(reading.marks):
        leads = mark.cue == "party" or mark.amount is not None or mark.unknown()
        if leads and not mark.used and not reading.about_item(at) and _read_unmet(reading, at):
            return
    _read_place(reading)


def _read_unmet(reading: Reading, at: int) -> bool:
    """Name a wish that no column can meet, so that an offer is not taken to meet it."""
    mark, after = reading.marks[at], _touching(reading, at)
    before = reading.beside(at, -1)
    before = before if before is not None and before.end >= mark.start - 1 else None
    run = []
    if (mark.cue == "party" and after is not None and after.amount is not None) or (
        mark.amount is not None and after is not None and after.text in _PEOPLE
    ):
        run = [mark, after]
    elif mark.amount is not None and (label := _label(reading, before)) and label.end == mark.start:
        label.used = mark.used = True
        reading.guess("inform", label.entry.slots[0], mark.text, UNMET)
        return True
    elif could_be_a_value(mark):
        tail = [after] if after is not None and could_be_a_value(after) else []
        if after is not None and after.text in AVOIDING:
            run = [mark, after]
        elif before is not None and _introduces(reading, before, mark):
            run = [mark, *tail] if before.cue == "with" else [before, mark, *tail]
        elif (
            reading.word_before(mark) in ("a", "an") and after and after.used and after.entry.senses
        ):
            run = [mark]
    if run:
        reading.leave_out(run)
    return bool(run)


def _introduces(reading: Reading, before: Mark, mark: Mark) -> bool:
    """Say whether a mark is led in as a wish is: "no dairy", or "Thai with vegan options"."""
    if before.text in _EXCLUDING:
        # After a yes-or-no question, "no mate" is only a no.
        put = reading.dialogue.last_acts[0].intent in ("confirm", "reqmore")
        answers = before.start == 0 and (put or reading.dialogue.just_found_nothing)
        return before.text != "no" or (before.end == mark.start and not answers)
    return before.cue == "with" and bool(reading.guesses or reading.seeks(mark))


def _read_place(reading: Reading) -> None:
    """Read "in the old town" as a place, though each of its words names nothing."""
    place, words = reading.lexicon.place, reading.words
    if place is None or reading.gives(place):
        return
    for start in range(len(words) - 3):
        named = words[start : start + 2] == ["in", "the"] and words[start + 3] in _PLACE_NOUNS
        meant = any(m.start == start + 2 and (m.used or m.cue) for m in reading.marks)
        if named and not meant and words[start + 2] not in ("same", "whole", "entire"):
            reading.guess("inform", place, reading.quoted(start + 2, start + 4), UNMET)


def could_be_a_value(mark: Mark) -> bool:
    if not mark.unknown() or mark.used or not mark.text.isalpha() or not 2 < len(mark.text) < 25:
        return False
    return word_counts().get(mark.text, 0) < _EVERYDAY and not mark.text.endswith("ly")


def _read_run(reading: Reading, at: int) -> bool:
    """Read one or two unknown words as a wish, if they stand where a value would."""
    run, after = [reading.marks[at]], _touching(reading, at)
    if after is not None and after.unknown() and after.text.isalpha():
        run, after = [*run, after], _touching(reading, at + 1)
    elif after is not None and after.cue == "or":
        other = _touching(reading, at + 1)
        if other is not None and could_be_a_value(other):
            run, after = [*run, after, other], _touching(reading, at + 2)
    excluded = reading.word_before(run[0]) in _EXCLUDING and not _label(reading, after)
    if excluded or run[-1].text in AVOIDING:
        return False
    before = reading.beside(at, -1, ("any", "seek", "with", "from"))
    rest = [other for other in reading.marks if other not in run]
    wanted = before is not None and before.cue in ("want", "options", "noun", "correction")
    leading = reading.word_before(run[0], 1 + (reading.word_before(run[0]) in ("from", "in", "by")))
    wanted = wanted or leading in ("something", "somewhere", "anything")
    spare = len(reading.words) - len(run)
    bare = spare <= (2 if reading.asked else 0) and all(m.cue in ("ok", "no", "any") for m in rest)

    label = _label(reading, after) or (
        _label(reading, before) if before and before.end == run[0].start else None
    )
    slot = label.entry.slots[0] if label else _slot_implied(reading, run[0], wanted, bare)
    only_news = not reading.guesses and not any(other.unknown() for other in rest)
    if not (slot or bare or (after and after.cue in ("noun", "seek")) or (wanted and only_news)):
        return False
    if len(run) == 1 and run[0].part_of and not label and not is_negated(reading, at):
        list_names(reading, run[0])
        return True
    if bare and slot is None and reading.row is not None and reading.questions:
        reading.guess("request")
        return True
    if slot and (reading.gives(slot) or reading.domain.slots[slot].kind != "category"):
        return False
    for mark in (*run, *([label] if label else [])):
        mark.used = True
    # What the catalogue lacks need not be excluded, and "a quiet hotel" still asks for a hotel.
    negated = is_negated(reading, at)
    if not negated:
        reading.guess("inform", slot, " ".join(mark.text for mark in run), UNMET)
    if negated or (slot is None and "noun" in reading.cues and len(reading.guesses) == 1):
        reading.guess("ack")
    return True


def _touching(reading: Reading, at: int) -> Mark | None:
    following = reading.beside(at, 1)
    return following if following and following.start == reading.marks[at].end else None


def _label(reading: Reading, mark: Mark | None) -> Mark | None:
    named = mark and not mark.used and mark.entry.slots and mark.entry.slots[0]
    return mark if named in reading.lexicon.valued else None


def _slot_implied(reading: Reading, mark: Mark, wanted: bool, bare: bool) -> str | None:
    """Guess the slot from the word's ending ("Peruvian"), its preposition, or the last question."""
    lexicon = reading.lexicon
    by_ending = lexicon.endings.get(mark.text[-3:]) if len(mark.text) > 5 else None
    prepositions = {"in": lexicon.place, "by": lexicon.maker, "from": lexicon.origin}
    by_preposition = prepositions.get(reading.word_before(mark))
    if by_ending and (
        wanted or reading.guesses or len(reading.words) < 4 or "noun" in reading.cues
    ):
        return by_ending
    if by_preposition and (wanted or bare):
        return by_preposition
    return reading.asked[0] if bare and reading.asked else None
