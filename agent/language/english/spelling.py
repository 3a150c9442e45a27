"""Finds the known word behind a typo or another form of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Final

from rapidfuzz import process
from rapidfuzz.distance import OSA

from askless.agent.language.english.knowledge import word_counts
from askless.agent.language.english.tokens import stem

_ENDINGS: Final = (
    "side",
    "ally",
    "ing",
    "ern",
    "ery",
    "ish",
    "age",
    "ly",
    "ed",
    "er",
    "le",
    "t",
    "e",
    "y",
)
_RARE: Final = 600
"""A real word used less often than this, such as "cheep", is more likely a slip than meant."""
_SHORTENED: Final = 0.9
"""The chance that "tues" stands for the one word of the catalogue that begins so."""
_ONE_SLIP: Final = 0.97
_SEARCHED: Final = 3000


class Speller:
    """`words` says of each known word whether it is the catalogue's own; those win a tie."""

    def __init__(self, words: Mapping[str, bool], name_words: Iterable[str]) -> None:
        self._counts = word_counts()
        self._words = dict.fromkeys(name_words, False) | dict(words)
        own = sorted((word for word, own in words.items() if own and len(word) > 3), key=len)
        self._roots = {_root(word): word for word in reversed(own)}
        self._shortened: dict[str, list[str]] = {}
        for word in own[-_SEARCHED:]:
            for end in range(4, len(word) - 2):
                self._shortened.setdefault(word[:end], []).append(word)
        self._by_start: dict[str, list[str]] = {}
        spelt = [word for word in self._words if word.isalpha() and len(word) > 2]
        # A large vocabulary is split by first letters, which people seldom get wrong.
        self._start = 0 if len(spelt) <= _SEARCHED else 1 if len(spelt) <= 10 * _SEARCHED else 2
        for word in spelt:
            self._by_start.setdefault(word[: self._start], []).append(word)
        self.read = lru_cache(maxsize=2**14)(self._read)

    def read_all(self, tokens: Sequence[str]) -> list[tuple[str, float]]:
        """Read each token. A slip in "at least" that became "at last" would turn a bound round."""
        read = [self.read(token) for token in tokens]
        for at in range(1, len(tokens)) if "at" in tokens else ():
            slip = self._counts.get(tokens[at], 0) <= _RARE and tokens[at - 1] == "at"
            if slip and OSA.distance(tokens[at], "least") == 1:
                read[at] = "least", _ONE_SLIP
        return read

    def base(self, word: str) -> str:
        """Return the catalogue's word that this is a form of, as "priced" is of "price"."""
        return self._form_of(word) or word

    def _form_of(self, word: str) -> str | None:
        known = self._roots.get(_root(word)) or self._roots.get(word)
        # "Far" is no form of "fare", nor "win" of "wine".
        return None if known == word + "e" else known

    def _read(self, token: str) -> tuple[str, float]:
        """Return the stem that a token stands for, and the chance that it does."""
        word = stem(token)
        if word in self._words or len(token) < 3 or not token.isalpha():
            return word, 1.0
        count = max(self._counts.get(token, 0), self._counts.get(word, 0))
        if (count or word.endswith("side")) and (form := self._form_of(word)):
            return form, 0.95
        if count <= _RARE and len(meant := self._shortened.get(token, [])) == 1:
            return meant[0], _SHORTENED
        if count > _RARE or (count and len(token) < 5):
            return word, 1.0
        reach = 1 if count or len(token) < 7 else 2
        choices = self._by_start.get(word[: self._start], ())
        near = sorted(
            (
                distance,
                not self._words[known],
                known[0] != word[0],
                -self._counts.get(known, 0),
                known,
            )
            for form in {token, word}
            for known, distance, _ in process.extract(
                form, choices, scorer=OSA.distance, score_cutoff=reach
            )
            if len(known) > len(token) or len(token) > 3
        )
        if not near:
            return self.base(word), 0.9
        distance, _, first_differs, _, known = near[0]
        chance = _ONE_SLIP if distance == 1 and len(known) > 4 else 0.9
        rivals = {other[-1] for other in near if other[:2] == (distance, False)}
        doubts = bool(count) + 3 * first_differs + 2 * (len(rivals) > 1)
        return known, chance * 0.8**doubts


def _root(word: str) -> str:
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= (5 if ending == "t" else 3):
            # British spelling doubles the l of "cancelling" and "travelled".
            return re.sub("(?<=..e)ll$", "l", word.removesuffix(ending).removesuffix("e"))
    return word
