"""Whether ratings still mean anything.

People may come to dislike dialogues that did what was asked: that is taste. They do not come to
like those that plainly failed. So only answers about plain failures are evidence here.
"""

import math
from collections.abc import Sequence
from typing import Final

from askless.reward_model.success.ledger import Rating

PLAIN_FAILURE: Final = 0.1
"""A dialogue to which simulation gives a lower chance of success than this."""
_HONEST: Final = 0.3
_SENSELESS: Final = 0.7
"""The shares of plain failures that are praised by careless raters, and by random or hostile ones."""
_ALARM: Final = 4.5
_CEILING: Final = 2 * _ALARM


def trustworthy(ratings: Sequence[Rating]) -> bool:
    """Run a CUSUM test. Trust is lost at the alarm, and back once the evidence has run down."""
    evidence, trusted = 0.0, True
    for rating in ratings:
        if rating.asked and rating.guess < PLAIN_FAILURE:
            odds = rating.likelihood(0, _SENSELESS) / rating.likelihood(0, _HONEST)
            evidence = min(max(evidence + math.log(odds), 0.0), _CEILING)
            trusted = evidence < _ALARM if trusted else evidence == 0
    return trusted
