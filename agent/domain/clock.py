"""Times of day. As an amount, 09:45 is 9.45, which keeps their order."""

import math
import re
from functools import lru_cache
from typing import Final

import numpy as np

from askless.agent.domain.column import Column

CLOCK: Final = "clock"
"""The unit of a slot whose amounts are times of day."""

_TIME: Final = re.compile(r"(\d{1,2})(?:[:.](\d\d?)(?::\d\d)?)? ?(?:([ap])\.?m\.?)?", re.IGNORECASE)
_LATEST_HOUR: Final = 47


@lru_cache(maxsize=4096)
def time_amount(text: str) -> float | None:
    """Read `9:45`, `21.45` or `9 pm`. Timetables may run on past 24:00."""
    found = _TIME.fullmatch(text.strip())
    if not found:
        return None
    hour, minute, half = (
        int(found[1]),
        int((found[2] or "").ljust(2, "0")),
        (found[3] or "").lower(),
    )
    if minute > 59 or hour > (12 if half else _LATEST_HOUR):
        return None
    if half:
        hour = hour % 12 + 12 * (half == "p")
    return (100 * hour + minute) / 100


def time_text(amount: float) -> str:
    return "{:02d}:{:02d}".format(*divmod(round(100 * amount), 100))


def timed(column: Column) -> Column:
    """Return the column with its cells as amounts. Those that are not times come last."""
    amounts = np.array(
        [math.nan if (t := time_amount(cell)) is None else t for cell in column.levels]
    )
    order = np.argsort(amounts, kind="stable")
    codes = np.argsort(order).astype(np.int32)[column.codes]
    return Column([column.levels[at] for at in order], codes, numbers=amounts[order])
