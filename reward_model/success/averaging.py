"""Weighs the Gaussian process against the guess from simulation.

A process that is loose enough to learn a new taste from a few dozen labels also fits their noise.
So it is believed only as far as it has forecast answers better than the guess, and only where the
two really disagree.
"""

import math
from collections.abc import Sequence
from typing import Final

from scipy.special import expit
from torch import Tensor

from askless.reward_model.success.ledger import Rating

_AT_FIRST: Final = -2.5
_LEAST: Final = -4.0
"""The log odds for the process. They never sink so far that a new taste could not raise them."""
_SLIGHT: Final = 0.3
"""A difference between the two chances that is well below this is taken for noise."""


def belief_in_process(ratings: Sequence[Rating], flip: float) -> float:
    """Return the posterior chance that the process forecasts answers, and not the guess."""
    log_odds = _AT_FIRST
    for rating in ratings:
        odds = rating.likelihood(rating.learned, flip) / rating.likelihood(rating.guess, flip)
        log_odds = max(_LEAST, log_odds + rating.weight * math.log(odds))
    return float(expit(log_odds))


def averaged(guesses: Tensor, learned: Tensor, belief: float | None) -> Tensor:
    """Return the chances of success. `belief` is None where the guess has no say."""
    if belief is None:
        return learned
    change = learned - guesses
    kept: Tensor = 1 - (-(change / _SLIGHT).square()).exp()
    return guesses + belief * kept * change
