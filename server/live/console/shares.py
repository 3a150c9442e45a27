"""Shares with their uncertainty."""

from math import sqrt
from statistics import NormalDist
from typing import Final

_Z_SQUARED: Final = NormalDist().inv_cdf(0.975) ** 2


def share(count: int, total: int) -> tuple[float, float, float] | None:
    """Return the share and Wilson's 95% interval for it.

    scipy.stats has the interval too, but importing it would make a server start a fifth slower.
    """
    if not total:
        return None
    middle, weight = count + _Z_SQUARED / 2, total + _Z_SQUARED
    margin = sqrt(_Z_SQUARED * (count * (total - count) / total + _Z_SQUARED / 4))
    return count / total, max(0.0, (middle - margin) / weight), min(1.0, (middle + margin) / weight)
