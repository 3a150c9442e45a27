"""Whether ratings still mean anything.

People may come to dislike dialogues that did what was asked: that is taste. They do not come to
like those that plainly failed. So only answers about plain failures are evidence here.
"""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from askless.reward_model.success.ledger import Rating

PLAIN_FAILURE: Final = 0.04
"""A dialogue to which simulation gives a lower chance of success than this."""
_PLAIN_SUCCESS: Final = 0.8
_HONEST: Final = 0.3
_SENSELESS: Final = 0.7
"""How often careless raters praise a plain failure, and how often random or hostile ones do."""
_WARY: Final = 2.0
_ALARM: Final = 4.8
_CEILING: Final = 2 * _ALARM
_LATELY: Final = 16
_MOST_COMPLAINTS: Final = 7


class Trust(NamedTuple):
    """When `wary`, plain failures are worth asking about, to settle the matter."""

    trustworthy: bool
    wary: bool


def trust(ratings: Sequence[Rating]) -> Trust:
    """Run a CUSUM test. Trust is lost at the alarm, and back once the evidence has run down."""
    answers = [rating for rating in ratings if rating.asked]
    evidence, trusted = 0.0, True
    for answer in answers:
        if answer.guess < PLAIN_FAILURE:
            odds = answer.likelihood(0, _SENSELESS) / answer.likelihood(0, _HONEST)
            evidence = min(max(evidence + math.log(odds), 0.0), _CEILING)
            trusted = evidence < _ALARM if trusted else evidence == 0
    complaints = sum(a.guess > _PLAIN_SUCCESS and not a.label.success for a in answers[-_LATELY:])
    return Trust(trusted, not trusted or evidence > _WARY or complaints > _MOST_COMPLAINTS)


def dissent(ratings: Sequence[Rating]) -> float:
    """Return the share of the latest answers about plain successes that call them failures."""
    latest = [r for r in ratings if r.asked and r.guess > _PLAIN_SUCCESS][-_LATELY:]
    return sum(not rating.label.success for rating in latest) / _LATELY
