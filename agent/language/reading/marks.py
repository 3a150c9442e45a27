"""Cuts a turn into marks: the stretches of words that mean something, or that are unknown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Final

from askless.agent.domain.domain import Domain
from askless.agent.language.english.knowledge import word_counts
from askless.agent.language.english.spelling import Speller
from askless.agent.language.english.tokens import PAUSES, STOPS, amount_in, tokenise
from askless.agent.language.vocabulary.entries import EXACT, Entry
from askless.agent.language.vocabulary.item_names import Named, Names
from askless.agent.language.vocabulary.lexicon import Lexicon

_UNKNOWN: Final = Entry()
_FILLER: Final = Entry(filler=True)
_POLITE: Final = ("please", "thank", "one", "now", "later", "soon", "then", "for", "bye")
_QUESTION_WORDS: Final = ("ask", "where", "when", "how", "cost")
LONGEST_TEXT: Final = 1000
_MOST_MARKS: Final = 60
"""Rules compare marks with each other, and one long turn must not hold up every other chat."""
_STOCK_PHRASE: Final = 40
"""Turns this short recur, as "no preference" and the quick replies do, so their marks are kept."""
_FAMILIAR: Final = 60_000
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
    names: Sequence[str] = ()
    part_of: Sequence[str] = ()
    """The names that hold these words without being them."""
    used: bool = False

    def copy(self) -> "Mark":
        place = self.start, self.end, self.clause, self.sentence
        meaning = self.cue, self.amount, self.names, self.part_of
        return Mark(self.entry, self.text, *place, self.chance, *meaning)

    def unknown(self) -> bool:
        return self.entry is _UNKNOWN and self.amount is None and not self.names


@dataclass(slots=True)
class Marked:
    marks: list[Mark]
    tokens: list[str]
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
        self._stock = lru_cache(maxsize=1024)(self._mark)

    def mark(self, text: str, shown: Collection[str] = ()) -> Marked:
        """Mark the longest phrase at each word. A word of a `shown` name can stand for it."""
        if len(text) <= _STOCK_PHRASE:
            kept = self._stock(text)
            if not shown or self._names.words.isdisjoint(kept.words):
                marks = [mark.copy() for mark in kept.marks]
                return Marked(marks, kept.tokens, kept.words, kept.questions)
        return self._mark(text, shown)

    def _mark(self, text: str, shown: Collection[str] = ()) -> Marked:
        tokens: list[str] = []
        places: list[tuple[int, int]] = []
        questions = set()
        clause = sentence = 0
        for token in tokenise(text[:LONGEST_TEXT]):
            if token == "?":
                questions.add(sentence)
            if token in STOPS or token in PAUSES:
                clause, sentence = clause + 1, sentence + (token in STOPS)
            else:
                tokens.append(token)
                places.append((clause, sentence))
        read = self._speller.read_all(tokens)
        words = [word for word, _ in read]
        marks: list[Mark] = []
        start = turns = 0
        while start < len(words) and len(marks) < _MOST_MARKS:
            entry, end = self._phrase(words, places, start)
            if entry.cue and end > start + 1 and self._begins_value(words, places, end - 1):
                entry, end = self._phrase(words[: end - 1], places, start)
            if entry is _UNKNOWN:
                entry = self._lexicon.entries.get(self._speller.base(words[start]), entry)
            names: Sequence[str] = ()
            part_of: Sequence[str] = ()
            if words[start] in self._names.words:
                named = self._names.at(words, start)
                part_of = named.names if named and not named.whole else ()
                if (
                    named
                    and named.end >= end + _is_value(entry)
                    and self._is_name(words, start, named, shown)
                ):
                    entry, names, end = _UNKNOWN, named.names, named.end
            turns += entry.cue == "but"
            amount = amount_in(tokens[start]) if end == start + 1 and not names else None
            if not entry.filler or entry.cue or entry.names_something() or words[start] == "one":
                clause, sentence = places[start]
                chance = min(chance for _, chance in read[start:end])
                said = " ".join(tokens[start:end])
                place = start, end, clause + turns, sentence
                marks.append(Mark(entry, said, *place, chance, entry.cue, amount, names, part_of))
            start = end
        return Marked(_settled(marks, words), tokens, words, questions)

    def _phrase(
        self, words: list[str], places: list[tuple[int, int]], start: int
    ) -> tuple[Entry, int]:
        """Return the longest phrase that begins at a word, and where it ends."""
        entries, beginnings = self._lexicon.entries, self._lexicon.beginnings
        found, key, begun = (_UNKNOWN, start + 1), "", True
        for end in range(start + 1, len(words) + 1):
            key += words[end - 1]
            entry = entries.get(key)
            # Two short words may run together by chance, as "to go" does into "Togo".
            if entry and (begun or len(key) > 5 or key not in word_counts()):
                runs_on = (
                    end < len(words) and places[end] == places[start] and words[end] not in _POLITE
                )
                if entry.closing and runs_on and not entry.senses:
                    found = (_FILLER, end) if end == start + 1 else found
                elif entry.punctuated or places[end - 1] == places[start]:
                    found = (entry, end)
            begun = key in beginnings
            if not begun and end > start + 1:
                break
        return found

    def _begins_value(self, words: list[str], places: list[tuple[int, int]], start: int) -> bool:
        """Say whether a value runs on from a word, as "over-ear" does from the cue "and over"."""
        entry, end = self._phrase(words, places, start)
        return end > start + 1 and _is_value(entry)

    def _is_name(self, words: list[str], start: int, named: Named, shown: Collection[str]) -> bool:
        """Say whether words that fit a name are meant as one, not in their everyday sense."""
        entries, said = self._lexicon.entries, words[start : named.end]
        seen = any(name in shown for name in named.names)
        if named.whole and len(said) > 1:
            plain = all(word in entries and entries[word].filler for word in said)
            return "".join(said) not in entries and (seen or not plain)
        counts = [
            word_counts().get(word, 0) for word in said if word not in entries and word.isalpha()
        ]
        alone = len(words) == len(said) or words[start - 1] == "about"
        if not counts:
            return named.whole and said[0].isdigit() and (seen or len(said[0]) > 4)
        if named.whole:
            return alone or seen or counts[0] < _FAMILIAR
        if (
            words[named.end : named.end + 1]
            and words[named.end] in entries
            and entries[words[named.end]].slots
            and not seen
        ):
            return False
        return min(counts) < (_FAMILIAR if seen else _DISTINCTIVE) or len(counts) > 1


def same_slot(one: Mark, other: Mark) -> bool:
    return any(a.slot == b.slot for a in one.entry.senses for b in other.entry.senses)


def _is_value(entry: Entry) -> bool:
    """Say whether a phrase is a value in full, which only a longer name outranks."""
    return any(sense.chance == EXACT and not sense.weak for sense in entry.senses)


def _is_article(marks: list[Mark], at: int) -> bool:
    """Tell the "a" of "a dryer" from that of "A rated", in a catalogue with grades."""
    mark = marks[at]
    if mark.text != "a" or at + 1 == len(marks) or marks[at + 1].clause != mark.clause:
        return False
    slots = {sense.slot for sense in mark.entry.senses}
    labelled = any(
        slots.intersection(other.entry.slots) for other in marks[max(0, at - 1) : at + 2]
    )
    return not (labelled or marks[at + 1].cue in ("or", "and", "ok", "or_more", "or_less"))


def _settled(marks: list[Mark], words: list[str]) -> list[Mark]:
    """Settle the cues that depend on their neighbours."""
    marks = [mark for at, mark in enumerate(marks) if not _is_article(marks, at)]
    for before, mark in pairwise(marks):
        # "What is the cheapest?" does not ask about the item, as "is the food Thai?" does.
        if (
            mark.cue == "about_item"
            and mark.text.endswith(" the")
            and before.cue in _QUESTION_WORDS
        ):
            mark.cue = "can"
        # In "type of frame" the column is the frame, even if another is called type.
        if before.cue == "kind" and mark.entry.slots and words[before.end] == "of":
            before.entry = _FILLER
    for opening, label, but, value in zip(marks, marks[1:], marks[2:], marks[3:], strict=False):
        # "Any brand but Orbiq" excludes it; "any brand, but red" does not.
        of_label = any(sense.slot in label.entry.slots for sense in value.entry.senses)
        if (
            opening.cue == "any"
            and but.text == "but"
            and (of_label or label.cue in ("noun", "kind"))
        ):
            but.cue = "not"
    for mark in marks:
        if mark.cue == "kind" and mark.entry.slots:
            mark.cue = ""
    return marks
