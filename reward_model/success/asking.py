"""The rules that decide who is asked "did that help?"."""

import math
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from askless.reward_model.success.trust import PLAIN_FAILURE

Reason: TypeAlias = Literal["unsure", "audit", "everyone"]

_LIKELY: Final = 0.9
_WIDTH: Final = math.pi * math.log(2) / 2


def information(mean: float, variance: float) -> float:
    """Return the bits that true success would tell about f ~ N(mean, variance).

    This is BALD in the closed form of Houlsby et al. (2011). It is small for a dialogue that is
    known to be a toss-up, where an answer would teach nothing about the next one.
    """
    p = min(max(_chance(mean, variance), 1e-12), 1 - 1e-12)
    entropy = -p * math.log2(p) - (1 - p) * math.log2(1 - p)
    wide = variance + _WIDTH
    return entropy - math.sqrt(_WIDTH / wide) * math.exp(-(mean**2) / (2 * wide))


def _chance(mean: float, variance: float) -> float:
    return math.erfc(-mean / math.sqrt(2 * (1 + variance))) / 2


class Nobody(Struct, frozen=True, tag=True):
    def reason(self, mean: float, variance: float, guess: float, draw: float) -> Reason | None:
        return None


class Everyone(Struct, frozen=True, tag=True):
    def reason(self, mean: float, variance: float, guess: float, draw: float) -> Reason | None:
        return "everyone"


class Undecided(Struct, frozen=True, tag=True):
    """Su et al. (2016): ask when 1 − λ ≤ P(the rating is good) ≤ λ."""

    threshold: float

    def reason(self, mean: float, variance: float, guess: float, draw: float) -> Reason | None:
        return "unsure" if 1 - self.threshold <= _chance(mean, variance) <= self.threshold else None


class Informative(Struct, frozen=True, tag=True):
    """Audit a random share of users, and ask others if the answer is worth `bits`.

    Plain failures have their own share, `failure_audit`: they are rare, and only they tell a
    change of taste from ratings that mean nothing.
    """

    bits: float
    audit: float
    failure_audit: float
    informed: bool

    def reason(self, mean: float, variance: float, guess: float, draw: float) -> Reason | None:
        if draw < (self.failure_audit if guess < PLAIN_FAILURE else self.audit):
            return "audit"
        # Taste mostly takes success away, so there is less to learn where simulation expects none.
        relevance = math.sqrt(min(1, guess / _LIKELY)) if self.informed else 1
        return "unsure" if relevance * information(mean, variance) > self.bits else None


Rule: TypeAlias = Nobody | Everyone | Undecided | Informative
