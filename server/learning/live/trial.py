"""Decides whether a version that serves a share of live chats takes over."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

SHARE: Final = 0.5
DOUBTFUL_SHARE: Final = 0.15
CHATS: Final = 20
_LONGEST_SECONDS: Final = 2 * 86_400
_LEVEL: Final = 0.05
_NOTICEABLE: Final = 0.05


def is_over(chats: int, seconds: float) -> bool:
    """A quiet site does not wait for ever for its evidence."""
    return chats >= CHATS or (chats > 0 and seconds > _LONGEST_SECONDS)


def shown_worse(these: Sequence[float], those: Sequence[float]) -> bool:
    """Given each chat's chance of success, say whether these are noticeably and surely lower."""
    if not these or not those or fmean(those) - fmean(these) <= _NOTICEABLE:
        return False
    # Importing it takes half a second, which warm-up should not wait for.
    from scipy.stats import mannwhitneyu

    return bool(mannwhitneyu(these, those, alternative="less").pvalue < _LEVEL)
