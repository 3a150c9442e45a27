"""The focus tracker: b'(v) = e(v) + max(0, 1 − Σe)·b(v), e being one turn's evidence."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Final, TypeAlias

from msgspec import Struct

from askless.agent.domain.wish import Wish

METHODS: Final = ("none", "byconstraints", "byname", "finished", "byalternatives", "restart")
DISCOURSE_ACTS: Final = ("none", "ack", "hello", "repeat", "silence", "thankyou", "bye")

Weights: TypeAlias = dict[Wish, float]
_PROBABILITY: Final = itemgetter(1)


class Evidence(Struct, gc=False):
    """What one turn says, summed over its hypotheses and weighted by their confidences.

    `support` speaks for wishes: a value, or a filter for any-of, exclusions and bounds. `against`
    takes that share of a wish's probability away, and `reset` that share of everything believed.
    """

    support: dict[str, Weights] = {}
    against: dict[str, Weights] = {}
    reset: float = 0.0
    requested: dict[str, float] = {}
    method: dict[str, float] = {}
    discourse: dict[str, float] = {}


class Belief:
    """What the user seems to want.

    `wishes` holds, for each slot mentioned so far, wishes with their probabilities, likeliest
    first. What is left of one is the chance that the user has said nothing about the slot.
    """

    __slots__ = ("discourse", "method", "requested", "wishes")

    def __init__(self) -> None:
        self.wishes: dict[str, list[tuple[Wish, float]]] = {}
        self.requested: dict[str, float] = {}
        self.method: dict[str, float] = {"none": 1.0}
        self.discourse: dict[str, float] = {"none": 1.0}

    def update(self, evidence: Evidence) -> None:
        """Take in a turn. The method is left to the rule set, as the two treat it differently."""
        if evidence.reset:
            for slot, ranked in self.wishes.items():
                self._lower(slot, {wish: evidence.reset for wish, _ in ranked})
        for slot, shares in evidence.against.items():
            self._lower(slot, shares)
        for slot, support in evidence.support.items():
            weights = support.copy()
            kept = 1.0 - sum(support.values())
            if kept > 0:
                for wish, probability in self.wishes.get(slot, ()):
                    weights[wish] = weights.get(wish, 0.0) + kept * probability
            self.wishes[slot] = sorted(weights.items(), key=_PROBABILITY, reverse=True)
        for slot, weight in evidence.requested.items():
            self.requested[slot] = min(1.0, self.requested.get(slot, 0.0) + weight)
        self.discourse = evidence.discourse

    def unsaid(self, slot: str) -> float:
        """Return the chance that the user has expressed no wish for the slot."""
        return max(0.0, 1.0 - sum(map(_PROBABILITY, self.wishes.get(slot, ()))))

    def _lower(self, slot: str, shares: Mapping[Wish, float]) -> None:
        lowered = [(wish, p * (1 - shares.get(wish, 0.0))) for wish, p in self.wishes.get(slot, ())]
        left = (entry for entry in lowered if entry[1] > 0)
        self.wishes[slot] = sorted(left, key=_PROBABILITY, reverse=True)
