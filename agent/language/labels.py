"""Reads the columns that are named without a value: "any area", "with parking", "the address?"."""

from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.marks import Mark
from askless.agent.language.reading import SURE, Guess, Reading

_LINKS: Final = ("kind", "or", "and", "can", "any", "to", "noun")
_ASKING: Final = frozenset({"ask", "options", "about_item", "can", "how", "list", "when", "where"})


def read_indifference(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        if mark.used:
            continue
        if mark.cue in ("indifferent", "needless", "unsure"):
            slots = _labels_along(reading, at, 1) or _labels_along(reading, at, -1)
            following = reading.beside(at, 1)
            if not slots and following and following.cue in ("where", "cost"):
                slot = reading.lexicon.place if following.cue == "where" else reading.lexicon.price
                slots, following.used = [slot] if slot else [], True
            valued = following is not None and following.used and bool(following.entry.senses)
            _dont_care(reading, mark, slots, bare=not valued)
        elif mark.cue == "any":
            _read_any(reading, at)
        elif mark.cue == "anywhere" and not any(
            other.used
            for other in reading.along(at, 1)
            if reading.lexicon.place in {s.slot for s in other.entry.senses}
        ):
            place = reading.lexicon.place
            in_question = any(
                other.cue == "options" for other in reading.along(at, -1)
            ) and reading.beside(at, 1)
            if not in_question:
                _dont_care(reading, mark, [place] if place else [], bare=True)


def _read_any(reading: Reading, at: int) -> None:
    mark, following = reading.marks[at], reading.beside(at, 1)
    label = reading.beside(at, 1, ("kind",))
    between = reading.words[mark.end : label.start] if label else []
    determines = mark.text not in ("anything", "everything") and "the" not in between
    if label and label.entry.slots and not label.used and len(between) < 4 and determines:
        slot = reading.domain.slots[label.entry.slots[0]]
        if slot.kind != "flag" or mark.sentence not in reading.questions:
            label.used = True
            _dont_care(reading, mark, [slot.name], bare=False)
    elif following and following.cue == "kind":
        following.used = True
        slots = reading.asked[:1] or [reading.lexicon.kind or ""]
        _dont_care(reading, mark, slots, bare=False)
    elif reading.words[mark.end : mark.end + 1] in (["part"], ["side"]) and reading.lexicon.place:
        _dont_care(reading, mark, [reading.lexicon.place], bare=False)
    else:
        others = [*reading.along(at, -1), *reading.along(at, 1)]
        if all(
            other.cue in ("ok", "can", "no", "yes", "want", "seek", "thanks", "noun", "with")
            or other.text == "one"
            for other in others
        ):
            _dont_care(
                reading, mark, [], bare=mark.text not in ("all", "every") or bool(reading.asked)
            )


def _labels_along(reading: Reading, at: int, step: int) -> list[str]:
    slots = []
    for mark in reading.along(at, step):
        if mark.entry.slots and not mark.used and mark.entry.slots[0] in reading.domain.searchable:
            mark.used = True
            slots.append(mark.entry.slots[0])
        elif mark.cue not in _LINKS and not (mark.cue == "ask" and mark.text in ("what", "which")):
            break
    return slots


def _dont_care(reading: Reading, mark: Mark, slots: list[str], bare: bool) -> None:
    mark.used = True
    for slot in slots:
        if slot in reading.domain.searchable and not reading.gives(slot):
            reading.guess("inform", slot, DONTCARE, min(SURE, mark.chance))
    if bare and not slots and not any(map(reading.gives, reading.asked[:1])):
        if reading.asked or not reading.guesses:
            reading.guess("inform", None, DONTCARE, min(SURE, mark.chance))


def read_labels(reading: Reading) -> None:
    lexicon = reading.lexicon
    implied = {"where": lexicon.address, "cost": lexicon.price, "when": lexicon.time}
    for at, mark in enumerate(reading.marks):
        if mark.used:
            continue
        slot = mark.entry.slots[0] if mark.entry.slots else implied.get(mark.cue)
        following = reading.beside(at, 1)
        if not mark.entry.slots and following and following.entry.slots and mark.cue == "cost":
            continue
        if (
            mark.cue == "when"
            and not mark.entry.slots
            and any(m.entry.slots for m in reading.along(at, 1))
        ):
            continue
        if mark.cue == "kind" and slot is None and not (following and following.entry.slots):
            slot = (
                reading.asked[0] if reading.asked and not reading.about_item(at) else lexicon.kind
            )
        if slot is None or (mark.entry.filler and not mark.cue and not _in_question(reading, at)):
            continue
        if reading.domain.slots[slot].kind == "flag":
            _read_flag(reading, at, slot)
        elif not reading.gives(slot):
            _read_label(reading, at, slot)


def _in_question(reading: Reading, at: int) -> bool:
    mark = reading.marks[at]
    return (
        mark.sentence in reading.questions
        or mark.cue in ("where", "cost", "when")
        or any(
            other.cue in _ASKING and other.sentence == mark.sentence for other in reading.marks[:at]
        )
    )


def _read_flag(reading: Reading, at: int, slot: str) -> None:
    mark = reading.marks[at]
    mark.used = True
    before, following = reading.beside(at, -1, ("any",)), reading.beside(at, 1)
    wishing = reading.seeks(mark) or (before is not None and before.cue in ("with", "not", "no"))
    bare_question = (
        reading.has_item and _in_question(reading, at) and not wishing and not reading.guesses
    )
    known = any(guess.acts[0].intent == "request" for guess in reading.guesses)
    if (
        reading.about_item(at)
        or bare_question
        or (known and not wishing and reading.has_item)
        or slot not in reading.domain.searchable
    ):
        reading.guess("request", slot, chance=min(SURE, mark.chance))
        return
    refused = following is not None and following.cue == "no" and reading.beside(at + 1, 1) is None
    if following is not None and (refused or following.cue == "yes"):
        following.used = True
    if not reading.gives(slot):
        value = "no" if refused or reading.negated(at) else "yes"
        reading.guess("inform", slot, value, min(SURE, mark.chance))


def _read_label(reading: Reading, at: int, slot: str) -> None:
    mark, before = reading.marks[at], reading.beside(at, -1, ("kind",))
    searchable = slot in reading.domain.searchable
    if searchable and before is not None and before.cue == "another" and before.end == mark.start:
        before.used = mark.used = True
        _another_value(reading, slot)
        return
    if (
        searchable
        and before is not None
        and before.used
        and before.end == mark.start
        and before.entry.senses
    ):
        return
    clause = {other.cue for other in (*reading.along(at, -1), *reading.along(at, 1))}
    of_item = reading.has_item and (
        "about_item" in clause or reading.named or not clause & {"options", "list"}
    )
    wishes = any(guess.acts[0].intent == "inform" for guess in reading.guesses)
    plural = (
        mark.text.endswith("s")
        and not reading.domain.slots[slot].label.endswith("s")
        and mark.cue != "cost"
    )
    if (
        searchable
        and _in_question(reading, at)
        and (not of_item or (plural and "about_item" not in clause and not reading.named))
    ):
        if not wishes or (clause & {"options", "list"} and "ask" in clause):
            reading.guess("options", slot)
        elif "ask" in clause or mark.cue in ("cost", "where"):
            reading.guess("request", slot)
        else:
            return
    elif slot == NAME and not (reading.has_item or _in_question(reading, at)):
        return
    elif not searchable or (
        reading.has_item
        and (_in_question(reading, at) or not wishes)
        and not (wishes and "ask" not in clause and mark.cue == "")
    ):
        reading.guess("request", slot, chance=min(SURE, mark.chance))
    elif len(reading.words) == mark.end - mark.start or reading.words[mark.start - 1] == "by":
        reading.guess("options", slot)
    else:
        return
    mark.used = True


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
