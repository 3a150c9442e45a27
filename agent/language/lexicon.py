"""The phrases that mean something for one catalogue, and what each can mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from msgspec.structs import replace

from askless.agent.dialogue.acts import Acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME, Slot
from askless.agent.language.english import (
    CURRENCIES,
    ENGLISH,
    ORIGINS,
    listed,
    nationalities,
    synonyms_of,
    word_counts,
)
from askless.agent.language.grammar import label_of
from askless.agent.language.measures import GENERAL, MIDDLING, Degree, Measure, adjectives
from askless.agent.language.tokens import stems

EXACT: Final = 0.99
_SYNONYM: Final = 0.95
_PART: Final = 0.85
_EVERYDAY: Final = 60_000
"""A word used more often than this turns up in chat without meaning the catalogue's value."""
_MOST_SHARING: Final = 6
_ADJECTIVE_ENDINGS: Final = ("ian", "ese", "ish", "can", "ean")
_PLACES: Final = ("address", "village", "area", "town", "city", "country")
_FEW_LEVELS: Final = 200


class Sense(NamedTuple):
    """Values of a slot. A `weak` sense counts only when the slot is named or has been asked."""

    slot: str
    values: tuple[str, ...]
    chance: float
    weak: bool


@dataclass(slots=True)
class Entry:
    cue: str = ""
    filler: bool = False
    senses: list[Sense] = field(default_factory=list)
    slots: list[str] = field(default_factory=list)
    units: dict[str, float] = field(default_factory=dict)
    """The slots that can be measured in this, each with the factor that converts to its unit."""
    degree: Degree | None = None
    taught: Acts = ()
    punctuated: bool = False
    closing: bool = False

    def names_something(self) -> bool:
        return bool(self.senses or self.slots or self.units or self.degree or self.taught)


class Lexicon:
    """Entries are keyed by their stems run together, so "post code" finds "postcode"."""

    def __init__(self, domain: Domain) -> None:
        self.entries: dict[str, Entry] = {}
        self.beginnings: set[str] = set()
        self.words: dict[str, bool] = {}
        """Each word of any phrase, and whether it belongs to the catalogue."""
        slots = [slot for slot in domain.slots.values() if slot.name != NAME]
        self.measures = {slot.name: Measure(domain, slot) for slot in slots}
        self._add_english(domain)
        searchable = [domain.slots[name] for name in domain.searchable]
        valued = [slot for slot in searchable if slot.kind not in ("flag", "number")]
        # Each step leaves alone the phrases that an earlier, surer step has taken.
        for slot in valued:
            self._add_values(slot)
        for slot in domain.slots.values():
            for label in (label_of(slot), slot.name, *slot.synonyms):
                self._add_label(slot, label)
        for slot in valued:
            self._add_value_synonyms(slot)
        for slot in sorted(slots, key=lambda slot: slot.name not in domain.searchable):
            self._add_measure(slot)
            self._add_label_parts(slot)
        for slot in valued:
            self._add_value_parts(slot)
        for slot in slots:
            if slot.name not in domain.searchable and slot.kind in ("category", "text"):
                self._add_answers(slot, domain.columns[slot.name].levels)
        priced = (
            name
            for name, measure in self.measures.items()
            if measure.scale is ENGLISH.scales["price"]
        )
        self.price = self.slot_called("price") or next(priced, None)
        places = [name for label in _PLACES if (name := self.slot_called(label))]
        self.place = next((slot for slot in places if slot in domain.searchable), None)
        self.maker = self.slot_called("author") or self.slot_called("brand")
        self.address = next(iter(places), None)
        self.time = (
            self.slot_called("hours") or self.slot_called("time") or self.slot_called("year")
        )
        self.valued = [slot.name for slot in valued]
        self.kind = next(iter(self.valued), None)
        self.endings = {
            ending: slot.name
            for slot in reversed(valued)
            for ending, count in Counter(value[-3:].casefold() for value in slot.values).items()
            if count > 1 and ending in _ADJECTIVE_ENDINGS
        }
        """The slot that has several adjectives with an ending, such as the "ian" of "Indian"."""

    def entry(self, phrase: str | list[str], own: bool = True) -> Entry:
        """Return a phrase's entry, adding it if it is new."""
        words = stems(phrase) if isinstance(phrase, str) else phrase
        key = ""
        for word in words:
            self.beginnings.add(key)
            self.words[word] = own or self.words.get(word, False)
            key += word
        return self.entries.setdefault(key, Entry()) if key else Entry()

    def find(self, phrase: str) -> Entry | None:
        return self.entries.get("".join(stems(phrase)))

    def slot_called(self, label: str) -> str | None:
        entry = self.find(label)
        return entry.slots[0] if entry and entry.slots else None

    def _add_english(self, domain: Domain) -> None:
        for word in listed(ENGLISH.fillers):
            self.entry(word, own=False).filler = True
        for cue, phrases in ENGLISH.cues.items():
            for phrase in listed(phrases):
                self.entry(phrase, own=False).cue = cue
        for phrase in listed(ENGLISH.closing):
            self.entry(phrase, own=False).closing = True
        for word in ENGLISH.multipliers:
            self.entry(word, own=False).cue = "multiplier"
        for word, degree in adjectives(GENERAL, None):
            self.entry(word, own=False).degree = degree
        for noun in (domain.noun, domain.plural, *domain.noun.split()[-1:]):
            for phrase in (noun, *synonyms_of(noun)):
                self.entry(phrase).cue = "noun"

    def _add_values(self, slot: Slot) -> None:
        for value in slot.values:
            for phrase in (value, *slot.value_synonyms.get(value, ())):
                entry = self.entry(phrase)
                entry.punctuated |= not phrase.replace(" ", "").isalnum()
                weak = entry.filler or bool(entry.cue) or phrase.replace(".", "").isdigit()
                if not any(sense.slot == slot.name for sense in entry.senses):
                    entry.senses.append(Sense(slot.name, (value,), EXACT, weak))

    def _add_value_synonyms(self, slot: Slot) -> None:
        for value in slot.values:
            others = nationalities if ORIGINS.search(slot.label.casefold()) else synonyms_of
            for phrase in others(value.casefold()):
                entry = self.entry(phrase)
                if not any(
                    sense.chance == EXACT or sense.slot == slot.name for sense in entry.senses
                ):
                    weak = entry.filler or (phrase in MIDDLING and len(value) > 1)
                    entry.senses.append(Sense(slot.name, (value,), _SYNONYM, weak))

    def _add_value_parts(self, slot: Slot) -> None:
        """Let "i7" stand for "Intel Core i7", and "Intel" for every value that has the word."""
        holders: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for value in slot.values:
            words = tuple(stems(value))
            if 1 < len(words) <= 5:
                spans = {
                    words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1)
                }
                for part in sorted(spans - {words}):
                    holders[part].append(value)
        for part, values in holders.items():
            known = [self.entries.get(word) for word in part]
            plain = [bool(entry and (entry.filler or entry.cue)) for entry in known]
            lettered = len(part) == 2 and len(part[0]) == 1 and part[1].isdigit()
            if len(values) > _MOST_SHARING or ((plain[0] or plain[-1]) and not lettered):
                continue
            entry = self.entry(list(part))
            side = self.entries.get("".join(part).removesuffix("ern"), entry)
            if side is not entry and side.senses:
                entry.senses = side.senses
            if entry.slots or entry.units or any(sense.chance > _PART for sense in entry.senses):
                continue
            everyday = word_counts().get(part[0], 0) > _EVERYDAY or not part[0].isalpha()
            entry.senses.append(Sense(slot.name, tuple(values), _PART, len(part) == 1 and everyday))

    def _add_answers(self, slot: Slot, cells: Sequence[str]) -> None:
        """Know the short cells of a column that cannot be searched, so as to say that it cannot."""
        for cell in cells if len(cells) <= _FEW_LEVELS else ():
            if cell.replace(" ", "").isalpha() and cell.count(" ") < 2 and self.find(cell) is None:
                self.entry(cell).senses.append(Sense(slot.name, (cell,), _PART, False))

    def _add_label(self, slot: Slot, label: str) -> None:
        entry = self.entry(label)
        if slot.name not in entry.slots:
            entry.slots.append(slot.name)

    def _add_label_parts(self, slot: Slot) -> None:
        """Let "price" stand for "price range", and so "cost" too."""
        label = label_of(slot).casefold()
        words = label.replace("-", " ").split()
        given = [label, *words, *slot.synonyms]
        for phrase in (*words, *(other for word in given for other in synonyms_of(word))):
            known = self.find(phrase)
            taken = known and (known.filler or known.cue or known.slots or known.units)
            exact = known and any(sense.chance == EXACT for sense in known.senses)
            if not (taken or exact) and len(phrase) > 2:
                self._add_label(slot, phrase)

    def _add_measure(self, slot: Slot) -> None:
        measure = self.measures[slot.name]
        if measure.scale is not None:
            for word, degree in adjectives(measure.scale, slot.name):
                entry = self.entry(word, own=word in word_counts())
                if entry.degree is None or entry.degree.slot is None:
                    entry.degree = degree
        if measure.scale is ENGLISH.scales["year"] and self.find("year") is None:
            self._add_label(slot, "year")
        if measure.scale is ENGLISH.scales["price"]:
            self.entry("too much", own=False).degree = Degree(slot.name, -1, "comparative")
        if measure.scale is ENGLISH.scales["price"] and not slot.unit:
            for currency in CURRENCIES:
                for unit, factor in _units(replace(slot, unit=currency), ()):
                    self.entry(unit, own=False).units.setdefault(slot.name, factor)
        if slot.kind == "number":
            for unit, factor in _units(slot, listed(measure.scale.counts) if measure.scale else ()):
                self.entry(unit).units.setdefault(slot.name, factor)


def _units(slot: Slot, counted: Iterable[str]) -> list[tuple[str, float]]:
    """Return the ways of writing a slot's unit, and the units that convert to it."""
    unit = slot.unit.casefold()
    period = slot.label.partition(" per ")[2]
    rates = [f"{word} {period}" for word in ("a", "an", "per", "or") if period]
    found = [(phrase, 1.0) for phrase in (unit, *counted, *rates) if phrase]
    for quantity in ENGLISH.units:
        sizes = {name: size for names, size in quantity.items() for name in listed(names)}
        own = sizes.get(unit) or sizes.get(unit.removesuffix("s"))
        if own:
            found += [(name, size / own) for name, size in sizes.items() if name != "in"]
    return found
