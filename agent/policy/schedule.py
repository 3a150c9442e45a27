"""A setting that changes as training goes on."""

import numpy as np


class Schedule:
    """Straight lines through the given {dialogues seen: value} points, level beyond them."""

    def __init__(self, points: dict[int, float]) -> None:
        self._seen, self._values = list(points), list(points.values())

    def __call__(self, seen: int) -> float:
        return float(np.interp(seen, self._seen, self._values))
