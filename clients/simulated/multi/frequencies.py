"""How often goals have each domain, slot and value."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations, permutations
from pathlib import Path
from typing import Final

from msgspec import Struct

from askless.agent.domain.multi import MultiDomain, Part
from askless.agent.domain.slot import NAME
from askless.agent.language.corpora.multiwoz import WozGoal, multiwoz_files, read_multiwoz_dialogues
from askless.agent.language.corpora.sentences import decode

_COUNTED: Final = "goal_statistics.json"
_DAYS: Final = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DETAIL_VALUES: Final = {
    "book day": _DAYS,
    "book people": tuple(map(str, range(1, 9))),
    "book stay": tuple(map(str, range(1, 6))),
    "book time": tuple(f"{hour}:{minute:02d}" for hour in range(11, 21) for minute in (0, 30)),
}
_TIMES: Final = tuple(f"{hour:02d}:{minute:02d}" for hour in range(8, 22) for minute in (0, 30))
_DOMAIN_COUNTS: Final = (0.34, 0.51, 0.15)
_SELDOM: Final = 0.1


class Order(Struct):
    order: list[str]
    p: float


class SlotSet(Struct):
    slots: list[str]
    count: float


class DomainFrequencies(Struct):
    """`slot_p` and `value_p` are keyed by `info`, `reqt` and `book`, as MultiWOZ's goals are."""

    booking_p: float
    slot_p: dict[str, dict[str, float]]
    value_p: dict[str, dict[str, dict[str, float]]]
    constraint_sets: list[SlotSet]


class Frequencies(Struct):
    domain_orders: list[Order]
    domains: dict[str, DomainFrequencies]


def frequencies_for(domain: MultiDomain, corpus: Path | None) -> Frequencies:
    """Take a corpus's counted goals, or count them, or with no such corpus go by the databases."""
    if corpus is None or not multiwoz_files(corpus):
        return _from_databases(domain)
    if (corpus / _COUNTED).is_file():
        return decode(corpus / _COUNTED, Frequencies, "file of goal statistics")
    return count_goals([each.goals() for each in read_multiwoz_dialogues(corpus)])


def count_goals(goals: list[Mapping[str, WozGoal]]) -> Frequencies:
    """Each goal lists its domains in the order in which they came up."""
    by_domain = defaultdict(list)
    for goal in goals:
        for name, wanted in goal.items():
            by_domain[name].append(wanted)
    orders = Counter(tuple(goal) for goal in goals)
    return Frequencies(
        [Order(list(order), count / len(goals)) for order, count in orders.items()],
        {name: _counted(wanted, len(goals)) for name, wanted in by_domain.items()},
    )


def _counted(goals: list[WozGoal], dialogues: int) -> DomainFrequencies:
    requests = Counter(slot for goal in goals for slot in goal.reqt)
    slot_sets = Counter(tuple(sorted(goal.info)) for goal in goals)
    return DomainFrequencies(
        sum(bool(goal.details()) for goal in goals) / dialogues,
        {"reqt": {slot: count / len(goals) for slot, count in requests.items()}},
        {
            "info": _tally(goal.info for goal in goals),
            "book": _tally(goal.details() for goal in goals),
        },
        [SlotSet(list(slots), count) for slots, count in slot_sets.items()],
    )


def _tally(given: Iterable[Mapping[str, str]]) -> dict[str, dict[str, float]]:
    counts = defaultdict[str, Counter[str]](Counter)
    for values in given:
        for slot, value in values.items():
            counts[slot][value] += 1
    return {slot: dict(values) for slot, values in counts.items()}


def _from_databases(domain: MultiDomain) -> Frequencies:
    """Values are as frequent as in the records, and one, two or three domains as in MultiWOZ."""
    weights = {name: 1.0 if len(p.slots) > 4 else _SELDOM for name, p in domain.parts.items()}
    orders = []
    for length, share in enumerate(_DOMAIN_COUNTS, 1):
        names = [name for name in weights if length == 1 or weights[name] == 1]
        chosen = [order for order in permutations(names, length) if "taxi" not in order[:-1]]
        total = sum(weights[order[0]] for order in chosen)
        orders += [Order(list(order), share * weights[order[0]] / total) for order in chosen]
    places = [p.domain.slots[NAME].values for p in domain.parts.values() if not p.anonymous]
    ends = [name for names in places for name in names] or ["the station", "the market"]
    return Frequencies(orders, {name: _evenly(part, ends) for name, part in domain.parts.items()})


def _evenly(part: Part, places: list[str]) -> DomainFrequencies:
    domain = part.domain
    values: dict[str, dict[str, float]] = {
        slot: dict(zip(domain.columns[slot].levels, domain.columns[slot].counts(), strict=True))
        for slot in domain.informable
    }
    given = part.details if not part.bookable else ()
    values |= {slot: dict.fromkeys(places, 1.0) for slot in given}
    values |= {slot: dict.fromkeys(_TIMES, 1.0) for slot in part.times}
    fixed = [slot for slot in (*domain.searchable, *given) if slot not in part.times]
    if part.times:
        slot_sets = [SlotSet([*fixed, time], 1) for time in part.times]
    else:
        sets = [list(some) for size in (1, 2, 3) for some in combinations(fixed, size)] or [[]]
        slot_sets = [SlotSet(slots, 1 / len(sets)) for slots in sets]
        slot_sets += [SlotSet([NAME], 0.2)] if len(fixed) > 1 else []
    asked = {
        slot: 0.1 if slot in domain.searchable else 1.0 if given else 0.3
        for slot in domain.slots
        if slot != NAME
    }
    booked = {s: dict.fromkeys(DETAIL_VALUES[s], 1.0) for s in part.details if part.bookable}
    return DomainFrequencies(
        0.25 * part.bookable, {"reqt": asked}, {"info": values, "book": booked}, slot_sets
    )
