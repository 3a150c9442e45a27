"""The phrases that stand for a column's values: whole, by a synonym, or in part."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from askless.agent.domain.slot import Slot
from askless.agent.language.english.headings import ORIGINS
from askless.agent.language.english.knowledge import (
    ENGLISH,
    initials,
    listed,
    nationalities,
    synonyms_of,
    word_counts,
)
from askless.agent.language.english.tokens import stems
from askless.agent.language.vocabulary.entries import EXACT, Phrasebook, Sense
from askless.agent.language.vocabulary.measures import MIDDLING

_SYNONYM: Final = 0.95
_PART: Final = 0.85
_EVERYDAY: Final = 60_000
"""A word used more often than this turns up in chat without meaning the catalogue's value."""
_MOST_SHARING: Final = 6
_FEW_LEVELS: Final = 200


def add_values(book: Phrasebook, slot: Slot) -> None:
    for value in slot.values:
        for phrase in (value, *slot.value_synonyms.get(value, ())):
            entry = book.entry(phrase)
            entry.punctuated |= not phrase.replace(" ", "").isalnum()
            weak = entry.filler or bool(entry.cue) or phrase.replace(".", "").isdigit()
            if not any(sense.slot == slot.name for sense in entry.senses):
                entry.senses.append(Sense(slot.name, (value,), EXACT, weak))


def add_value_synonyms(book: Phrasebook, slot: Slot) -> None:
    for value in slot.values:
        others = nationalities if ORIGINS.search(slot.label.casefold()) else synonyms_of
        spelt_out = initials(slot.label).get(value.casefold())
        for phrase in [spelt_out] if spelt_out else others(value.casefold()):
            entry = book.entry(phrase)
            if not any(sense.chance == EXACT or sense.slot == slot.name for sense in entry.senses):
                weak = entry.filler or (phrase in MIDDLING and len(value) > 1)
                entry.senses.append(Sense(slot.name, (value,), _SYNONYM, weak))


def add_value_parts(book: Phrasebook, slot: Slot) -> None:
    """Let "i7" stand for "Intel Core i7", and "Intel" for every value that has the word."""
    holders: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for value in slot.values:
        words = tuple(stems(value))
        if 1 < len(words) <= 5:
            spans = {words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1)}
            for part in sorted(spans - {words}):
                holders[part].append(value)
    for part, values in holders.items():
        known = [book.entries.get(word) for word in part]
        plain = [bool(entry and (entry.filler or entry.cue)) for entry in known]
        lettered = len(part) == 2 and len(part[0]) == 1 and part[1].isdigit()
        if len(values) > _MOST_SHARING or ((plain[0] or plain[-1]) and not lettered):
            continue
        entry = book.entry(list(part))
        side = book.entries.get("".join(part).removesuffix("ern"), entry)
        if side is not entry and side.senses:
            entry.senses = side.senses
        if entry.slots or entry.units or any(sense.chance > _PART for sense in entry.senses):
            continue
        everyday = word_counts().get(part[0], 0) > _EVERYDAY or not part[0].isalpha()
        entry.senses.append(Sense(slot.name, tuple(values), _PART, len(part) == 1 and everyday))


def add_colours(book: Phrasebook, slot: Slot) -> None:
    """Take any colour as a wish for one, be it part of a value or not in the catalogue at all."""
    if slot.label.casefold().removesuffix("s") not in ("colour", "color"):
        return
    for colour in listed(ENGLISH.colours):
        entry = book.entry(colour)
        entry.senses = [
            sense._replace(weak=False) if sense.slot == slot.name else sense
            for sense in entry.senses
        ] or [Sense(slot.name, (colour,), _PART, False)]


def add_answers(book: Phrasebook, slot: Slot, cells: Sequence[str]) -> None:
    """Know the short cells of a column that cannot be searched, so as to say that it cannot."""
    for cell in cells if len(cells) <= _FEW_LEVELS else ():
        if cell.replace(" ", "").isalpha() and cell.count(" ") < 2 and book.find(cell) is None:
            book.entry(cell).senses.append(Sense(slot.name, (cell,), _PART, False))
