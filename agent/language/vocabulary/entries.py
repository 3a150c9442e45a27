"""Phrases, and what each can mean."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from askless.agent.dialogue.acts import Acts
from askless.agent.language.english.tokens import stems
from askless.agent.language.vocabulary.measures import Degree

EXACT: Final = 0.99
"""The chance of a value that is spelt as the catalogue has it."""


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


class Phrasebook:
    """Entries are keyed by their stems run together, so "post code" finds "postcode"."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.beginnings: set[str] = set()
        self.words: dict[str, bool] = {}
        """Each word of any phrase, and whether it belongs to the catalogue."""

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
