"""Notices when answers stop fitting the forecasts, as they do when people's taste changes."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from askless.reward_model.success.ledger import Rating

_ALARM = 4.0
_JUMP = 0.7
"""After an alarm, the old taste and the new correlate by exp(−_JUMP)."""
_MEMORY = 20_000
"""Without one, they correlate by 1/e after this many dialogues."""
_LEAST_FLIP: Final = 0.08


class Timeline(NamedTuple):
    """The kernel's time for each label, how far alarms have moved it, and the present surprise."""

    times: list[float]
    jumped: float
    surprise: float


def time_at(tick: int, jumped: float) -> float:
    return tick / _MEMORY + jumped


def timeline(ratings: Sequence[Rating], flip: float) -> Timeline:
    """Run Page's (1954) CUSUM test of "answers are coin tosses" against "the forecasts hold".

    An alarm sets the labels since the surprise began apart in time from those before.
    """
    flip = max(flip, _LEAST_FLIP)
    jumps, surprise, began = [0.0] * len(ratings), 0.0, 0
    for at, rating in enumerate(ratings):
        if rating.asked and rating.forecast is not None:
            surprise -= rating.weight * math.log(2 * rating.likelihood(rating.forecast, flip))
        if surprise > _ALARM:
            jumps[began] = _JUMP
        if not 0 < surprise <= _ALARM:
            surprise, began = 0.0, at + 1
    times, jumped = [], 0.0
    for rating, jump in zip(ratings, jumps, strict=True):
        jumped += jump
        times.append(time_at(rating.tick, jumped))
    return Timeline(times, jumped, surprise)
