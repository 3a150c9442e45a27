"""The MultiWOZ evaluator, with its loopholes closed.

An answer counts only if it is true of a record that meets the goal. Any slot given without being
asked for or wished for is a false positive, and so is an untrue answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from msgspec import Struct

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.people.replies import BLANK
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Constraints

_GIVING: Final = frozenset({"inform", "recommend", "offerbook"})


class Score(Struct, frozen=True, array_like=True):
    """A figure is None where the goal has no request, or no booking, to judge it by."""

    success: bool
    precision: float | None
    recall: float | None
    f1: float | None
    match: float | None
    acts: int
    turns: int
    hung_up: bool


class Scored(ABC):
    """A simulated user who can say more of a dialogue than whether it succeeded."""

    @abstractmethod
    def score(self) -> Score: ...

    def succeeded(self) -> bool:
        return self.score().success


class Wanted(NamedTuple):
    """One domain's real goal. `booked` is the row first booked, if it was with all the details."""

    domain: Domain
    wishes: Constraints
    requests: Collection[str]
    books: bool
    booked: int | None


def score(
    goal: Iterable[Wanted], replies: Sequence[Acts], *, hung_up: bool, trusting: bool = False
) -> Score:
    """Score the agent's `replies`. `trusting` leaves values unchecked, for people's free text."""
    given: dict[str | None, dict[str, str]] = {}
    for acts in replies:
        for act in acts:
            if act.value and act.slot and act.intent in _GIVING:
                given.setdefault(act.domain, {})[act.slot] = act.value
    right = wrong = asked = 0
    consistent, matches = True, []
    for domain, wishes, requests, books, booked in goal:
        said, wished = given.get(domain.name, {}), dict(wishes)
        fitting = all_true = domain.search(wishes).bits
        asked += len(requests)
        for slot, value in said.items():
            if slot in requests:
                rows = (
                    fitting if trusting else domain.rows_with(slot, "" if value == BLANK else value)
                )
                true = trusting or bool(rows & fitting)
                right, wrong, all_true = right + true, wrong + (not true), all_true & rows
            else:
                wrong += slot != NAME and slot in domain.slots and slot not in wished
        if books:
            row = 0 if booked is None else 1 << booked
            met = [bool(row & domain.rows_with(slot, wish)) for slot, wish in wishes] or [bool(row)]
            matches.append(sum(met) / len(met))
            all_true &= row
        consistent &= trusting or all_true != 0
    match = sum(matches) / len(matches) if matches else None
    success = consistent and right == asked and match in (None, 1)
    counts = sum(map(len, replies)), len(replies), hung_up
    if not asked:
        return Score(success, None, None, None, match, *counts)
    f1 = 2 * right / (right + wrong + asked)
    return Score(success, right / max(1, right + wrong), right / asked, f1, match, *counts)


def average(scores: Sequence[Score]) -> dict[str, float]:
    """Return each figure's mean over the dialogues for which it is defined, if there are any."""
    names = ("f1", "precision", "recall", "match")
    defined = {n: [v for each in scores if (v := getattr(each, n)) is not None] for n in names}
    return {name: fmean(values) for name, values in defined.items() if values} | {
        "acts_per_turn": sum(s.acts for s in scores) / max(1, sum(s.turns for s in scores)),
        "hang_ups": fmean(each.hung_up for each in scores),
    }
