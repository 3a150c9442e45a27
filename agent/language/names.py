"""Finds the names of items in a sentence, whole or in part."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Final

from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.language.tokens import stems

_INDEXED_BY_WORD: Final = 20_000


class Names:
    def __init__(self, domain: Domain) -> None:
        names = domain.columns[NAME].levels
        self._whole: dict[str, str] = {}
        self._by_word: dict[str, str | None] = {}
        for name in names:
            words = stems(name)
            words = words[1:] if len(words) > 1 and words[0] == "the" else words
            self._whole.setdefault(" ".join(words) + " ", name)
            if len(names) <= _INDEXED_BY_WORD:
                for word in words:
                    self._by_word[word] = name if self._by_word.get(word, name) == name else None
        self._sorted = sorted(self._whole)
        self.words = {word for key in self._sorted for word in key.split()}

    def at(self, words: Sequence[str], start: int) -> tuple[str, int, bool] | None:
        """Return the name that begins at a word, where the match ends, and whether it is whole.

        The longest whole name wins. Failing that, the words must begin or occur in only one name.
        """
        found = None
        key = ""
        for end in range(start, len(words)):
            key += words[end] + " "
            place = bisect_left(self._sorted, key)
            begun = [other for other in self._sorted[place : place + 2] if other.startswith(key)]
            if not begun:
                break
            if begun[0] == key or (len(begun) == 1 and not (found and found[2])):
                found = (self._whole[begun[0]], end + 1, begun[0] == key)
        only = self._by_word.get(words[start])
        return found or (None if only is None else (only, start + 1, False))
