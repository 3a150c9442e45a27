"""A simulated user's answer to "did that help?"."""

from random import Random


def rate(succeeded: bool, error: float, rng: Random) -> bool:
    """Return the truth, turned over with the chance `error`."""
    return succeeded != (rng.random() < error)
