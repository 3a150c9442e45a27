"""What a benchmark user wants, and how goals are drawn."""

from collections.abc import Iterator
from itertools import accumulate, combinations
from math import prod
from random import Random

from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import DONTCARE
from askless.agent.errors import InputError

_Pairs = tuple[tuple[str, str], ...]


class Goal:
    """Constraints, and requests with their answers (None while open).

    The answer to `name` is the accepted venue. `pinned` and `excluded` constrain the name.
    """

    __slots__ = ("constraints", "excluded", "pinned", "requests", "tried")

    def __init__(self, constraints: dict[str, str], requests: dict[str, str | None]) -> None:
        self.constraints = constraints
        self.requests = requests
        self.pinned: str | None = None
        self.excluded: str | None = None
        self.tried = {slot: [value] for slot, value in constraints.items()}
        """The slots that a change of goal may give a new value, with the values already had."""

    def open_requests(self) -> list[str]:
        return [slot for slot, answer in self.requests.items() if answer is None]

    def reopen(self) -> None:
        self.requests = dict.fromkeys(self.requests)

    def allows(self, name: str) -> bool:
        return name != self.excluded and self.pinned in (None, name)

    def conflicts(self, slot: str, value: str | None) -> bool:
        return self.constraints.get(slot, DONTCARE) not in (DONTCARE, value)

    def met(self, domain: Domain) -> bool:
        """The answers themselves are not checked, only that the accepted venue fits."""
        name = self.requests[NAME]
        if name is None or None in self.requests.values() or not self.allows(name):
            return False
        rows = domain.rows_with(NAME, name)
        for slot, value in self.constraints.items():
            rows &= domain.rows_with(slot, value)
        return rows != 0


class Goals:
    """Three slots each get a value or "dontcare", all redrawn until two or three rows match.

    Redrawing can take thousands of tries, so the goals that pass are listed once, each weighted
    by its chance of being drawn.
    """

    def __init__(self, domain: Domain) -> None:
        self._askable = [slot for slot in domain.requestable if slot not in domain.searchable]
        self._passing: list[_Pairs] = []
        weights: list[float] = []
        for slots in combinations(domain.searchable, min(3, len(domain.searchable))):
            found = list(_narrow(domain, slots, (1 << domain.size) - 1))
            self._passing += found
            weights += [1 / prod(len(domain.slots[s].values) + 1 for s in slots)] * len(found)
        if not self._passing:
            raise InputError(
                f"The benchmark's users cannot have a goal in {domain.name}: no three constraints "
                "match two or three rows. Leave out --env to use the default simulated users."
            )
        self._cumulative = list(accumulate(weights))

    def draw(self, rng: Random) -> Goal:
        pairs = list(rng.choices(self._passing, cum_weights=self._cumulative)[0])
        rng.shuffle(pairs)
        extra = rng.sample(self._askable, min(rng.randrange(3), len(self._askable)))
        return Goal(dict(pairs), dict.fromkeys([NAME, *extra]))


def _narrow(domain: Domain, slots: tuple[str, ...], rows: int) -> Iterator[_Pairs]:
    if not slots:
        if rows.bit_count() <= 3:
            yield ()
        return
    for value in (*domain.slots[slots[0]].values, DONTCARE):
        left = rows & domain.rows_with(slots[0], value)
        if left.bit_count() >= 2:
            for rest in _narrow(domain, slots[1:], left):
                yield ((slots[0], value), *rest)
