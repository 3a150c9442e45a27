"""Decides whether a version that serves a share of live chats takes over."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from scipy.stats import mannwhitneyu

SHARE: Final = 0.5
CHATS: Final = 20
_LONGEST_SECONDS: Final = 2 * 86_400
_LEVEL: Final = 0.05
_NOTICEABLE: Final = 0.05


def is_over(chats: int, seconds: float) -> bool:
    """A quiet site does not wait for ever for its evidence."""
    return chats >= CHATS or (chats > 0 and seconds > _LONGEST_SECONDS)


def shown_worse(trial: Sequence[float], live: Sequence[float]) -> bool:
    """Given each chat's chance of success, say if the trial's are noticeably and surely lower."""
    if not live or fmean(live) - fmean(trial) <= _NOTICEABLE:
        return False
    return bool(mannwhitneyu(trial, live, alternative="less").pvalue < _LEVEL)
