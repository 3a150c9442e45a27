"""Finds the names of items in a sentence, whole or in part."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from askless.agent.domain.domain import Domain
from askless.agent.domain.inference.headings import any_of, says
from askless.agent.domain.slot import NAME
from askless.agent.language.english.tokens import stems

_INDEXED_BY_WORD: Final = 20_000
CODES: Final = any_of("id sku ref reference ean upc isbn (item|product|stock)_(code|no|number)")
_MOST_CANDIDATES: Final = 12
_MOST_VARIANTS: Final = 250


class Named(NamedTuple):
    """The names that some words may mean, where the words end, and whether they are all of one."""

    names: Sequence[str]
    end: int
    whole: bool


def _codes(domain: Domain) -> Iterator[tuple[str, str]]:
    """Yield the public codes that each stand for one item, such as "SH-1004", with its name."""
    for slot in domain.slots.values() if domain.size <= _INDEXED_BY_WORD else ():
        if says(slot.label, CODES) and len(domain.columns[slot.name].levels) == domain.size:
            for row in range(domain.size):
                if len(code := domain.cell(row, slot.name)) > 3 and not code.isalpha():
                    yield code, domain.cell(row, NAME)


class Names:
    def __init__(self, domain: Domain) -> None:
        names = domain.columns[NAME].levels
        self._whole: dict[str, list[str]] = {}
        self._by_word: dict[str, list[str]] = {}
        for name in names:
            # Items that share a name are told apart in brackets, which people leave out.
            for form in {name, name.partition(" (")[0]}:
                words = stems(form)
                words = words[1:] if len(words) > 1 and words[0] == "the" else words
                self._whole.setdefault(" ".join(words) + " ", []).append(name)
            if len(names) <= _INDEXED_BY_WORD:
                for word in set(stems(name.partition(" (")[0])):
                    self._by_word.setdefault(word, []).append(name)
        for code, name in _codes(domain):
            self._whole.setdefault(" ".join(stems(code)) + " ", [name])
        self._sorted = sorted(self._whole)
        self.words = {word for key in self._sorted for word in key.split()}

    def at(self, words: Sequence[str], start: int) -> Named | None:
        """Find the longest whole name that begins at a word, or else the names that hold it."""
        found = None
        key = ""
        for end in range(start + 1, len(words) + 1):
            key += words[end - 1] + " "
            place = bisect_left(self._sorted, key)
            nearby = self._sorted[place : place + _MOST_CANDIDATES]
            if not nearby or not nearby[0].startswith(key):
                break
            if nearby[0] == key:
                found = Named(self._whole[key][:_MOST_VARIANTS], end, True)
            elif found is None or not found.whole:
                begun = [self._whole[other][0] for other in nearby if other.startswith(key)]
                found = Named(begun, end, False)
        holders = self._by_word.get(words[start])
        return found or (Named(holders[:_MOST_CANDIDATES], start + 1, False) if holders else None)
