"""The one place where the terms of the reward are summed."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Terms: TypeAlias = dict[str, NDArray[np.float32]]

MOST_EXTRA: Final = 0.5
"""Shaping and bonus together refund at most this much of a turn's cost of 1."""
_EXTRAS: Final = ("shaping", "bonus")


def total(terms: Terms) -> NDArray[np.float32]:
    """Sum per-turn terms. `penalty` is given as a positive number and subtracted."""
    signed = [
        -values if name == "penalty" else values
        for name, values in terms.items()
        if name not in _EXTRAS
    ]
    if extras := [terms[name] for name in _EXTRAS if name in terms]:
        signed.append(np.minimum(np.sum(extras, axis=0), MOST_EXTRA))
    return np.asarray(np.sum(signed, axis=0), dtype=np.float32)
