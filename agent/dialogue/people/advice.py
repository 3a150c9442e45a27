"""What to relax when a search finds nothing, or nothing more."""

from collections.abc import Collection

from msgspec import Struct

from askless.agent.domain.domain import Domain
from askless.agent.domain.wish import Constraints


class Advice(Struct, frozen=True):
    """Dropping the constraints on `slots` leaves `kept`, which `count` rows not yet seen meet."""

    slots: tuple[str, ...]
    kept: Constraints
    count: int


def advise(
    domain: Domain, constraints: Constraints, fresh: Collection[str], seen: int = 0
) -> Advice | None:
    """Find few constraints to drop, or None if every row is among the `seen` bits.

    The constraints stated last (`fresh`) are dropped last, and so are those on the catalogue's
    first columns, which tend to say what kind of thing is wanted.
    """
    by_weight = sorted(constraints[::-1], key=lambda entry: entry[0] in fresh)

    def unseen(dropped: Collection[str]) -> int:
        bits = (1 << domain.size) - 1 & ~seen
        for slot, wish in constraints:
            if slot not in dropped:
                bits &= domain.rows_with(slot, wish)
        return bits.bit_count()

    dropped = next(([slot] for slot, _ in by_weight if unseen((slot,))), None)
    if dropped is None:
        dropped = [slot for slot, _ in constraints]
        for slot, _ in reversed(by_weight):
            fewer = [other for other in dropped if other != slot]
            if unseen(fewer):
                dropped = fewer
    count = unseen(dropped)
    kept = tuple(entry for entry in constraints if entry[0] not in dropped)
    return Advice(tuple(dropped), kept, count) if count and dropped else None
