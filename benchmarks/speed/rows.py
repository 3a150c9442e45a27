"""What a row of the table is, and how it is timed."""

from collections.abc import Callable, Iterator
from contextlib import closing
from time import perf_counter
from typing import NamedTuple

_SECONDS, _MOST_TRIALS = 0.7, 30


class Row(NamedTuple):
    """`trials(inputs)` prepares something untimed, yields the work to time, and so on.

    `grows` says which part of the inputs matters. With none, the row is timed at one size.
    """

    name: str
    grows: str
    trials: Callable[..., Iterator[Callable[[], object]]]

    def in_town(self) -> "Row":
        """Return the same row for the built-in town, which has several catalogues and bookings."""
        return self._replace(trials=lambda inputs: self.trials(inputs.town))

    def time(self, inputs) -> list[float]:
        """Return the seconds that each trial took. Quick ones are repeated."""
        times, until = [], None
        with closing(self.trials(inputs)) as trials:
            for work in trials:
                began = perf_counter()
                work()
                ended = perf_counter()
                times.append(ended - began)
                until = until or began + _SECONDS
                if ended > until or len(times) == _MOST_TRIALS:
                    break
        return times


def check_covered(needed, rows):
    """Refuse a table that leaves something out. A row's name has a comma before any detail."""
    if missing := set(needed) - {row.name.partition(",")[0] for row in rows}:
        raise LookupError(f"No row times {', '.join(sorted(missing))}")
