"""Notices when answers stop fitting the forecasts, as they do when people's taste changes."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Final, NamedTuple

from torch import Tensor

from askless.reward_model.reading.reader import CHANGED, TIME
from askless.reward_model.success.ledger import Rating, column

_ALARM: Final = 4.0
_JUMP: Final = 0.7
"""After an alarm, the old taste and the new correlate by exp(−_JUMP)."""
_MEMORY: Final = 20_000
"""Without one, they correlate by 1/e after this many dialogues."""
_LEAST_FLIP: Final = 0.08


class Timeline(NamedTuple):
    """The number of alarms before each label, and the surprise that has built up since the last."""

    alarms: list[int]
    surprise: float


def date(points: Tensor, ticks: Sequence[int], alarms: Sequence[int]) -> None:
    """Fill in when each point was, or all of them if given one tick."""
    points[:, TIME] = column(ticks) / _MEMORY + column(alarms) * _JUMP
    points[:, CHANGED] = column(alarms) > 0


def timeline(ratings: Sequence[Rating], flip: float) -> Timeline:
    """Run Page's (1954) CUSUM test of "answers are coin tosses" against "the forecasts hold".

    An alarm sets the labels since the surprise began apart in time from those before.
    """
    flip = max(flip, _LEAST_FLIP)
    changes, surprise, began, spent = [0] * len(ratings), 0.0, 0, -1
    for at, rating in enumerate(ratings):
        # Forecasts that were made along with one that raised an alarm could not yet heed it.
        if rating.asked and rating.forecast_after != spent:
            surprise -= rating.weight * math.log(2 * rating.likelihood(rating.learned, flip))
        if surprise > _ALARM:
            changes[began], spent = 1, rating.forecast_after
        if not 0 < surprise <= _ALARM:
            surprise, began = 0.0, at + 1
    return Timeline(list(accumulate(changes)), surprise)
