"""The benchmark's two belief vectors, whose length depends on the domain."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.belief import DISCOURSE_ACTS, METHODS
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.match_flags import MATCH_FLAGS, match_flags
from askless.agent.domain.domain import Domain
from askless.agent.domain.wish import DONTCARE, Wish

_RANKS: Final = 6


class FlatBelief:
    """One number for each value of each slot, then methods, discourse acts, requests and flags."""

    def __init__(self, domain: Domain) -> None:
        self._places: dict[str, dict[Wish, int]] = {}
        self._unsaid: dict[str, int] = {}
        at = 0
        for slot in domain.informable:
            values = (*domain.slots[slot].values, DONTCARE)
            self._places[slot] = {value: at + offset for offset, value in enumerate(values)}
            self._unsaid[slot] = at + len(values)
            at += len(values) + 1
        self._rest = at
        self.size = self.portable = (
            at + len(METHODS) + len(DISCOURSE_ACTS) + len(domain.slots) + 1 + MATCH_FLAGS
        )
        self._blank = np.zeros(self.size, dtype=np.float32)
        self._blank[list(self._unsaid.values())] = 1

    def encode(self, dialogue: Dialogue) -> NDArray[np.float32]:
        belief, vector = dialogue.belief, self._blank.copy()
        for slot, ranked in belief.wishes.items():
            places = self._places[slot]
            vector[self._unsaid[slot]] = belief.unsaid(slot)
            for wish, probability in ranked:
                if wish in places:
                    vector[places[wish]] = probability
        vector[self._rest :] = [
            *[belief.method.get(method, 0.0) for method in METHODS],
            *[belief.discourse.get(act, 0.0) for act in DISCOURSE_ACTS if act != "bye"],
            *[belief.requested.get(slot, 0.0) for slot in dialogue.domain.requestable],
            dialogue.just_offered,
            dialogue.just_found_nothing,
            *match_flags(dialogue),
        ]
        return vector


class RankedBelief:
    """GP-SARSA's vector: each slot's probabilities in falling order, and flags as (x, 1 − x).

    Ranks past the sixth are left out; they are almost always zero.
    """

    def __init__(self, domain: Domain) -> None:
        paired = len(domain.slots) + 2 + MATCH_FLAGS
        ranks = len(domain.informable) * (1 + _RANKS)
        self.size = self.portable = ranks + len(METHODS) - 1 + len(DISCOURSE_ACTS) + 2 * paired

    def encode(self, dialogue: Dialogue) -> NDArray[np.float32]:
        belief, domain = dialogue.belief, dialogue.domain
        vector: list[float] = []
        for slot in domain.informable:
            top = [probability for _, probability in belief.wishes.get(slot, ())[:_RANKS]]
            vector += (belief.unsaid(slot), *top, *[0.0] * (_RANKS - len(top)))
        vector += [belief.method.get(method, 0.0) for method in METHODS[1:]]
        vector += [belief.discourse.get(act, 0.0) for act in DISCOURSE_ACTS]
        paired = [belief.requested.get(slot, 0.0) for slot in domain.requestable]
        paired += (dialogue.just_offered, bool(dialogue.offers_since_no_match))
        paired += match_flags(dialogue)
        return np.array([*vector, *paired, *[1 - x for x in paired]], dtype=np.float32)
