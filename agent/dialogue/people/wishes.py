"""Reads the items that a turn gives for one slot as a wish, in the light of the wish before it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from askless.agent.dialogue.acts import Act
from askless.agent.domain.domain import Domain
from askless.agent.domain.wish import DONTCARE, Filter, Wish


class WishReader:
    """Knows which values and amounts the searchable slots of a domain can take."""

    def __init__(self, domain: Domain) -> None:
        self._values: dict[str, dict[str, str]] = {}
        self._amounts: dict[str, dict[str, float]] = {}
        self._several = {slot for slot in domain.searchable if domain.columns[slot].parts}
        for slot in domain.searchable:
            column = domain.columns[slot]
            if column.numbers is None:
                values = domain.slots[slot].values
                self._values[slot] = {value.casefold(): value for value in values}
            else:
                self._amounts[slot] = dict(zip(column.levels, column.numbers.tolist(), strict=True))

    def searchable(self, slot: str | None) -> bool:
        return slot in self._values or slot in self._amounts

    def knows(self, slot: str, value: str) -> bool:
        """Say whether a searchable slot can be asked to have this value."""
        if slot in self._amounts:
            return value == DONTCARE or self.amount(slot, value) is not None
        return value == DONTCARE or value.casefold() in self._values[slot]

    def amount(self, slot: str, value: str) -> float | None:
        """Return the amount in a plain number, or in a cell as it is shown."""
        try:
            amount = self._amounts[slot].get(value) or float(value)
        except ValueError:
            amount = self._amounts[slot].get(value, math.nan)
        return amount if math.isfinite(amount) else None

    def read(self, slot: str, items: Sequence[Act], before: Wish | None = None) -> Wish | None:
        """Return the wish that the items make, or None if none of them can be used.

        Values replace the wish `before`. Exclusions and bounds narrow a filter where they can,
        unless bounds come after a `DONTCARE`.
        """
        if items[-1].value == DONTCARE and items[-1].op == "=":
            return DONTCARE
        if slot in self._amounts:
            return self._range(slot, items, None if items[0].value == DONTCARE else before)
        known = self._values[slot]
        given: dict[str, dict[str, None]] = {"=": {}, "!=": {}, ">=": {}, "<=": {}}
        for item in items:
            if (value := known.get((item.value or "").casefold())) is not None:
                given[item.op][value] = None
        wanted, unwanted = given["="], given["!="]
        if slot in self._several and (given[">="] or (wanted and unwanted)):
            return Filter(tuple(wanted), tuple(unwanted), all_of=tuple(given[">="]))
        if not wanted and not unwanted:
            return None
        if not wanted and isinstance(before, Filter):
            narrows = not unwanted.keys().isdisjoint(before.any_of)
            wanted = dict.fromkeys(before.any_of if narrows else ())
            unwanted = dict.fromkeys(before.none_of) | unwanted
        if left := tuple(value for value in wanted if value not in unwanted):
            return left[0] if len(left) == 1 else Filter(any_of=left)
        if len(unwanted) == 1 and known.keys() == {"yes", "no"}:
            return next(value for value in known.values() if value not in unwanted)
        return Filter(none_of=tuple(unwanted))

    def _range(self, slot: str, items: Sequence[Act], before: Wish | None) -> Filter | None:
        lows, highs, exact = [], [], []
        for item in items:
            amount = self.amount(slot, item.value or "")
            if amount is None:
                continue
            if item.op == "=":
                exact.append(amount)
            elif item.op == ">=":
                lows.append(amount)
            elif item.op == "<=":
                highs.append(amount)
        if exact:
            return Filter(at_least=min(exact), at_most=max(exact))
        low, high = max(lows, default=None), min(highs, default=None)
        if isinstance(before, Filter) and before.at_least != before.at_most:
            if low is None and high is not None and (before.at_least or 0) < high:
                low = before.at_least
            elif high is None and low is not None and (before.at_most or math.inf) > low:
                high = before.at_most
        return None if low is None and high is None else Filter(at_least=low, at_most=high)


wish_reader = lru_cache(maxsize=16)(WishReader)
