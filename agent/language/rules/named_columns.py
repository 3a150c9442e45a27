"""Reads the columns that are named without a value: "with parking", "and the address?"."""

from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.slot import NAME
from askless.agent.language.english.knowledge import CURRENCIES
from askless.agent.language.reading.guesses import SURE, Guess
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.negation import is_negated
from askless.agent.language.reading.reading import Reading

_LOOSELY: Final = 0.7
_PRONOUNS: Final = frozenset({"it", "its", "they", "their", "he", "she"})
_ITEM: Final = ("it", "that", "this", "them")
_ASKING: Final = frozenset(
    {"ask", "options", "about_item", "can", "how", "list", "when", "where", "cost"}
)


def read_named_columns(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        slot = None if mark.used else _slot_meant(reading, at)
        if slot is not None and slot in reading.lexicon.flags:
            _read_flag(reading, at, slot)
        elif slot is not None and not reading.gives(slot):
            _read_label(reading, at, slot)


def _slot_meant(reading: Reading, at: int) -> str | None:
    """Return the column that a mark names, or that "where", "when" or "how much" implies."""
    mark, following, lexicon = reading.marks[at], reading.beside(at, 1), reading.lexicon
    if mark.entry.slots:
        everyday = mark.entry.filler and not mark.cue and not _in_question(reading, at)
        return None if everyday else mark.entry.slots[0]
    if mark.cue == "cost":
        counted = following and following.start == mark.end and not following.cue
        return None if counted else lexicon.price
    if mark.cue == "who":
        return (
            (lexicon.person or lexicon.maker)
            if reading.has_item and reading.words[-1] in _ITEM
            else None
        )
    if mark.cue == "when":
        return None if any(other.entry.slots for other in reading.along(at, 1)) else lexicon.time
    if mark.cue == "kind" and not (following and following.entry.slots):
        return reading.asked[0] if reading.asked and not reading.about_item(at) else lexicon.kind
    return lexicon.address if mark.cue == "where" else None


def _in_question(reading: Reading, at: int) -> bool:
    mark = reading.marks[at]
    return (
        mark.sentence in reading.questions
        or mark.cue in ("where", "cost", "when", "who")
        or any(
            other.cue in _ASKING and other.sentence == mark.sentence for other in reading.marks[:at]
        )
    )


def _read_flag(reading: Reading, at: int, slot: str) -> None:
    mark, following = reading.marks[at], reading.beside(at, 1)
    mark.used = True
    if _asks_about_flag(reading, at):
        # "Can I wash the covers?" is answered by what is known of them, but not with a yes.
        loose = any(other.unknown() for step in (-1, 1) for other in reading.along(at, step))
        reading.guess("request", slot, chance=min(_LOOSELY if loose else SURE, mark.chance))
        return
    refused = following is not None and following.cue == "no" and reading.beside(at + 1, 1) is None
    if following is not None and (refused or following.cue == "yes"):
        following.used = True
    if not reading.gives(slot):
        yes, no = reading.lexicon.flags[slot]
        value = no if refused or is_negated(reading, at) else yes
        reading.guess("inform", slot, value, min(SURE, mark.chance))


def _asks_about_flag(reading: Reading, at: int) -> bool:
    """Tell "is there parking?" from "is there one with parking?"."""
    if reading.about_item(at):
        return True
    before = reading.beside(at, -1, ("any",))
    wished = before and before.cue in ("want", "with", "not", "no") and "about" not in before.text
    if wished or not reading.has_item or reading.seeks(reading.marks[at]):
        return False
    intents = {guess.acts[0].intent for guess in reading.guesses}
    return "request" in intents or (not intents and _in_question(reading, at))


def _read_label(reading: Reading, at: int, slot: str) -> None:
    mark, before = reading.marks[at], reading.beside(at, -1, ("kind",))
    touching = before if before is not None and before.end == mark.start else None
    if slot not in reading.domain.searchable:
        if slot != NAME or reading.has_item or _in_question(reading, at):
            reading.guess("request", slot, chance=min(SURE, mark.chance))
    elif touching is not None and _means_zero(reading, touching, slot):
        touching.used = True
        reading.guess("inform", slot, "0", op="<=")
    elif touching is not None and touching.cue == "another":
        touching.used = True
        _another_value(reading, slot)
    elif not _same_value(reading, mark, slot):
        described = touching is not None and touching.used and touching.entry.senses
        intent = None if described else _intent_of_label(reading, at, slot)
        if intent is None:
            return
        reading.guess(intent, slot, chance=min(SURE, mark.chance))
    mark.used = True


def _means_zero(reading: Reading, before: Mark, slot: str) -> bool:
    """Say whether a label is led in as in "no experience", and some items do have none."""
    amounts = reading.lexicon.measures[slot].amounts
    return before.text in ("no", "without", "zero") and bool(amounts.size) and amounts.item(0) == 0


def _intent_of_label(reading: Reading, at: int, slot: str) -> str | None:
    """Say whether a searchable column's label asks about the item, for the choices, or nothing."""
    mark = reading.marks[at]
    clause = {other.cue for other in (mark, *reading.along(at, -1), *reading.along(at, 1))}
    if reading.word_before(mark) == "many" and mark.entry.slots and reading.has_item:
        return "request"
    span = reading.words[mark.end :][:1] == ["range"] and _PRONOUNS.isdisjoint(reading.words)
    for_choices = span or bool(clause & {"options", "list"})
    if any(
        guess.acts[0].intent == "inform" and guess.acts[0].slot != NAME for guess in reading.guesses
    ):
        asks = clause & {"ask", "cost", "where"}
        return None if not asks else "options" if for_choices else "request"
    plural = mark.text.endswith("s") and not reading.domain.slots[slot].label.endswith("s")
    if plural and not reading.has_item and _in_question(reading, at):
        return "options"
    if (
        "about_item" in clause
        or reading.named
        or (not for_choices and not _PRONOUNS.isdisjoint(reading.words))
    ):
        return "request"
    if reading.has_item and not for_choices and not plural:
        return "request"
    alone = len(reading.words) == mark.end - mark.start or reading.word_before(mark) == "by"
    return "options" if alone or _in_question(reading, at) else None


def _same_value(reading: Reading, mark: Mark, slot: str) -> bool:
    """Read "the same brand" and "another by that author" as wishes for the item's own value."""
    pointer = reading.word_before(mark)
    if reading.row is None or not (
        pointer == "same" or (pointer in ("that", "this") and reading.seeks(mark))
    ):
        return False
    cell = reading.domain.cell(reading.row, slot)
    if cell in reading.domain.slots[slot].values:
        reading.guess(
            "inform", slot, cell, op="<=" if reading.domain.slots[slot].unit in CURRENCIES else "="
        )
    return True


def _another_value(reading: Reading, slot: str) -> None:
    """Read "a different area" as excluding the present one."""
    wish = reading.dialogue.accepted.get(slot)
    if reading.row is not None and not isinstance(wish, str):
        wish = reading.domain.cell(reading.row, slot)
    if (
        wish in reading.domain.slots[slot].values
        and isinstance(wish, str)
        and "ask" not in reading.cues
    ):
        reading.guesses.append(Guess((Act("inform", slot, wish, "!="),), 0.9))
    else:
        reading.guess("options", slot)
