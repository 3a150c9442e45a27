"""Means with 95% intervals."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from scipy.special import stdtrit


class Estimate(NamedTuple):
    """`margin` is half the width of Student's 95% interval, or None from a single sample."""

    mean: float
    margin: float | None

    def show(self, digits: int, scale: float = 1.0) -> str:
        mean = f"{self.mean * scale:.{digits}f}"
        return mean if self.margin is None else f"{mean} ± {self.margin * scale:.{digits}f}"


def estimate(samples: Sequence[float]) -> Estimate:
    count = len(samples)
    if count < 2:
        return Estimate(samples[0], None)
    return Estimate(fmean(samples), float(stdtrit(count - 1, 0.975)) * stdev(samples) / count**0.5)


def over_seeds(count: int) -> str:
    """Say in a table's title what its estimates rest on."""
    return f"{count} seeds, 95% intervals" if count > 1 else "1 seed"
