"""Reads the catalogue's values: wanted, excluded, listed, corrected or asked about."""

from itertools import islice
from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.wish import DONTCARE, Filter
from askless.agent.language.lexicon import Sense
from askless.agent.language.marks import Mark
from askless.agent.language.reading import Guess, Reading

_SPLIT: Final = (0.55, 0.4)
"""The chances of two slots that both have a value, with nothing to tell them apart."""
_REPLACING: Final = frozenset({"correction", "no", "want", "but"})


def read_values(reading: Reading) -> None:
    latest: dict[str, tuple[int, Guess]] = {}
    for at, mark in enumerate(reading.marks):
        if mark.used or not mark.entry.senses:
            continue
        senses = _senses(reading, at)
        if not senses:
            continue
        mark.used = True
        guess = _guess(reading, at, senses[0])
        if len(senses) > 1:
            guess.rival = _guess(reading, at, senses[1])
            guess.chance, guess.rival.chance = (share * guess.chance for share in _SPLIT)
        slot, first = senses[0].slot, guess.acts[0]
        if first.op != "=" or first.intent != "inform":
            reading.guesses.append(guess)
        elif slot in latest:
            place, earlier = latest[slot]
            _combine(reading, reading.marks[place : at + 1], earlier, guess)
            latest[slot] = (at, earlier)
        else:
            _add_to_earlier_wish(reading, at, guess)
            reading.guesses.append(guess)
            latest[slot] = (at, guess)


def _senses(reading: Reading, at: int) -> list[Sense]:
    """Return what a mark can mean here, taking the label that stands beside it."""
    mark = reading.marks[at]
    senses = mark.entry.senses
    for step in (1, -1):
        label = reading.beside(at, step, ("kind", "can", "to", "want", "not"))
        while label and label is not mark and (label.cue == "or" or _same_slot(label, mark)):
            label = reading.beside(reading.marks.index(label), step, ("kind", "can", "not"))
        if label is None or not label.entry.slots:
            continue
        near = step < 0 or label.start <= mark.end + 1 or not senses[0].weak
        named = [sense for sense in senses if sense.slot in label.entry.slots]
        if named and near and not (named[0].weak and mark.cue and mark.cue != "ok"):
            label.used = True
            return named[:1]
    conversing = mark.cue and len(reading.words) > 1 + ("please" in reading.words)
    short = len(reading.marks) < 4 and not (
        conversing and mark.entry.filler and len(reading.marks) > 1
    )
    asked = [
        s
        for s in senses
        if s.slot in reading.asked
        and (not s.weak or (short and mark.cue not in ("no", "yes", "any")))
    ]
    if asked:
        return asked[:1]
    strong = [sense for sense in senses if not sense.weak or _listed(reading, at)]
    if (
        mark.entry.slots
        and reading.beside(at, 1)
        and (reading.beside(at, 1) or mark).amount is not None
    ):
        return []
    if not strong:
        following = reading.beside(at, 1)
        before_noun = following and following.cue == "noun" and following.start == mark.end
        alone = len(reading.marks) == 1 and len(reading.words) < 3
        if (alone or before_noun or mark.amount is not None) and not mark.cue:
            return [senses[0]._replace(chance=min(senses[0].chance, 0.75))]
        return []
    best = max(sense.chance for sense in strong)
    strong = [sense for sense in strong if sense.chance == best]
    return [
        sense for sense in strong if not reading.gives(sense.slot) or "or" in reading.cues
    ] or strong[:1]


def _listed(reading: Reading, at: int) -> bool:
    """Say whether "or" joins a mark to another value of the same slot."""
    sides = (list(islice(reading.along(at, step), 2)) for step in (1, -1))
    return any(
        len(side) == 2 and side[0].cue == "or" and _same_slot(side[1], reading.marks[at])
        for side in sides
    )


def _same_slot(one: Mark, other: Mark) -> bool:
    return any(a.slot == b.slot for a in one.entry.senses for b in other.entry.senses)


def _guess(reading: Reading, at: int, sense: Sense) -> Guess:
    chance = sense.chance * reading.marks[at].chance
    before = reading.beside(at, -1, ("to", "can", "ok"))
    if before is not None and before.cue == "needless":
        before.used = True
        return Guess((Act("inform", sense.slot, DONTCARE),), chance)
    if reading.about_item(at):
        if not reading.has_item:
            return Guess((Act("request", sense.slot),), chance)
        return Guess(tuple(Act("confirm", sense.slot, value) for value in sense.values), chance)
    negated = reading.negated(at)
    acts = tuple(
        Act("inform", sense.slot, value, "!=" if negated else "=") for value in sense.values
    )
    return Guess(acts, chance)


def _combine(reading: Reading, span: list[Mark], earlier: Guess, later: Guess) -> None:
    """Settle two values of one slot: a list, a change of mind, or a second choice for later."""
    cues = {mark.cue for mark in span}
    if "fallback" in cues or later.acts[0] in earlier.acts:
        return
    listed = "or" in cues or (span[0].sentence == span[-1].sentence and not cues & _REPLACING)
    if listed and "correction" not in cues:
        if later.chance >= earlier.chance - 0.1 or cues & {"or", "and"}:
            earlier.acts += later.acts
            earlier.chance = min(earlier.chance, later.chance)
    elif later.chance >= earlier.chance - 0.1:
        earlier.acts, earlier.chance = later.acts, later.chance


def _add_to_earlier_wish(reading: Reading, at: int, guess: Guess) -> None:
    """Read "or Greek" and "Greek is fine too" as widening what was wished before."""
    slot = guess.acts[0].slot or ""
    opens_with_or = at == 1 and reading.marks[0].cue == "or"
    ends_with_too = reading.marks[-1].cue in ("too", "also") and len(reading.marks) < 5
    wish = reading.dialogue.accepted.get(slot, DONTCARE)
    if (opens_with_or or ends_with_too) and wish != DONTCARE:
        values = wish.any_of if isinstance(wish, Filter) else (wish,)
        guess.acts = (*(Act("inform", slot, value) for value in values), *guess.acts)
