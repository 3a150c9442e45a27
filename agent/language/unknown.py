"""Deals with unknown words: wishes that the catalogue lacks, and talk of other things."""

from itertools import pairwise
from typing import Final

from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.english import word_counts
from askless.agent.language.marks import Mark
from askless.agent.language.reading import Reading

_LACKING: Final = 0.8
_DOUBTED: Final = 0.65
_CHATTY: Final = ("who", "why", "what", "when", "how", "my", "did", "is", "will", "he", "she")
_EVERYDAY: Final = 100_000
_ON_TOPIC: Final = frozenset(
    {"noun", "any", "want", "seek", "options", "correction", "about_item", "not"}
)


def read_lacking(reading: Reading) -> None:
    """Find one thing that is asked for in the way values are, but is not among them."""
    for at, mark in enumerate(reading.marks):
        if not _is_candidate(mark) or reading.about_item(at):
            continue
        run = [mark]
        following = reading.beside(at, 1)
        if following and _is_candidate(following) and following.start == mark.end:
            run.append(following)
            following = reading.beside(at + 1, 1)
        touching = following if following and following.start == run[-1].end else None
        before = reading.beside(at, -1, ("any", "seek", "with"))
        slot = _labelled(reading, touching) or _labelled(reading, before, touching=mark)
        rest = [other for other in reading.marks if other not in run]
        only_news = not any(other.unknown() for other in rest) and not reading.guesses
        wanted = before is not None and before.cue in ("want", "options", "noun", "correction")
        bare = (
            all(other.cue in ("ok", "no", "any") for other in rest)
            and len(reading.words) <= len(run) + 2
        )
        place = (
            reading.lexicon.place if reading.words[mark.start - 1] == "in" and mark.start else None
        )
        alike = _alike(reading, mark)
        sought = (touching and touching.cue in ("noun", "seek")) or (wanted and only_news)
        if not (
            slot
            or sought
            or (bare and (reading.asked or alike or len(reading.words) == len(run)))
            or (alike and reading.guesses)
            or (place and wanted)
        ):
            continue
        if bare and not slot and not alike and reading.row is not None and reading.questions:
            reading.guess("request")
            return
        slot = slot or alike or place or (next(iter(reading.asked), None) if bare else None)
        if reading.negated(at):
            mark.used = True
            reading.guess("ack")
            continue
        if slot is not None and (
            reading.gives(slot) or reading.domain.slots[slot].kind != "category"
        ):
            continue
        for one in (*run, *(m for m in (touching, before) if m and slot in m.entry.slots)):
            one.used = True
        reading.guess("inform", slot, " ".join(one.text for one in run), _LACKING)
        return


def _is_candidate(mark: Mark) -> bool:
    if not mark.unknown() or mark.used or not mark.text.isalpha() or not 2 < len(mark.text) < 25:
        return False
    return word_counts().get(mark.text, 0) < _EVERYDAY and not mark.text.endswith("ly")


def _labelled(reading: Reading, label: Mark | None, touching: Mark | None = None) -> str | None:
    if label is None or label.used or not label.entry.slots or label.entry.slots[0] == NAME:
        return None
    slot = label.entry.slots[0]
    if touching is not None and label.end != touching.start:
        return None
    valued = slot in reading.domain.searchable and reading.domain.slots[slot].kind == "category"
    return slot if valued else None


def _alike(reading: Reading, mark: Mark) -> str | None:
    """Return the slot in which several values end as the word does, as "Peruvian" and "Indian" do."""
    return reading.lexicon.endings.get(mark.text[-3:]) if len(mark.text) > 5 else None


def doubt_if_off_topic(reading: Reading) -> None:
    """Drop or doubt a value that turns up amid talk of other things: "who won at West Ham?"."""
    marks = reading.marks
    strange = sum(mark.unknown() and not mark.used for mark in marks)
    if not strange or reading.named or not reading.guesses:
        return
    surplus = strange - sum(mark.used for mark in marks)
    compound = any(
        mark.used
        and mark.entry.senses
        and after.unknown()
        and not after.used
        and mark.end == after.start
        and mark.clause == after.clause
        for mark, after in pairwise(marks)
    )
    if reading.cues & _ON_TOPIC:
        chance = _DOUBTED if compound and surplus >= 0 else 1.0
    elif surplus > 1 - compound or (surplus >= 0 and reading.words[0] in _CHATTY):
        answers = any(guess.acts[0].slot in reading.asked for guess in reading.guesses)
        chance = _DOUBTED if answers and not compound and reading.words[0] not in _CHATTY else 0.0
    else:
        chance = _DOUBTED if compound or surplus > 0 else 1.0
    for guess in reading.guesses:
        about_item = guess.acts[0].intent in ("request", "confirm") and reading.has_item
        if chance < guess.chance and not about_item and guess.acts[0].value != DONTCARE:
            guess.chance, guess.rival = chance, None
    reading.guesses = [guess for guess in reading.guesses if guess.chance]
