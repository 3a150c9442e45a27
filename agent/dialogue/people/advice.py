"""What to relax when a search finds nothing, or nothing more."""

from collections.abc import Collection

from msgspec import Struct

from askless.agent.domain.domain import Domain
from askless.agent.domain.matches import Matches
from askless.agent.domain.wish import Constraints


class Advice(Struct, frozen=True):
    """Dropping the constraints on `slots` would find these `rows`, none of them seen before."""

    slots: tuple[str, ...]
    rows: Matches


def advise(
    domain: Domain, constraints: Constraints, fresh: Collection[str], seen: int = 0
) -> Advice | None:
    """Find few constraints to drop, or None if every row is among the `seen` bits.

    The constraints stated last (`fresh`) are dropped last, and so are those on the catalogue's
    first columns, which tend to say what kind of thing is wanted.
    """
    by_weight = sorted(constraints, key=lambda entry: entry[0] not in fresh)[::-1]

    def unseen(dropped: Collection[str]) -> int:
        bits = (1 << domain.size) - 1 & ~seen
        for slot, wish in constraints:
            if slot not in dropped:
                bits &= domain.rows_with(slot, wish)
        return bits

    dropped = next(([slot] for slot, _ in by_weight if unseen((slot,))), None)
    if dropped is None:
        dropped = [slot for slot, _ in constraints]
        for slot, _ in reversed(by_weight):
            fewer = [other for other in dropped if other != slot]
            if unseen(fewer):
                dropped = fewer
    rows = Matches(unseen(dropped), domain.columns, domain.searchable)
    return Advice(tuple(dropped), rows) if rows.count and dropped else None
