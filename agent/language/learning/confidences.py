"""Corrects the rules' confidences with a logistic regression fitted to a corpus.

Each candidate wish c gets  p(c) = σ(logit(p₀(c)) + w·x(c)),  p₀ being the rules' own chance. The
weights are pulled towards zero, so with little data the rules stand. Features name no value.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.acts import Act
from askless.agent.domain.wish import DONTCARE
from askless.agent.language.corpora.sentences import Sentence
from askless.agent.language.reading.guesses import Guess
from askless.agent.language.reading.reading import Reading

_PENALTY: Final = 0.5
_SITUATION: Final = 2.0
"""The size of a feature of the situation. A word's is 1, so its weight is held back more."""
_UNGUESSED: Final = 0.02
_WORTH_SAYING: Final = 0.3


class _Candidate(NamedTuple):
    act: Act
    guess: Guess | None
    features: dict[str, float]

    def offset(self) -> float:
        chance = _UNGUESSED if self.guess is None else min(max(self.guess.chance, 0.01), 0.99)
        return math.log(chance / (1 - chance))


class Reweigher:
    def __init__(self, weights: dict[str, float]) -> None:
        self._weights = weights

    @classmethod
    def fit(cls, read: Sequence[tuple[Sentence, list[_Candidate]]]) -> Self:
        from scipy import optimize, sparse, special  # Only a corpus needs them; they load slowly.

        rows = [(sentence, one) for sentence, found in read for one in found]
        columns: dict[str, int] = {}
        cells = [
            (row, columns.setdefault(feature, len(columns)))
            for row, (_, one) in enumerate(rows)
            for feature in one.features
        ]
        if not cells:
            return cls({})
        sizes = [size for _, one in rows for size in one.features.values()]
        x = sparse.csr_array((sizes, tuple(np.array(cells).T)))
        y = np.array([s.state.get(one.act.slot or "") == one.act.value for s, one in rows])
        offsets = np.array([one.offset() for _, one in rows])

        def loss(w: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            z = offsets + x @ w
            value = np.sum(np.logaddexp(0, z) - y * z) + _PENALTY / 2 * w @ w
            return float(value), x.T @ (special.expit(z) - y) + _PENALTY * w

        fitted = optimize.minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B")
        return cls(dict(zip(columns, fitted.x.tolist(), strict=True)))

    def apply(self, reading: Reading) -> None:
        weights = self._weights
        for one in candidates(reading):
            z = one.offset() + sum(weights.get(name, 0.0) * x for name, x in one.features.items())
            chance = (1 + math.tanh(z / 2)) / 2
            if one.guess is not None:
                one.guess.chance = chance
            elif chance >= _WORTH_SAYING:
                reading.guesses.append(Guess((one.act,), chance))


def candidates(reading: Reading) -> list[_Candidate]:
    """Return the wishes that the rules found, and those that a turn can imply without a word."""
    return [
        _Candidate(act, guess, _named(source, *_features(reading, act, source)))
        for source, act, guess in _sources(reading)
        if reading.dialogue.accepted.get(act.slot or "") != act.value
    ]


def _named(source: str, situation: list[str], worded: list[str]) -> dict[str, float]:
    return {
        f"{source} {feature}": size
        for features, size in ((worded, 1.0), (situation, _SITUATION))
        for feature in features
    }


def _sources(reading: Reading) -> Iterator[tuple[str, Act, Guess | None]]:
    put = {act.slot: act.value for act in reading.dialogue.last_acts if act.intent == "confirm"}
    given = {
        guess.acts[0].slot: guess for guess in reading.guesses if guess.acts[0].intent == "inform"
    }
    for slot in reading.lexicon.valued:
        guess = given.get(slot)
        if guess is None:
            if slot in put and "no" not in reading.cues:
                yield "put", Act("inform", slot, put[slot]), None
            elif slot in reading.asked:
                yield "any", Act("inform", slot, DONTCARE), None
            continue
        act = guess.acts[0]
        if act.op == "=" and guess.rival is None and len(guess.acts) == 1:
            yield "any" if act.value == DONTCARE else "value", act, guess


def _features(reading: Reading, act: Act, source: str) -> tuple[list[str], list[str]]:
    """Return the features of the situation, and those of the words."""
    slot = act.slot or ""
    words = list(reading.words)
    own = []
    for mark in reading.marks:
        slots = [sense.slot for sense in mark.entry.senses if mark.used] or mark.entry.slots
        if slots:
            kind = "value" if mark.entry.senses else "label"
            words[mark.start : mark.end] = [f"<{kind} {slot in slots}>"] * (mark.end - mark.start)
            own += [mark] if slot in slots else []
    context = f"{slot in reading.asked} {slot in reading.dialogue.accepted}"
    situation = ["", context, f"asked {len(reading.asked)} {context}"]
    for first in (guess.acts[0] for guess in reading.guesses):
        whose = first.slot and first.slot == slot
        situation.append(f"with {first.intent} {whose} {first.value == DONTCARE}")
    worded = [slot, *(f"cue {cue}" for cue in sorted(reading.cues))]
    padded = ["<s>", *words, "</s>"]
    if source == "value":
        strange = {mark.end for mark in reading.marks if mark.unknown()}
        situation += ["after an unknown word" for mark in own if mark.start in strange]
        for mark in own:
            before, after = padded[mark.start], padded[mark.end + 1]
            worded += [f"said {mark.text}", f"after {before}", f"before {after}"]
    else:
        worded += [*words, *map(" ".join, pairwise(padded))]
    return situation, worded
