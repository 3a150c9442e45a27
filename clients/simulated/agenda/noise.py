"""The benchmark's error model: a true act becomes a scored list of hypotheses."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from rapidfuzz.distance import Levenshtein

from askless.agent.dialogue.acts import Heard, Hypothesis
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.clients.simulated.agenda.utterance import TYPE, Item, Utterance, to_acts

_WITH_ITEM: Final = ("inform", "confirm", "affirm", "negate", "reqalts")
_BARE: Final = ("hello", "deny", "thankyou", "ack", "bye", "reqmore", "repeat", "null")
_INTENTS: Final = (*_WITH_ITEM, "request", *_BARE)
_NULL: Final[Utterance] = ("null", ())


class NoiseSet(NamedTuple):
    """Cumulative chances of list lengths and ranks, and each place's confidence (mean, sd)."""

    clean_length: list[float]
    error_length: list[float]
    rank: list[float]
    usual: list[tuple[float, float]]
    outranked: list[tuple[float, float]]


def _cumulative(*weights: float) -> list[float]:
    """Leave out the last sum, so that `bisect` cannot run past the end by rounding."""
    return [part / sum(weights) for part in accumulate(weights[:-1])]


def _normals(means: Sequence[float], variances: Sequence[float]) -> list[tuple[float, float]]:
    return list(zip(means, map(sqrt, variances), strict=True))


MODERATE: Final = NoiseSet(
    _cumulative(0.264, 0.215, 0.138, 0.099, 0.080),
    _cumulative(0.300, 0.068, 0.085, 0.072, 0.079),
    _cumulative(0, 0.179, 0.063, 0.027, 0.017),
    _normals((0.871, 0.103, 0.045, 0.032, 0.027, 0.049), (0.029, 0.010, 0.002, 0.001, 0, 0.001)),
    _normals((0.757, 0.179, 0.077, 0.048, 0.037, 0.065), (0.052, 0.014, 0.003, 0.001, 0, 0.002)),
)
SEVERE: Final = NoiseSet(
    _cumulative(0.147, 0.430, 0.212, 0.147, 0.048),
    _cumulative(0.351, 0.388, 0.158, 0.071, 0.020),
    _cumulative(0, 0.116, 0.027, 0.007, 0.002),
    _normals((0.905, 0.101, 0.017, 0.008, 0.005, 0.010), (0.016, 0.013, 0.002, 0.001, 0, 0.001)),
    _normals(
        (0.871, 0.164, 0.065, 0.043, 0.030, 0.054), (0.029, 0.020, 0.005, 0.002, 0.001, 0.003)
    ),
)


def hear_truly(utterance: Utterance, _: Random) -> Heard:
    return (Hypothesis(to_acts(utterance), 1.0),)


class Noise:
    """`seed` settles, for a whole run, which of equally close words get confused."""

    def __init__(self, domain: Domain, error_rate: float, table: NoiseSet, seed: int) -> None:
        self._domain = domain
        self._error_rate = error_rate
        self._table = table
        self._seed = seed
        self._values = {slot: (*domain.slots[slot].values, DONTCARE) for slot in domain.informable}
        self._neighbours = cache(self._find_neighbours)

    def hear(self, truth: Utterance, rng: Random) -> Heard:
        table, random = self._table, rng.random
        if random() < self._error_rate:
            length, rank = 1 + bisect(table.error_length, random()), bisect(table.rank, random())
        else:
            length, rank = 1 + bisect(table.clean_length, random()), 0
        listed = rank < length
        entries: list[Utterance] = []
        while len(entries) < length - listed:
            wrong = self._corrupt(truth, rng)
            if wrong != truth and wrong[0] != "bye" and wrong not in entries:
                entries.append(wrong)
        if listed:
            entries.insert(rank, truth)

        # Quirk: a list that lacks the truth is as confident as one that opens with it.
        normals = table.outranked if listed and rank else table.usual
        draws = [rng.gauss(mean, spread) for mean, spread in normals]
        draws = [0.01 if draw < 0.01 else 0.99 if draw > 0.99 else draw for draw in draws]
        total, leftover = sum(draws), sum(draws[length:])
        if _NULL in entries:
            draws[entries.index(_NULL)] += leftover
        else:
            entries.append(_NULL)
            draws[length] = leftover
        scored = zip(entries, draws, strict=False)
        return tuple([Hypothesis(to_acts(entry), draw / total) for entry, draw in scored])

    def _corrupt(self, utterance: Utterance, rng: Random) -> Utterance:
        intent, items = utterance
        draw = rng.random()
        if draw < 0.2 or not items or items[0][0] is None:
            intent = self._confuse("intents", intent, rng)
            if intent in _BARE:
                return intent, ()
            slot = rng.choice(self._domain.requestable)
            return intent, ((slot, None if intent == "request" else self._any_value(slot, rng)),)

        changed = list(items)
        if draw < 0.5:
            for at, (old, value) in enumerate(items):
                if old is None or old == TYPE:
                    break
                slot = self._confuse("slots", old, rng)
                changed[at] = slot, None if value is None else self._any_value(slot, rng)
        else:
            at = int(rng.random() * len(items))
            changed[at] = self._corrupt_value(items[at], rng)
        return intent, tuple(changed)

    def _corrupt_value(self, item: Item, rng: Random) -> Item:
        slot, value = item
        if slot is None or slot == TYPE or value is None:
            return item
        if slot == NAME or slot in self._domain.searchable:
            return slot, self._confuse(f"={slot}", value, rng)
        while (other := self._any_value(slot, rng)) == value:
            pass
        return slot, other

    def _any_value(self, slot: str, rng: Random) -> str | None:
        values = self._values.get(slot)
        return values[int(rng.random() * len(values))] if values else None

    def _confuse(self, group: str, word: str, rng: Random) -> str:
        words, cumulative = self._neighbours(group, word)
        return words[bisect(cumulative, rng.random())]

    def _find_neighbours(self, group: str, word: str) -> tuple[list[str], list[float]]:
        """`group` is "intents", "slots", or "=" and the slot whose values are meant."""
        groups = {"intents": _INTENTS, "slots": self._domain.requestable}
        others = [other for other in groups.get(group) or self._values[group[1:]] if other != word]
        Random(f"{self._seed} {group} {word}").shuffle(others)
        closeness = {other: 1 / Levenshtein.distance(word, other) for other in others}
        nearest = sorted(others, key=closeness.__getitem__, reverse=True)[:6]
        total = sum(closeness[other] for other in nearest)
        kept = [other for other in nearest if (group, other) != ("slots", NAME)] or [word]
        return kept, _cumulative(*(closeness.get(other, 0) / total + 0.15 for other in kept))
