"""Cuts a turn into stretches, each about the catalogue that it names."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

from askless.agent.dialogue.acts import Act
from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.language.english.knowledge import ENGLISH, listed, word_counts
from askless.agent.language.english.spelling import Speller
from askless.agent.language.english.tokens import stem
from askless.agent.language.multi.rules.links import END
from askless.agent.language.multi.rules.remainder import lowered
from askless.agent.language.multi.rules.rooms import is_one_of_several

_CLAUSE_END: Final = re.compile(r"(?<!\bst)[.!?;,] | (?=(?:and|also|then|but|plus|as well as) )")
_IN_PASSING: Final = re.compile(
    r"\b(?:near|near to|close to|next to|by to|far from|distance (?:of|from|to)|as|around|after"
    r"|before|instead of|rather than|not|(?:dont|not) (?:need|want)|(?:area|part) (?:\w+ )?of"
    r"|for(?= my)|same(?: \w+){1,4}(?= (?:the|my|our) )|with"
    r"|(?:it|they|that|which) (?:also )?(?:has|have|serves?|do|offers?|includes?))"
    r" (?:(?:the|my|our|that|an?|its own) )?$"
)
_END_OF_RIDE: Final = re.compile(
    r"\b(?:(?:and|for) (?:the|my|our) |(?:from|to|between|at|leav\w+|depart\w*|reach) "
    r"(?:(?!(?:an?|find|book|need|get|and|know|reserve|some)\b)\w+ ){0,3})$"
)
_DETERMINER: Final = re.compile(r"\b(?:an?|any|some|the|another) (?:good |nice )?$")
_OF_THE_ITEM: Final = re.compile(r"\b(?:does|is|do|are) (?:it|they|that)\b")
_LOOSE_WORD: Final = re.compile(r"[a-z]{4,}")
_RARE: Final = 100
_MOST_KINDS: Final = 100


class Stretch(NamedTuple):
    """`part` is None if the words name no catalogue."""

    part: Part | None
    text: str


class Mentions:
    def __init__(self, domain: MultiDomain) -> None:
        self._named: dict[str, Part] = {}
        self._hinted: dict[str, Part] = {}
        for part in domain.parts.values():
            noun = part.domain.noun
            self._hinted |= dict.fromkeys(listed(ENGLISH.errands.get(noun, "")), part)
            self._named |= dict.fromkeys(map(lowered, part.synonyms), part)
        for part in domain.parts.values():
            own = (part.name.replace("_", " "), part.domain.noun, part.domain.plural)
            self._named |= dict.fromkeys(map(lowered, own), part)
        self._nouns, self._hints = _any_of(self._named), _any_of(self._hinted)
        self._kinds = _kinds(domain, self._named)
        self._named |= self._kinds
        self._names = _any_of(self._named)
        self._words = {
            stem(word): word for word in self._named if word.isalpha() and word not in self._kinds
        }
        self._speller = Speller(dict.fromkeys(self._words, False), ())

    def stretches(self, text: str, focus: Part | None) -> list[Stretch]:
        """A clause that names nothing goes with the one before it. `text` is `lowered`."""
        text = _LOOSE_WORD.sub(self._respelled, text)
        parts = [focus, *(self._named[found[1]] for found in self._names.finditer(text))]
        riding = any(part and END in part.known for part in parts)
        stretches: list[Stretch] = []
        start = 0
        for end in (*(found.end() for found in _CLAUSE_END.finditer(text)), len(text)):
            part = next(self._meant(text, start, end, riding), None)
            if stretches and part in (None, stretches[-1].part):
                stretches[-1] = Stretch(stretches[-1].part, stretches[-1].text + text[start:end])
            else:
                stretches.append(Stretch(part, text[start:end]))
            start = end
        return stretches

    def hinted(self, text: str) -> Part | None:
        """Return the catalogue that words such as "hungry" suggest."""
        found = None if _OF_THE_ITEM.search(text) else self._hints.search(text)
        return found and self._hinted[found[1]]

    def is_hint(self, act: Act, part: Part) -> bool:
        """Say whether such a word has been taken for a wish that the catalogue cannot meet."""
        slot = part.domain.slots.get(act.slot or "")
        return act.value in self._hinted and not (slot and act.value in slot.values)

    def in_own_words(self, text: str, part: Part) -> str:
        """Put the catalogue's noun, which its reader knows, for its other names."""

        def own(found: re.Match[str]) -> str:
            names_it = self._named[found[1]] is part and not is_one_of_several(found)
            return part.domain.noun if names_it else found[0]

        return self._nouns.sub(own, text)

    def _meant(self, text: str, start: int, end: int, riding: bool) -> Iterator[Part]:
        for found in self._names.finditer(text, start, end):
            part, before = self._named[found[1]], text[max(0, found.start() - 40) : found.start()]
            an_end = riding and END not in part.known and _END_OF_RIDE.search(before)
            wanted = re.search(r"\bhelp (?:me )?with (?:an? )?$", before)
            station = text.startswith(" station", found.end()) and END in part.known
            # A kind of item counts as a noun does: "a park", but not "where can I park?".
            if found[1] in self._kinds and found[0] == found[1] and not _DETERMINER.search(before):
                continue
            if wanted or not (an_end or station or _IN_PASSING.search(before)):
                yield part

    def _respelled(self, found: re.Match[str]) -> str:
        if word_counts().get(found[0], 0) > _RARE or found[0] in self._named:
            return found[0]
        word, chance = self._speller.read(found[0])
        return self._words.get(word, found[0]) if chance > 0.7 else found[0]


def _kinds(domain: MultiDomain, taken: Collection[str]) -> dict[str, Part]:
    """Return the kinds of item, such as "museum", that one catalogue alone has."""
    found = [
        (lowered(value), part)
        for part in domain.parts.values()
        for slot in part.domain.searchable
        if part.domain.slots[slot].label.casefold() in ("type", "kind")
        for value in part.domain.slots[slot].values[:_MOST_KINDS]
    ]
    counts = Counter(value for value, _ in found)
    return {value: part for value, part in found if counts[value] == 1 and value not in taken}


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"\b({choices or '(?!)'})s?\b")
