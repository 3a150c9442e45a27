"""The phrases that mean something for one catalogue, and what each can mean."""

import re
from collections import Counter
from typing import Final

from msgspec.structs import replace

from askless.agent.dialogue.acts import Act
from askless.agent.domain.domain import Domain
from askless.agent.domain.inference.headings import any_of, says
from askless.agent.domain.price import price_slot
from askless.agent.domain.slot import NAME, Slot
from askless.agent.language.english.grammar import label_of
from askless.agent.language.english.headings import HOSTS, MAKERS, ORIGINS
from askless.agent.language.english.knowledge import (
    CURRENCIES,
    ENGLISH,
    listed,
    synonyms_of,
    word_counts,
)
from askless.agent.language.vocabulary.entries import EXACT, Phrasebook
from askless.agent.language.vocabulary.measures import (
    GENERAL,
    Degree,
    Measure,
    adjectives,
    units_of,
)
from askless.agent.language.vocabulary.value_phrases import (
    add_answers,
    add_colours,
    add_value_parts,
    add_value_synonyms,
    add_values,
)
from askless.agent.language.vocabulary.yes_no_columns import flag_values

_ADJECTIVE_ENDINGS: Final = ("ian", "ese", "ish", "can", "ean")
_PLACES: Final = ("address", "village", "area", "town", "city", "country")
_TIMES: Final = (r"\bhours$", r"^(?!play|run|cook|prep).*\btime$", r"\bdate\b|^available|^day$")
_COPIES_NAME: Final = any_of("sku handle slug")
_DIMENSIONS: Final = ("length", "width", "depth", "height")
_ALSO_CALLED: Final = {"beds": "bedrooms", "quantity": "stock", "inventory": "stock"}


class Lexicon(Phrasebook):
    """General English with a catalogue's own words, and the columns that play a known part."""

    def __init__(self, domain: Domain) -> None:
        super().__init__()
        slots = [slot for slot in domain.slots.values() if slot.name != NAME]
        self.measures = {slot.name: Measure(domain, slot) for slot in slots}
        self.flags = {slot.name: pair for slot in slots if (pair := flag_values(domain, slot.name))}
        """The values for yes and no of each column that holds only those."""
        self.price = price_slot(domain)
        self._add_english(domain)
        searchable = [domain.slots[name] for name in domain.searchable]
        valued = [s for s in searchable if s.kind != "number" and s.name not in self.flags]
        # Each step leaves alone the phrases that an earlier, surer step has taken.
        for slot in valued:
            add_values(self, slot)
        for slot in domain.slots.values():
            for label in (label_of(slot), slot.label, slot.name, *slot.synonyms):
                self._add_label(slot, label)
        for slot in valued:
            add_value_synonyms(self, slot)
        for slot in sorted(
            slots, key=lambda s: (s.name != self.price, s.name not in domain.searchable)
        ):
            self._add_measure(domain, slot)
            self._add_label_parts(slot)
        for slot in valued:
            add_value_parts(self, slot)
        for slot in valued:
            add_colours(self, slot)
        self._add_dimensions()
        for slot in slots:
            worded = slot.kind in ("category", "text") and not says(slot.label, _COPIES_NAME)
            if worded and slot.name not in domain.searchable:
                add_answers(self, slot, domain.columns[slot.name].levels)
        self.price = self.price or self.slot_called("price")
        places = [name for label in _PLACES if (name := self.slot_called(label))]
        self.place = next((slot for slot in places if slot in domain.searchable), None)
        self.maker = self.slot_called("author") or self.slot_called("brand")
        self.origin = next((s.name for s in valued if ORIGINS.search(s.label.casefold())), None)
        self.address = next(iter(places), None)
        timed = (s.name for pattern in _TIMES for s in slots if re.search(pattern, s.label))
        self.time = next(timed, None) or self.slot_called("year")
        people = (s.name for s in slots if HOSTS.search(s.label) or MAKERS.search(s.label))
        self.person = next(people, None)
        self.valued = [slot.name for slot in valued]
        self.kind = next(iter(self.valued), None)
        self.endings = {
            ending: slot.name
            for slot in reversed(valued)
            for ending, count in Counter(value[-3:].casefold() for value in slot.values).items()
            if count > 1 and ending in _ADJECTIVE_ENDINGS
        }
        """The slot that has several adjectives with an ending, such as the "ian" of "Indian"."""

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

    def _add_label(self, slot: Slot, label: str) -> None:
        entry = self.entry(label)
        if slot.name not in entry.slots:
            entry.slots.append(slot.name)

    def _add_label_parts(self, slot: Slot) -> None:
        """Let "price" stand for "price range", and so "cost" too."""
        label = label_of(slot).casefold()
        words = label.replace("-", " ").split()
        given = [label, *words, *slot.synonyms]
        words += [_ALSO_CALLED[word] for word in words if word in _ALSO_CALLED]
        words += listed(scale.nouns) if (scale := self.measures[slot.name].scale) else []
        for phrase in (*words, *(other for word in given for other in synonyms_of(word))):
            known = self.find(phrase)
            taken = known and (known.filler or known.cue or known.slots or known.units)
            exact = known and any(sense.chance == EXACT for sense in known.senses)
            # "5 players" speaks of both the fewest and the most that there can be.
            paired = known and known.slots and self.measures[slot.name].limit and not known.filler
            if (paired or not (taken or exact)) and len(phrase) > 2:
                self._add_label(slot, phrase)

    def _add_dimensions(self) -> None:
        """Let "the dimensions" ask for the width, the depth and so on together."""
        slots = [slot for label in _DIMENSIONS if (slot := self.slot_called(label))]
        for word in ("dimensions", "measurements"):
            if slots and self.find(word) is None:
                self.entry(word).taught = tuple(Act("request", slot) for slot in slots)

    def _add_measure(self, domain: Domain, slot: Slot) -> None:
        measure = self.measures[slot.name]
        if measure.scale is not None:
            for word, degree in adjectives(measure.scale, slot.name):
                entry = self.entry(word, own=word in word_counts())
                if entry.degree is None or entry.degree.slot is None:
                    entry.degree = degree
        if measure.scale is ENGLISH.scales["year"] and self.find("year") is None:
            self._add_label(slot, "year")
        if slot.kind == "number" and "Free" in domain.columns[slot.name].levels[:1]:
            self.entry("free").taught = (Act("inform", slot.name, "0", "<="),)
        if measure.scale is ENGLISH.scales["price"] and self.find("too much") is None:
            self.entry("too much", own=False).degree = Degree(slot.name, -1, "comparative")
        if measure.scale is ENGLISH.scales["price"] and not slot.unit:
            for currency in CURRENCIES:
                for unit, factor in units_of(replace(slot, unit=currency), ()):
                    self.entry(unit, own=False).units.setdefault(slot.name, factor)
        if slot.kind == "number":
            for unit, factor in units_of(
                slot, listed(measure.scale.counts) if measure.scale else ()
            ):
                self.entry(unit).units.setdefault(slot.name, factor)
        # Elsewhere the "p" of "7 p.m." or "4p" is no sum of money.
        if slot.unit == "£" and ((measure.amounts > 0) & (measure.amounts < 1)).any():
            for unit in ("p", "pence"):
                self.entry(unit).units.setdefault(slot.name, 0.01)
