"""Goals of the MultiWOZ task, drawn by ConvLab-3's rules."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import Final, Generic, TypeVar

from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.errors import InputError
from askless.clients.simulated.multi.errand import Errand
from askless.clients.simulated.multi.frequencies import (
    DETAIL_VALUES,
    DomainFrequencies,
    Frequencies,
)

_T = TypeVar("_T")
VENUES: Final = ("restaurant", "hotel", "attraction")
_ENDS: Final = ("departure", "destination")
_REDRAWS: Final = 100
_MOST_TRIES: Final = 1000
_HOME: Final = "cambridge"
_DAYS: Final = DETAIL_VALUES["book day"]


class Urn(Generic[_T]):
    def __init__(self, weighted: Iterable[tuple[_T, float]]) -> None:
        pairs = list(weighted)
        self._things = [thing for thing, _ in pairs]
        self._totals = list(accumulate(float(weight) for _, weight in pairs))

    def draw(self, rng: Random) -> _T:
        return self._things[bisect(self._totals, rng.random() * self._totals[-1])]


class WozGoals:
    def __init__(self, domain: MultiDomain, frequencies: Frequencies) -> None:
        self._errands = {
            name: _Errands(domain.parts[name], counted)
            for name, counted in frequencies.domains.items()
            if name in domain.parts
        }
        known = self._errands.keys()
        orders = [o for o in frequencies.domain_orders if o.order and known >= set(o.order)]
        if not orders:
            raise InputError(f"No goal of the corpus is about {', '.join(domain.parts)} alone")
        self._orders = Urn((each.order, each.p) for each in orders)

    def draw(self, rng: Random) -> dict[str, Errand]:
        """Return each domain's errand, in the order in which they are run."""
        goal = {name: self._errands[name].draw(rng) for name in self._orders.draw(rng)}
        if len(goal) > 1:
            _link_venues(goal, rng)
            _link_travel(goal)
        return goal


class _Errands:
    def __init__(self, part: Part, counted: DomainFrequencies) -> None:
        def spelled(slot: str) -> str:
            if (known := part.slot_named(slot)) is None:
                raise InputError(f"The corpus's goals use '{slot}', which no {part.name} has")
            return known

        def urns(kind: str) -> dict[str, Urn[str]]:
            values = counted.value_p.get(kind, {})
            return {spelled(slot): Urn(values[slot].items()) for slot in values}

        self._part, self._books = part, counted.booking_p
        self._values, self._details = urns("info"), urns("book")
        self._slots = Urn((list(map(spelled, s.slots)), s.count) for s in counted.constraint_sets)
        requests = counted.slot_p.get("reqt", {})
        self._requests = [(spelled(slot), chance) for slot, chance in requests.items()]

    def draw(self, rng: Random) -> Errand:
        for _ in range(_MOST_TRIES):
            errand = Errand(self._part, self._constraints(rng))
            errand.requests = [
                slot
                for slot, chance in self._requests
                if rng.random() < chance and slot not in errand.constraints
            ]
            if rng.random() < self._books:
                errand.booking = {slot: urn.draw(rng) for slot, urn in self._details.items()}
            if (errand.requests or errand.booking) and self._made_possible(errand, rng):
                return errand
        raise InputError(f"The corpus's {self._part.name} goals do not fit the database")

    def _constraints(self, rng: Random) -> dict[str, str]:
        domain = self._part.domain
        constraints = {slot: self._values[slot].draw(rng) for slot in self._slots.draw(rng)}
        if _ENDS[0] in domain.searchable:
            row = rng.randrange(domain.size)
            constraints |= {slot: domain.cell(row, slot) for slot in _ENDS}
        elif _ENDS[0] in constraints:
            while constraints[_ENDS[0]] == constraints.get(_ENDS[1]):
                constraints[_ENDS[1]] = self._values[_ENDS[1]].draw(rng)
        return constraints

    def _made_possible(self, errand: Errand, rng: Random) -> bool:
        """Redraw a constraint until a record fits, and keep the requests that all such answer."""
        domain, original, matches = self._part.domain, errand.constraints, errand.matches()
        for _ in range(_REDRAWS):
            if matches.count:
                break
            slot = rng.choice(list(original))
            errand.constraints = original | {slot: self._values[slot].draw(rng)}
            errand.first_choice = None if self._part.times else original
            matches = errand.matches()
        errand.requests = [s for s in errand.requests if not matches.bits & domain.rows_with(s, "")]
        return bool(matches.count and (errand.requests or errand.booking))


def _link_venues(goal: dict[str, Errand], rng: Random) -> None:
    restaurant, hotel, sight = map(goal.get, VENUES)
    if restaurant and sight and list(goal).index("attraction") < list(goal).index("restaurant"):
        both = "area" in restaurant.constraints and "area" in sight.constraints
        if both and rng.random() < 0.5:
            area = {"area": sight.constraints["area"]}
            if Errand(restaurant.part, restaurant.constraints | area).matches().count:
                restaurant.constraints = restaurant.constraints | area
    if restaurant and hotel and restaurant.booking and hotel.booking:
        restaurant.booking["book day"] = hotel.booking["book day"]
        if rng.random() < 0.5:
            restaurant.booking["book people"] = hotel.booking["book people"]


def _link_travel(goal: dict[str, Errand]) -> None:
    train, hotel = goal.get("train"), goal.get("hotel")
    if train and hotel and hotel.booking:
        nights = 0 if train.constraints[_ENDS[1]] == _HOME else int(hotel.booking["book stay"])
        day = {"day": _DAYS[(_DAYS.index(hotel.booking["book day"]) + nights) % len(_DAYS)]}
        if Errand(train.part, train.constraints | day).matches().count:
            train.constraints |= day
    if taxi := goal.get("taxi"):
        venues = [name for name in list(goal)[: list(goal).index("taxi")] if name in VENUES]
        for end, _ in zip(reversed(_ENDS), venues, strict=False):
            taxi.constraints.pop(end, None)
        if venues[-1:] == ["restaurant"] and (table := goal["restaurant"].booking):
            taxi.constraints.pop("leave at", None)
            taxi.constraints["arrive by"] = table["book time"]
