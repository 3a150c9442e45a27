"""What a simulated person wants, drawn from a row of the catalogue so that it can be had."""

import math
from dataclasses import dataclass, field
from random import Random
from typing import Final

from askless.agent.dialogue.acts import Act
from askless.agent.domain.domain import Domain
from askless.agent.domain.matches import Matches
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Filter, Wish

_IMPOSSIBLE: Final = 0.2
_SUPERLATIVE: Final = 0.12
_FEW_AMOUNTS: Final = 10
_NOT_STOCKED: Final = ("Martian", "Atlantean", "Ruritanian", "Lilliputian")


@dataclass
class Goal:
    """`wishes` can be met. `dream` is asked for in place of one of them until it is refused."""

    wishes: dict[str, Wish]
    questions: list[str]
    order: Act | None = None
    dream: dict[str, Wish] = field(default_factory=dict)

    def current(self) -> dict[str, Wish]:
        return self.wishes | self.dream

    def matches(self, domain: Domain) -> Matches:
        return domain.search(tuple(self.wishes.items()))

    def is_best(self, domain: Domain, row: int) -> bool:
        """Say whether no row that meets the wishes comes before this one in the wanted order."""
        if self.order is None or self.order.slot is None:
            return True
        amount = _amount(domain, row, self.order.slot)
        if self.order.value == "lowest":
            better = Filter(at_most=math.nextafter(amount, -math.inf))
        else:
            better = Filter(at_least=math.nextafter(amount, math.inf))
        return not self.matches(domain).bits & domain.rows_with(self.order.slot, better)


def draw_goal(domain: Domain, rng: Random) -> Goal:
    row = rng.randrange(domain.size)
    filled = [slot for slot in domain.searchable if _values(domain, row, slot)]
    # People care more about a catalogue's first columns than about its last.
    filled.sort(key=lambda slot: rng.random() * (3 + domain.searchable.index(slot)))
    slots = filled[: rng.choice((1, 2, 2, 3, 3, 4))]
    others = [slot for slot in domain.slots if slot != NAME and slot not in slots]
    questions = rng.sample(others, min(len(others), rng.choice((0, 1, 1, 2, 3))))
    goal = Goal({slot: _wish(domain, row, slot, rng) for slot in slots}, questions)
    numeric = [slot for slot in filled[len(slots) :] if domain.columns[slot].numbers is not None]
    if numeric and rng.random() < _SUPERLATIVE:
        goal.order = Act("prefer", numeric[0], rng.choice(("lowest", "highest")))
    if slots and rng.random() < _IMPOSSIBLE:
        goal.dream = _dream(domain, goal, rng)
    return goal


def _values(domain: Domain, row: int, slot: str) -> list[str]:
    """Return the values in a cell that can be asked for."""
    column, cell = domain.columns[slot], domain.cell(row, slot)
    if column.numbers is not None:
        return [] if math.isnan(_amount(domain, row, slot)) else [cell]
    parts = (cell,) if column.parts is None else column.parts[column.codes[row]]
    return [part for part in parts if part in domain.slots[slot].values]


def _amount(domain: Domain, row: int, slot: str) -> float:
    column = domain.columns[slot]
    return math.nan if column.numbers is None else column.numbers.item(column.codes.item(row))


def _wish(domain: Domain, row: int, slot: str, rng: Random) -> Wish:
    if domain.columns[slot].numbers is not None:
        return _range(_amount(domain, row, slot), len(domain.columns[slot].levels), rng)
    own, values = _values(domain, row, slot), domain.slots[slot].values
    value, other, form = rng.choice(own), rng.choice(values), rng.random()
    if len(own) > 1 and form < 0.3:
        return Filter(all_of=tuple(rng.sample(own, 2)))
    if len(values) < 3 or other in own or form < 0.7:
        return value
    return Filter(any_of=(value, other)) if form < 0.85 else Filter(none_of=(other,))


def _range(amount: float, levels: int, rng: Random) -> Filter:
    form = rng.random()
    if levels <= _FEW_AMOUNTS or amount <= 0:
        return Filter(at_least=amount, at_most=amount if form < 0.5 else None)
    step = 10.0 ** (math.floor(math.log10(amount)) - 1) * (
        5 if amount < 1900 or amount > 2100 else 0.05
    )
    low = round((math.ceil(amount / step) - rng.randint(1, 2)) * step, 9)
    high = round((math.floor(amount / step) + rng.randint(1, 2)) * step, 9)
    if form < 0.5 or low <= 0:
        return Filter(at_most=high)
    return Filter(at_least=low, at_most=high if form < 0.7 else None)


def _dream(domain: Domain, goal: Goal, rng: Random) -> dict[str, Wish]:
    """Return a wish that nothing meets together with the others, if one is soon found."""
    for _ in range(4):
        slot = rng.choice(list(goal.wishes))
        row = rng.randrange(domain.size)
        if domain.slots[slot].kind == "category" and rng.random() < 0.1:
            return {slot: rng.choice(_NOT_STOCKED)}
        if _values(domain, row, slot):
            dream = {slot: _wish(domain, row, slot, rng)}
            if not domain.search(tuple((goal.wishes | dream).items())).count:
                return dream
    return {}
