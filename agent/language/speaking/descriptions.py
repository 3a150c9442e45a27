"""Describes items and searches: "a cheap Thai restaurant in the north with a terrace"."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from askless.agent.dialogue.people.replies import BLANK
from askless.agent.domain.clock import CLOCK
from askless.agent.domain.domain import Domain
from askless.agent.domain.inference.headings import SIDE_PRICE, says
from askless.agent.domain.matches import Matches
from askless.agent.domain.nouns import plural_of, singular_of
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE, Filter, Wish
from askless.agent.language.english.grammar import (
    is_adjective,
    joined,
    spaced,
    with_article,
)
from askless.agent.language.english.headings import BRANDS
from askless.agent.language.english.knowledge import ENGLISH, listed
from askless.agent.language.speaking.columns.clock import ClockPhrasing
from askless.agent.language.speaking.columns.number import NumberPhrasing
from askless.agent.language.speaking.columns.plain import Phrasing
from askless.agent.language.speaking.columns.yes_no import FlagPhrasing
from askless.agent.language.vocabulary.item_names import CODES
from askless.agent.language.vocabulary.measures import in_order
from askless.agent.language.vocabulary.yes_no_columns import flag_values

_REMEMBERED: Final = 2048
_PAIRS: Final = frozenset(listed(ENGLISH.pairs))
_PLURAL_VERBS: Final = {"is": "are", "isn't": "aren't", "doesn't": "don't", "has": "have"}
_VAGUE_NOUNS: Final = frozenset(
    listed("property, home, place, venue, vehicle, pet, animal, attraction, plant, letting, dish")
)
_ATTRIBUTIVE: Final = ("garden", "family", "luxury", "water", "farm", "pot", "holiday", "budget")
_KIND_LABELS: Final = (
    "type",
    "kind",
    "category",
    "genre",
    "food",
    "cuisine",
    "style",
    "model",
    "breed",
    "course",
    "activity",
    "product",
)


class Describer:
    """`neighbours` are the plurals of any other catalogues that the same chat can be about."""

    def __init__(self, domain: Domain, neighbours: Sequence[str] = ()) -> None:
        self.domain, self.neighbours = domain, neighbours
        self.slots = {name: _phrasing(domain, name) for name in domain.slots}
        self._values = lru_cache(maxsize=256)(self._count_values)
        self._items = lru_cache(maxsize=_REMEMBERED)(self._describe)
        self._answerable = lru_cache(maxsize=_REMEMBERED)(self._filled_slots)
        self._noun = spaced(domain.noun)
        head, to, purpose = self._noun.partition(" to ")
        self._plural = (
            plural_of(head) + to + purpose if self._noun != domain.noun else domain.plural
        )

    def items(self, wishes: Iterable[tuple[str, Wish]], count: int | None = 1) -> str:
        """Name one item with its article, a number of them, or with None the bare plural."""
        return self._items(tuple(wishes), count)

    def _describe(self, wishes: Iterable[tuple[str, Wish]], count: int | None) -> str:
        chosen = [
            (self.slots[slot], wish)
            for slot, wish in wishes
            if wish != DONTCARE and slot in self.slots
        ]
        chosen.sort(key=lambda pair: distance_from_noun(pair[0]))
        paired = self._plural in _PAIRS
        noun = self._noun if count == 1 and not paired else self._plural
        if chosen and (kinds := self._as_nouns(*chosen[0])):
            noun = joined(kinds if noun == self._noun else [*map(plural_of, kinds)], "or")
            del chosen[0]
        modifiers = list(dict.fromkeys(words.modifier(wish) for words, wish in chosen))
        before = [modifier.text for modifier in reversed(modifiers) if modifier.before]
        after = [modifier.text for modifier in modifiers if not modifier.before]
        text = " ".join([*before, noun, *_chained(after, plural=count != 1)])
        if paired and count is not None:
            text = f"{'pair' if count == 1 else 'pairs'} of {text}"
        return with_article(text) if count == 1 else text if count is None else f"{count:,} {text}"

    def _as_nouns(self, words: Phrasing, wish: Wish) -> list[str]:
        """Return the kinds in a wish if they name the item better than its noun: "a cottage"."""
        kinds = wish.any_of if isinstance(wish, Filter) else (wish,)
        if distance_from_noun(words) or not words.before or "describe" in words.slot.wording:
            return []
        singular = [singular_of(words.value(kind)) for kind in kinds]
        vague = not _VAGUE_NOUNS.isdisjoint(self._noun.split()) or words.plural_values
        nouns = all(
            kind.casefold().endswith(self._noun)
            or self._noun in kind.casefold().split()
            or (
                vague
                and not is_adjective(kind)
                and not kind.casefold().endswith(("ing", *_ATTRIBUTIVE))
            )
            for kind in singular
        )
        return singular if nouns else []

    def answerable(self, row: int, told: Collection[str | None] = ()) -> list[str]:
        """Return the labels of the facts that could be asked for, those never searched first."""
        return [self.slots[slot].label for slot in self._answerable(row) if slot not in told]

    def _filled_slots(self, row: int) -> list[str]:
        domain = self.domain
        return [
            slot
            for slot in sorted(domain.slots, key=lambda slot: _dullness(domain, slot))
            if slot != NAME and not self.slots[slot].flag and domain.cell(row, slot)
        ]

    def values(self, slot: str, rows: Matches) -> list[str]:
        """Return the values that the rows have, in their own order or else commonest first."""
        return list(self._values(slot, rows.bits))

    def _count_values(self, slot: str, bits: int) -> list[str]:
        column, rows = self.domain.columns[slot], Matches(bits, self.domain.columns, ())
        counts = np.bincount(column.codes[rows.rows()], minlength=len(column.levels))
        totals: Counter[str] = Counter()
        for code in np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 500)]:
            for value in (column.levels[code],) if column.parts is None else column.parts[code]:
                if value not in ("", BLANK):
                    totals[value] += int(counts[code])
        words = self.slots[slot]
        return [
            *map(words.spelt, in_order([value for value, _ in totals.most_common()], words.ranks))
        ]

    def amounts(self, slot: str, rows: Matches, shares: Sequence[float]) -> list[float]:
        """Return quantiles of a numeric slot over the rows, or nothing if no row has an amount."""
        column = self.domain.columns[slot]
        if column.numbers is None:
            return []
        counts = np.bincount(column.codes[rows.rows()], minlength=len(column.levels))
        present = column.numbers[(counts > 0) & ~np.isnan(column.numbers)]
        if not present.size:
            return []
        return [float(x) for x in np.quantile(present, shares, method="nearest")]

    def span(self, slot: str, rows: Matches) -> str:
        """Return "from £5 to £20" for a numeric slot, or the one amount, or nothing."""
        words, ends = self.slots[slot], self.amounts(slot, rows, (0, 1))
        if not ends or not isinstance(words, NumberPhrasing):
            return ""
        low, high = map(words.amount, ends)
        return low if low == high else f"from {low} to {high}"


def _phrasing(domain: Domain, name: str) -> Phrasing:
    slot = domain.slots[name]
    if slot.unit == CLOCK:
        return ClockPhrasing(domain, slot)
    if flag_values(domain, name):
        return FlagPhrasing(domain, slot)
    return (NumberPhrasing if slot.kind == "number" else Phrasing)(domain, slot)


def _dullness(domain: Domain, slot: str) -> tuple[bool, bool]:
    """Order facts for suggesting: codes and list prices last, and before them those searched by."""
    label = domain.slots[slot].label
    return says(label, CODES) or says(label, SIDE_PRICE), slot in domain.searchable


def distance_from_noun(words: Phrasing) -> int:
    """Order modifiers as English does: the kind next to the noun, the price furthest from it."""
    label = words.label.casefold()
    if isinstance(words, ClockPhrasing):
        return 5 + label.startswith(("arriv", "end", "clos"))
    if label == "day":
        return 4
    if label.endswith(_KIND_LABELS) and "fuel" not in label:
        return 0
    if BRANDS.search(label) or label in ("material", "fabric"):
        return 1
    return 4 if words.scale is ENGLISH.scales["price"] else 3 if words.flag or words.ranks else 2


def _chained(phrases: list[str], plural: bool) -> list[str]:
    """Join what follows a noun, saying "with" and "that" once each."""
    groups: dict[str, list[str]] = {"": [], "with": [], "without": [], "that": []}
    for phrase in phrases:
        phrase = f"that isn't {phrase[4:]}" if phrase.startswith("not ") else phrase
        first, _, rest = phrase.partition(" ")
        if first == "that" and plural:
            verb, _, tail = rest.partition(" ")
            rest = f"{_PLURAL_VERBS.get(verb, verb.removesuffix('s'))} {tail}".strip()
        groups[first if first in groups else ""].append(rest if first in groups else phrase)
    prices = [phrase for phrase in groups[""] if phrase.startswith("for ")]
    chain = [phrase for phrase in groups[""] if phrase not in prices]
    if len(chain) > 1 and chain[-2].startswith("leaving "):
        chain.insert(-1, "and")
    having = [
        f"{word} {joined(groups[word], last)}"
        for word, last in (("with", "and"), ("without", "or"))
        if groups[word]
    ]
    chain += [" and ".join(having)] if having else []
    return [*chain, *prices, *([f"that {joined(groups['that'])}"] if groups["that"] else [])]
