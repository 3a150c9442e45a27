"""Cuts a turn into marks: the stretches of words that mean something, or that are unknown."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from askless.agent.domain.domain import Domain
from askless.agent.language.english import word_counts
from askless.agent.language.lexicon import Entry, Lexicon
from askless.agent.language.names import Names
from askless.agent.language.spelling import Speller
from askless.agent.language.tokens import PAUSES, STOPS, amount_in, tokenise

_UNKNOWN: Final = Entry()
_LONGEST_TEXT: Final = 1000
_DISTINCTIVE: Final = 3000
"""A word used less often than this can stand for the one name that holds it."""


@dataclass(slots=True, eq=False)
class Mark:
    """`chance` is that of the words having been read right. A rule sets `used` on taking it."""

    entry: Entry
    text: str
    start: int
    end: int
    clause: int
    sentence: int
    chance: float
    cue: str = ""
    amount: float | None = None
    name: str | None = None
    used: bool = False

    def unknown(self) -> bool:
        return self.entry is _UNKNOWN and self.amount is None and self.name is None


@dataclass(slots=True)
class Marked:
    marks: list[Mark]
    words: list[str]
    questions: set[int]
    """The sentences that end in a question mark."""


class Marker:
    def __init__(self, domain: Domain, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._names = Names(domain)
        self.learn_words()

    def learn_words(self) -> None:
        """Take in the words that the lexicon has gained."""
        self._speller = Speller(self._lexicon.words, self._names.words)

    def mark(self, text: str, shown: Collection[str] = ()) -> Marked:
        """Mark the longest phrase at each word. `shown` names can be meant by any of their words."""
        tokens: list[str] = []
        places: list[tuple[int, int]] = []
        questions = set()
        clause = sentence = 0
        for token in tokenise(text[:_LONGEST_TEXT]):
            if token == "?":
                questions.add(sentence)
            if token in STOPS or token in PAUSES:
                clause, sentence = clause + 1, sentence + (token in STOPS)
            else:
                tokens.append(token)
                places.append((clause, sentence))
        read = [self._speller.read(token) for token in tokens]
        words = [word for word, _ in read]
        marks = []
        start = turns = 0
        while start < len(words):
            entry, end = self._phrase(words, places, start)
            name = None
            if words[start] in self._names.words:
                named = self._names.at(words, start)
                if named and named[1] >= end and self._is_name(words, start, named, shown):
                    entry, name, end = _UNKNOWN, named[0], named[1]
            turns += entry.cue == "but"
            amount = amount_in(tokens[start]) if end == start + 1 and name is None else None
            if not entry.filler or entry.cue or entry.names_something() or words[start] == "one":
                clause, sentence = places[start]
                chance = min(chance for _, chance in read[start:end])
                said = " ".join(tokens[start:end])
                marks.append(
                    Mark(
                        entry,
                        said,
                        start,
                        end,
                        clause + turns,
                        sentence,
                        chance,
                        entry.cue,
                        amount,
                        name,
                    )
                )
            start = end
        return Marked(marks, words, questions)

    def _phrase(
        self, words: list[str], places: list[tuple[int, int]], start: int
    ) -> tuple[Entry, int]:
        entries, beginnings = self._lexicon.entries, self._lexicon.beginnings
        key = words[start]
        found = (entries.get(key, _UNKNOWN), start + 1)
        for at in range(start + 1, len(words)):
            begun = key in beginnings
            if not begun and at > start + 1:
                break
            key += words[at]
            entry = entries.get(key)
            # Two short words may run together by chance, as "to go" does into "Togo".
            if (
                entry
                and (begun or len(key) > 5 or key not in word_counts())
                and (entry.punctuated or places[at] == places[start])
            ):
                found = (entry, at + 1)
        return found

    def _is_name(
        self, words: list[str], start: int, named: tuple[str, int, bool], shown: Collection[str]
    ) -> bool:
        """Say whether words that fit a name are meant as one, not in their everyday sense."""
        name, end, whole = named
        entries = self._lexicon.entries
        own = [word for word in words[start:end] if word not in entries and word.isalpha()]
        if whole and end - start > 1:
            known = entries.get("".join(words[start:end]))
            plain = all(word in entries and entries[word].filler for word in words[start:end])
            return known is None and (not plain or name in shown)
        if not own:
            return whole and not words[start].isalpha() and len(words[start]) > 4
        alone = len(words) == end - start or words[start - 1] == "about"
        rare = any(word_counts().get(word, 0) < _DISTINCTIVE for word in own)
        return name in shown or rare or (whole and alone) or (end - start > 1 and len(own) > 1)
