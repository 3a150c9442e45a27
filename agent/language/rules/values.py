"""Reads the catalogue's values: wanted, excluded, listed, corrected or asked about."""

from itertools import islice
from typing import Final

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.wish import DONTCARE, Filter
from askless.agent.language.english.headings import ENDS, STARTS
from askless.agent.language.reading.guesses import Guess
from askless.agent.language.reading.marks import Mark, same_slot
from askless.agent.language.reading.negation import is_negated
from askless.agent.language.reading.reading import Reading
from askless.agent.language.vocabulary.entries import EXACT, Sense

_SPLIT: Final = (0.55, 0.4)
"""The chances of two slots that both have a value, with nothing to tell them apart."""
_BEFORE_NOUN: Final = 0.9
_ON_ITS_OWN: Final = 0.85
_IDIOMATIC: Final = frozenset(
    {"of", "in", "will", "would", "does", "can", "this", "that", "my", "to", "you", "very"}
)
_SUBJECTS: Final = ("i", "we", "it", "they")
_ALSO_ADJECTIVES: Final = ("", "ok", "most", "first", "second", "previous")
"""The cues whose words can be a value: "good condition", "top loader", "first class"."""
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
        if "than" in reading.words[max(0, mark.start - 2) : mark.start] and reading.about_item(at):
            reading.guess("compare")
            continue
        if any(
            mark.text in name.casefold()
            for other in reading.marks
            if len(other.names) > 1
            for name in other.names
        ):
            continue  # It only tells apart the items of one name, as in "the green Comet".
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
    """Return what a mark can mean here: one sense, two that cannot be told apart, or none."""
    mark = reading.marks[at]
    senses = mark.entry.senses
    if _names_own_column(reading, at):
        return []
    if labelled := _labelled(reading, at) or _by_direction(reading, at):
        return labelled
    chatting = mark.cue in ("no", "yes", "any") or (mark.cue and len(reading.marks) > 2)
    answering = len(reading.marks) < 5 and not chatting
    if asked := [s for s in senses if s.slot in reading.asked and (answering or not s.weak)]:
        return asked[:1]
    following = reading.beside(at, 1)
    labels = [reading.domain.slots[slot].label.casefold() for slot in mark.entry.slots]
    spelt_as_label = mark.text in labels and mark.text != senses[0].values[0].casefold()
    if spelt_as_label or (labels and following and following.amount is not None):
        return []
    strong = [sense for sense in senses if not sense.weak or _listed(reading, at)]
    if not strong:
        return _weakly(reading, at)
    degree = mark.entry.degree
    strong = [sense for sense in strong if degree and sense.slot == degree.slot] or strong
    best = max(sense.chance for sense in strong)
    strong = [sense for sense in strong if sense.chance == best]
    open_slots = [s for s in strong if not reading.gives(s.slot) or "or" in reading.cues]
    return open_slots or strong[:1]


def _names_own_column(reading: Reading, at: int) -> bool:
    """Tell the column "furnished" from its value "furnished", where they are spelt alike."""
    mark = reading.marks[at]
    if not any(sense.slot in mark.entry.slots for sense in mark.entry.senses):
        return False
    beside = [other for step in (-1, 1) if (other := reading.beside(at, step))]
    return reading.word_before(mark) in ("its", "any") or any(
        other.cue in ("indifferent", "ask") or (same_slot(other, mark) and other.text != mark.text)
        for other in beside
    )


def _labelled(reading: Reading, at: int) -> list[Sense]:
    """Return the sense whose label stands beside the mark, or beside the list that it is in."""
    mark = reading.marks[at]
    for step in (1, -1):
        passed = ("kind", "or", "can", "to", "want", "not") if step < 0 else ("kind", "or")
        others = (
            m for m in reading.along(at, step) if m.cue not in passed and not same_slot(m, mark)
        )
        label = next(others, None)
        for sense in mark.entry.senses if label else ():
            if label and sense.slot in label.entry.slots:
                near = label.start <= mark.end + 1 and mark.cue in _ALSO_ADJECTIVES
                if near or not sense.weak:
                    label.used = True
                    return [sense]
    return []


def _by_direction(reading: Reading, at: int) -> list[Sense]:
    """Tell a journey's two ends apart: "from Ely", "Ely to London", "arriving in London"."""
    mark = reading.marks[at]
    if len(mark.entry.senses) < 2:
        return []
    before = [word for word in reading.words[: mark.start] if word != "the"][-2:]
    word = before[0] if before[-1:] in (["at"], ["in"], ["of"], ["is"]) else "".join(before[-1:])
    following = reading.marks[at + 1 : at + 3]
    goes_on = len(following) == 2 and following[0].cue == "to" and same_slot(following[1], mark)
    if word.startswith(("from", "leav", "depart", "out")) or (goes_on and word != "to"):
        labels: tuple[str, ...] = STARTS
    else:
        labels = ENDS if word.startswith(("to", "into", "for", "arriv", "be", "get")) else ()
    slots = reading.domain.slots
    return [sense for sense in mark.entry.senses if slots[sense.slot].label.casefold() in labels]


def _weakly(reading: Reading, at: int) -> list[Sense]:
    """Take an everyday word as a value only where a value would stand: "a city bike"."""
    mark, following = reading.marks[at], reading.beside(at, 1)
    sense = mark.entry.senses[0]
    before = reading.words[max(0, mark.start - 2) : mark.start]
    if sense.slot == reading.lexicon.place and before[-1:] == ["in"] and mark.cue == "ok":
        return [sense._replace(chance=_BEFORE_NOUN)]
    if reading.domain.slots[sense.slot].label.casefold() == "month" and before[-1:] == ["in"]:
        return [sense]
    if sense.chance == EXACT and mark.cue in ("", "most") and _is_all_that_is_wanted(reading, at):
        return [sense._replace(chance=_ON_ITS_OWN)]
    verb = reading.word_before(mark) in _SUBJECTS and mark.entry.filler
    if mark.cue or verb or (len(mark.text) < 3 and mark.amount is None):
        return []
    # "A house" is wanted, though "the house" might be spoken of for any reason.
    opens = reading.word_before(mark) in ("a", "an") and not mark.entry.filler
    if (
        opens
        and sense.slot == reading.lexicon.kind
        and (following is None or not following.unknown())
    ):
        return [sense._replace(chance=_ON_ITS_OWN)]
    if (
        mark.amount is not None
        and reading.about_item(at)
        and reading.word_before(mark) in ("a", "in")
    ):
        return [sense._replace(chance=_ON_ITS_OWN)]
    if following and following.cue == "noun" and following.start == mark.end:
        return [sense._replace(chance=min(sense.chance, _BEFORE_NOUN))]
    ends_phrase = following is None or following.start > mark.end or not following.unknown()
    if (
        ends_phrase
        and _IDIOMATIC.isdisjoint(before)
        and (sense.chance > _BEFORE_NOUN or len(reading.words) < 3)
    ):
        return [sense._replace(chance=_ON_ITS_OWN)]
    return []


def _is_all_that_is_wanted(reading: Reading, at: int) -> bool:
    """Say whether a mark ends a turn such as "it has to be May" or "actually, top"."""
    mark, before = reading.marks[at], reading.marks[at - 1]
    led = at > 0 and before.cue in ("want", "correction") and before.end == mark.start
    return led and mark.end == len(reading.words)


def _listed(reading: Reading, at: int) -> bool:
    """Say whether "or" joins a mark to another value of the same slot."""
    sides = (list(islice(reading.along(at, step), 2)) for step in (1, -1))
    return any(
        len(side) == 2 and side[0].cue == "or" and same_slot(side[1], reading.marks[at])
        for side in sides
    )


def _guess(reading: Reading, at: int, sense: Sense) -> Guess:
    chance = sense.chance * reading.marks[at].chance
    before = reading.beside(at, -1, ("to", "can", "ok"))
    if before is not None and before.cue == "needless":
        before.used = True
        return Guess(_without(reading, sense), chance)
    several = reading.domain.columns[sense.slot].parts is not None
    if reading.about_item(at) or (
        several and reading.row is not None and reading.questions and len(reading.marks) == 1
    ):
        if not reading.has_item:
            return Guess((Act("request", sense.slot),), chance)
        return Guess(tuple(Act("confirm", sense.slot, value) for value in sense.values), chance)
    negated = is_negated(reading, at)
    acts = tuple(
        Act("inform", sense.slot, value, "!=" if negated else "=") for value in sense.values
    )
    return Guess(acts, chance)


def _without(reading: Reading, sense: Sense) -> Acts:
    """Read "no need for wifi" as giving up that value, and keeping the others wished for."""
    wish = reading.dialogue.accepted.get(sense.slot, DONTCARE)
    kept = tuple(a for a in wish_acts("inform", sense.slot, wish) if a.value not in sense.values)
    several = reading.domain.columns[sense.slot].parts is not None
    if len(kept) == 1 and kept[0].op == ">=":
        kept = _all_of(kept)
    return kept if kept and several else (Act("inform", sense.slot, DONTCARE),)


def _combine(reading: Reading, span: list[Mark], earlier: Guess, later: Guess) -> None:
    """Settle two values of one slot: a list, a change of mind, or a second choice for later."""
    cues = {mark.cue for mark in span}
    if "fallback" in cues or any(act.value == later.acts[0].value for act in earlier.acts):
        return
    listed = "or" in cues or (span[0].sentence == span[-1].sentence and not cues & _REPLACING)
    if listed and "correction" not in cues:
        if later.chance >= earlier.chance - 0.1 or cues & {"or", "and"}:
            earlier.acts += later.acts
            if "or" not in cues and reading.domain.columns[later.acts[0].slot or ""].parts:
                earlier.acts = _all_of(earlier.acts)
            earlier.chance = min(earlier.chance, later.chance)
    elif later.chance >= earlier.chance - 0.1:
        earlier.acts, earlier.chance = later.acts, later.chance


def _add_to_earlier_wish(reading: Reading, at: int, guess: Guess) -> None:
    """Read "or Greek" as widening the earlier wish, and "with parking too" as adding to it."""
    slot = guess.acts[0].slot or ""
    wish = reading.dialogue.accepted.get(slot, DONTCARE)
    if wish == DONTCARE or "correction" in reading.cues:
        return
    opens_with_or = at == 1 and reading.marks[0].cue == "or"
    as_well = reading.marks[-1].cue in ("too", "also") and len(reading.marks) < 6
    if reading.domain.columns[slot].parts and not opens_with_or:
        values = wish.all_of if isinstance(wish, Filter) else (wish,)
        adds = as_well or "also" in reading.cues or reading.words[0] == "and"
        if values and (
            adds or ("with" in reading.cues and not reading.dialogue.just_found_nothing)
        ):
            guess.acts = _all_of((*(Act("inform", slot, value) for value in values), *guess.acts))
            guess.acts += tuple(act for act in wish_acts("inform", slot, wish) if act.op == "!=")
    elif opens_with_or or as_well:
        values = wish.any_of if isinstance(wish, Filter) else (wish,)
        guess.acts = (*(Act("inform", slot, value) for value in values), *guess.acts)


def _all_of(acts: Acts) -> Acts:
    values = dict.fromkeys(act.value for act in acts)
    return tuple(
        Act("inform", acts[0].slot, value, ">=" if values.keys() - {value} else "=")
        for value in values
    )
