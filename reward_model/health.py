"""How the live dialogues are going, and how far the estimate can be believed."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri
from torch import Tensor

from askless.reward_model.success import raters
from askless.reward_model.success.estimator import Estimator
from askless.reward_model.success.ledger import Rating
from askless.reward_model.success.opinion import guesses
from askless.reward_model.success.trust import dissent, trust

WINDOW: Final = 200
"""The live success rate is that of this many of the latest dialogues."""
_BINS: Final = 5
_SHIFTS: Final = np.linspace(-3, 3, 61)
_USUAL_SHIFT: Final = 0.4
_WIDEST_SHIFT: Final = 1.0
_RATES: Final = np.linspace(0, 1, 1001)


class Rate(Struct, frozen=True):
    """A share of dialogues, with its 95% interval."""

    estimate: float
    low: float
    high: float
    dialogues: int


class Bin(Struct, frozen=True):
    """Answers whose forecasts were alike: the mean forecast, and the share that said success.

    `expected` is the share that should have, given how often ratings are wrong.
    """

    forecast: float
    expected: float
    observed: float
    answers: int


class RaterRecord(Struct, frozen=True):
    """`reliability` is the chance that the rater is as truthful as most; `weight` counts labels."""

    labels: int
    reliability: float
    weight: float


class Health(Struct, frozen=True):
    """`success` is None before the first dialogue. `labels` are those that count."""

    success: Rate | None
    calibration: list[Bin]
    raters: dict[str, RaterRecord]
    trustworthy: bool
    dissent: float
    """Near 1, people reject nearly everything: by a new taste or in bad faith, which look alike."""
    wrong_ratings: float
    dialogues: int
    questions: int
    labels: int


def health(estimator: Estimator, latest: Tensor) -> Health:
    """`latest` are the points of the latest dialogues with people."""
    ratings = [rating for rating in estimator.ledger.counted() if rating.forecast is not None]
    answers = [rating for rating in ratings if rating.asked]
    flip, progress = raters.flip_rate(ratings), estimator.progress
    chances, guessed = estimator.opinion.chances(latest).numpy(), guesses(latest).numpy()
    return Health(
        live_rate(chances, guessed, answers) if len(latest) else None,
        _calibration(answers, flip),
        _records(ratings, flip),
        trust(ratings).trustworthy,
        dissent(ratings),
        flip,
        progress.dialogues,
        progress.questions,
        len(ratings),
    )


def live_rate(
    chances: NDArray[np.float64], guessed: NDArray[np.float64], answers: Sequence[Rating]
) -> Rate:
    """Return the share of successes among dialogues with these estimated chances.

    The estimator may be off by a shift b on the probit scale, the more so the further it has moved
    from what simulation `guessed`. Audit answers give the posterior of b, jointly with the share
    of wrong ratings; an answer's forecast leaves that answer out. Given b, the share of successes
    is nearly normal, so the result is a mixture of normals.
    """
    answers = [answer for answer in answers if answer.label.reason != "unsure"][-WINDOW:]
    agreed = _shifted(np.array([answer.held_out for answer in answers]))
    agreed = np.where([answer.label.success for answer in answers], agreed, 1 - agreed)
    usual = min(_WIDEST_SHIFT, _USUAL_SHIFT + abs(ndtri(chances.mean()) - ndtri(guessed.mean())))
    flips = raters.FLIPS[:, None, None]
    evidence = np.log(flips + (1 - 2 * flips) * agreed) * [answer.weight for answer in answers]
    logs = evidence.sum(2) + raters.LOG_FLIP_PRIOR[:, None] - (_SHIFTS / usual) ** 2 / 2
    belief = np.exp(logs - logs.max()).sum(0)
    belief /= belief.sum()
    shifted = _shifted(chances)
    means = shifted.mean(1)
    spreads = np.sqrt((shifted * (1 - shifted)).sum(1) + 0.25) / len(chances)
    below = (ndtr((_RATES[:, None] - means) / spreads) * belief).sum(1)
    low, middle, high = np.interp([0.025, 0.5, 0.975], below, _RATES).tolist()
    return Rate(middle, low, high, len(chances))


def _shifted(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return [shifts, chances]."""
    shifted: NDArray[np.float64] = ndtr(ndtri(chances) + _SHIFTS[:, None])
    return shifted


def _calibration(answers: Sequence[Rating], flip: float) -> list[Bin]:
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(_BINS)]
    for answer in answers:
        forecast = answer.forecast or 0.0
        groups[min(int(forecast * _BINS), _BINS - 1)].append((forecast, answer.label.success))
    means = [(*np.mean(group, 0).tolist(), len(group)) for group in groups if group]
    return [Bin(p, flip + (1 - 2 * flip) * p, observed, count) for p, observed, count in means]


def _records(ratings: Sequence[Rating], flip: float) -> dict[str, RaterRecord]:
    counts, credits = Counter(r.label.rater for r in ratings), raters.credits(ratings, flip)
    weights = dict.fromkeys(counts, 0.0)
    for rating in ratings:
        weights[rating.label.rater] += rating.weight
    return {name: RaterRecord(counts[name], credits[name], weights[name]) for name in counts}
