"""A socket's deadline, which moves with every frame."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from math import inf


@dataclass(slots=True)
class Deadline:
    """`due` is in `time.monotonic` seconds. Moving it sets no timer, so it costs nothing."""

    due: float = inf


@asynccontextmanager
async def patience(shortest: float) -> AsyncIterator[Deadline]:
    """Raise `TimeoutError` at the deadline, which is always set at least `shortest` ahead."""
    loop, deadline = asyncio.get_running_loop(), Deadline()
    timer: asyncio.TimerHandle

    def check() -> None:
        nonlocal timer
        if (left := deadline.due - time.monotonic()) > 0:
            timer = loop.call_later(min(left, shortest), check)
        else:
            timeout.reschedule(loop.time())

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(shortest, check)
        try:
            yield deadline
        finally:
            timer.cancel()
