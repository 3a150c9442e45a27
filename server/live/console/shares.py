"""Shares with their uncertainty."""

from scipy.stats import binomtest


def share(count: int, total: int) -> tuple[float, float, float] | None:
    """Return the share and Wilson's 95% interval for it."""
    if not total:
        return None
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return count / total, float(low), float(high)
