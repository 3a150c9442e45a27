"""The one place where the terms of the reward are summed."""

import numpy as np
from numpy.typing import NDArray

from askless.reward_model.model import Terms


def total(terms: Terms) -> NDArray[np.float32]:
    """Sum per-turn terms. `penalty` is given as a positive number and subtracted."""
    signed = [-values if name == "penalty" else values for name, values in terms.items()]
    return np.sum(signed, axis=0, dtype=np.float32)
