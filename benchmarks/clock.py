"""Times work in this process."""

from collections.abc import Callable
from time import process_time


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    started = process_time()
    # Freeing the result is not part of the work.
    _kept = work(*arguments)
    return process_time() - started
