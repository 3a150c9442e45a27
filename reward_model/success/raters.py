"""How often ratings are wrong, whose are, and how much each may count."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.reward_model.success.ledger import Rating

FLIPS: Final = np.linspace(0.01, 0.45, 23)
"""The shares of wrong ratings that are considered."""
LOG_FLIP_PRIOR: Final = 2 * np.log(FLIPS) + 10 * np.log1p(-FLIPS)
USUAL_FLIP: Final = float(np.average(FLIPS, weights=np.exp(LOG_FLIP_PRIOR)))

_ODD_FLIPS: Final = (0.5, 0.9)
"""An odd rater answers at random, or against the truth."""
_ODD_SHARE: Final = 0.04
_ONE_RATER: Final = (30, 0.2)
_STRANGERS: Final = (5, 0.1)
"""A number of labels, or a share of everyone else's if that is more."""
_KNOWN_AFTER: Final = 2


def agreements(ratings: Sequence[Rating]) -> NDArray[np.float64]:
    """Return the chance, on other labels' evidence, that each rating is true."""
    return np.array([r.held_out if r.label.success else 1 - r.held_out for r in ratings])


def flip_rate(ratings: Sequence[Rating]) -> float:
    """Return the posterior mean of the share of wrong answers. Unasked ones lean to anger."""
    asked = [rating for rating in ratings if rating.asked]
    likelihoods = FLIPS[:, None] + np.outer(1 - 2 * FLIPS, agreements(asked))
    logs = LOG_FLIP_PRIOR + (np.log(likelihoods) * [rating.weight for rating in asked]).sum(1)
    return float(np.average(FLIPS, weights=np.exp(logs - logs.max())))


def credits(ratings: Sequence[Rating], flip: float) -> dict[str, float]:
    """Return each rater's chance of being an ordinary one, who errs at the rate `flip`."""
    places: dict[str, int] = {}
    owners = [places.setdefault(rating.label.rater, len(places)) for rating in ratings]
    agreed = agreements(ratings)
    ordinary, *odd = (
        np.bincount(np.array(owners, dtype=np.intp), np.log(rate + (1 - 2 * rate) * agreed))
        for rate in (flip, *_ODD_FLIPS)
    )
    ordinary = ordinary + np.log(1 - _ODD_SHARE)
    either = np.logaddexp(ordinary, np.logaddexp(*odd) + np.log(_ODD_SHARE / 2))
    return dict(zip(places, np.exp(ordinary - either).tolist(), strict=True))


def allowances(ratings: Sequence[Rating]) -> list[float]:
    """Return the most that each label may count for, whatever its rater's record.

    One rater's labels share a capped weight. So do the unasked labels of all who have not yet
    answered a few questions, as anyone can become a new rater.
    """
    answers = Counter(rating.label.rater for rating in ratings if rating.asked)
    pools = [
        None if label.reason == "unasked" and answers[label.rater] < _KNOWN_AFTER else label.rater
        for label in (rating.label for rating in ratings)
    ]
    sizes = Counter(pools)
    known = len(pools) - sizes[None]

    def share(pool: str | None) -> float:
        least, part = _STRANGERS if pool is None else _ONE_RATER
        others = known if pool is None else known - sizes[pool]
        return min(1.0, max(least, part * others) / sizes[pool])

    shares = {pool: share(pool) for pool in sizes}
    return [shares[pool] for pool in pools]
