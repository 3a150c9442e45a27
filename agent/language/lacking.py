"""Finds what is asked for in the way values are, but is not in the catalogue."""

from typing import Final

from askless.agent.language.english import word_counts
from askless.agent.language.marks import Mark
from askless.agent.language.reading import Reading

_LACKING: Final = 0.8
_EVERYDAY: Final = 100_000


def read_lacking(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        if _could_be_a_value(mark) and not reading.about_item(at) and _read_run(reading, at):
            return


def _could_be_a_value(mark: Mark) -> bool:
    if not mark.unknown() or mark.used or not mark.text.isalpha() or not 2 < len(mark.text) < 25:
        return False
    return word_counts().get(mark.text, 0) < _EVERYDAY and not mark.text.endswith("ly")


def _read_run(reading: Reading, at: int) -> bool:
    """Read one or two unknown words as a wish, if they stand where a value would."""
    run, after = [reading.marks[at]], _touching(reading, at)
    if after is not None and after.unknown() and after.text.isalpha():
        run, after = [*run, after], _touching(reading, at + 1)
    before = reading.beside(at, -1, ("any", "seek", "with"))
    rest = [other for other in reading.marks if other not in run]
    wanted = before is not None and before.cue in ("want", "options", "noun", "correction")
    wanted = wanted or reading.word_before(run[0]) in ("something", "somewhere", "anything")
    spare = len(reading.words) - len(run)
    bare = spare <= (2 if reading.asked else 0) and all(m.cue in ("ok", "no", "any") for m in rest)

    label = _label(reading, after) or (
        _label(reading, before) if before and before.end == run[0].start else None
    )
    slot = label.entry.slots[0] if label else _slot_implied(reading, run[0], wanted, bare)
    only_news = not reading.guesses and not any(other.unknown() for other in rest)
    if not (slot or bare or (after and after.cue in ("noun", "seek")) or (wanted and only_news)):
        return False
    if bare and slot is None and reading.row is not None and reading.questions:
        reading.guess("request")
        return True
    if slot and (reading.gives(slot) or reading.domain.slots[slot].kind != "category"):
        return False
    for mark in (*run, *([label] if label else [])):
        mark.used = True
    # What the catalogue lacks need not be excluded, and "a quiet hotel" still asks for a hotel.
    negated = reading.negated(at)
    if not negated:
        reading.guess("inform", slot, " ".join(mark.text for mark in run), _LACKING)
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
    by_preposition = {"in": lexicon.place, "by": lexicon.maker}.get(reading.word_before(mark))
    if by_ending and (
        wanted or reading.guesses or len(reading.words) < 4 or "noun" in reading.cues
    ):
        return by_ending
    if by_preposition and (wanted or bare):
        return by_preposition
    return reading.asked[0] if bare and reading.asked else None
