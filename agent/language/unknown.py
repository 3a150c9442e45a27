"""Deals with unknown words: wishes that the catalogue lacks, and talk of other things."""

from typing import Final

from askless.agent.domain.slot import NAME
from askless.agent.language.english import word_counts
from askless.agent.language.marks import Mark
from askless.agent.language.reading import Reading

_LACKING: Final = 0.8
_OFF_TOPIC: Final = 0.4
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
    """Doubt a value that turns up amid talk of other things, as in "who won at West Ham"."""
    strange = sum(mark.unknown() and not mark.used for mark in reading.marks)
    known = sum(mark.used for mark in reading.marks)
    if strange > known and not reading.cues & _ON_TOPIC:
        answers = [guess for guess in reading.guesses if guess.acts[0].slot in reading.asked]
        if answers and strange < known + 3:
            return
        for guess in reading.guesses:
            if guess.acts[0].intent != "request" or not reading.has_item:
                guess.chance, guess.rival = (
                    min(guess.chance, _OFF_TOPIC / (strange - known) ** 2),
                    None,
                )
