"""Reads the ways of having no preference: "any area", "I don't mind", "forget the price"."""

from typing import Final

from askless.agent.domain.wish import DONTCARE
from askless.agent.language.reading.guesses import SURE
from askless.agent.language.reading.marks import Mark
from askless.agent.language.reading.reading import Reading

_LINKS: Final = ("kind", "or", "and", "can", "any", "to", "noun")
_EMPTY: Final = ("ok", "can", "no", "yes", "want", "seek", "thanks", "noun", "with")
"""The cues that can stand with "any" and leave it meaning any at all."""


def read_no_preference(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        if mark.used:
            continue
        if mark.cue in ("indifferent", "needless", "unsure"):
            _read_phrase(reading, at)
        elif mark.cue == "any":
            _read_any(reading, at)
        elif mark.cue == "anywhere" and _means_any_place(reading, at):
            _dont_care(reading, mark, [reading.lexicon.place] if reading.lexicon.place else [])


def _means_any_place(reading: Reading, at: int) -> bool:
    """Tell "anywhere is fine" and "anywhere in town" from "is there anywhere cheap?"."""
    in_town = reading.words[reading.marks[at].end :][:1] == ["in"]
    return in_town or reading.beside(at, 1, ("ok", "can", "thanks")) is None


def _read_phrase(reading: Reading, at: int) -> None:
    slots = _labels_along(reading, at, 1) or _labels_along(reading, at, -1)
    following = reading.beside(at, 1)
    if not slots and following is not None:
        implied = {"where": reading.lexicon.place, "cost": reading.lexicon.price}
        if slot := implied.get(following.cue):
            slots, following.used = [slot], True
        elif following.used and following.entry.senses:
            return  # "I don't mind Thai" accepts Thai.
        elif following.unknown() and reading.marks[at].cue == "needless":
            return
    if not slots and reading.marks[at].cue == "needless" and _softens(reading, at):
        return
    _dont_care(reading, reading.marks[at], slots)


def _softens(reading: Reading, at: int) -> bool:
    """Tell "parking is nice but not essential" from a "not essential" that answers a question."""
    return any(mark.entry.senses or mark.entry.slots for mark in reading.marks[:at])


def _read_any(reading: Reading, at: int) -> None:
    mark, lexicon = reading.marks[at], reading.lexicon
    following, label = reading.beside(at, 1), reading.beside(at, 1, ("kind",))
    between = reading.words[mark.end : label.start] if label else []
    determines = not mark.text.endswith("thing") and "the" not in between and len(between) < 4
    if label and mark.text in ("all", "every") and label.end < len(reading.words):
        # "All meals included" is not "all areas are fine".
        determines &= "ok" in reading.cues
    if label and label.entry.slots and not label.used and determines:
        slot = reading.domain.slots[label.entry.slots[0]]
        # "Any parking?" and "any spaces left?" ask whether there is some.
        amount = slot.kind == "number" and reading.has_item and slot.name != lexicon.price
        if not (amount or slot.name in lexicon.flags) or mark.sentence not in reading.questions:
            label.used = True
            _dont_care(reading, mark, [slot.name])
    elif following and following.cue == "kind":
        following.used = True
        _dont_care(reading, mark, reading.asked[:1] or lexicon.valued[:1])
    elif reading.words[mark.end : mark.end + 1] in (["part"], ["side"]) and lexicon.place:
        _dont_care(reading, mark, [lexicon.place])
    elif mark.text not in ("all", "every") or reading.asked:
        others = [*reading.along(at, -1), *reading.along(at, 1)]
        if all(other.cue in _EMPTY or other.text == "one" for other in others):
            _dont_care(reading, mark, [])


def _labels_along(reading: Reading, at: int, step: int) -> list[str]:
    slots = []
    for mark in reading.along(at, step):
        if mark.entry.slots and not mark.used and mark.entry.slots[0] in reading.domain.searchable:
            mark.used = True
            slots.append(mark.entry.slots[0])
        elif mark.cue not in _LINKS and mark.text not in ("what", "which"):
            break
    return slots


def _dont_care(reading: Reading, mark: Mark, slots: list[str]) -> None:
    """Free the slots. With none, it is whatever was asked, or else the whole search."""
    mark.used = True
    chance = min(SURE, mark.chance)
    for slot in slots:
        if slot in reading.domain.searchable and not reading.gives(slot):
            reading.guess("inform", slot, DONTCARE, chance)
    answered = reading.gives(reading.asked[0]) if reading.asked else bool(reading.guesses)
    if not slots and not answered:
        reading.guess("inform", None, DONTCARE, chance)
