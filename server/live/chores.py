"""What a server does now and then without being asked."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Final, TypeVar

from sqlalchemy import Connection

from askless.server.live.service import Service
from askless.server.live.talk.desk import Stale
from askless.server.logs import log
from askless.server.store.database import StoreError
from askless.server.store.erasure import erase_older
from askless.server.store.records import silent_since

_GRACE_SECONDS: Final = 2
"""A socket that is still open gets the first chance to end its own dialogue."""
_DAY: Final = 86_400
_YOUNG_SECONDS: Final = 0.2
_TICKS_PER_FULL: Final = 300

_T = TypeVar("_T")


async def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        # Users are told when the store fails, and the chore is simply done next time.
        try:
            await chore()
        except StoreError:
            pass
        except Exception:  # noqa: BLE001
            log.exception("A routine job failed")
        await asyncio.sleep(seconds)


async def collect_garbage() -> None:
    """Collect little and often. Otherwise Python pauses 2,000 chats for tens of milliseconds.

    Its trigger is net growth, so in a steady server the young generation comes to hold every chat.
    """
    gc.freeze()
    gc.disable()
    for tick in count(1):
        await asyncio.sleep(_YOUNG_SECONDS)
        gc.collect(1 if tick % _TICKS_PER_FULL else 2)


async def close_abandoned(service: Service) -> None:
    """End the dialogues whose users went away, so that they are learned from."""
    cutoff = time.time() - service.settings.idle_timeout - _GRACE_SECONDS
    while silent := await service.storage.read(silent_since, service.scope, cutoff):
        for dialogue in silent:
            chat = await service.load_chat(dialogue)
            if chat and not chat.header.ending and chat.header.updated < cutoff:
                with suppress(Stale):
                    await service.desk.close(chat, "timed_out")


async def enforce_retention(service: Service) -> None:
    if days := service.settings.retention_days:
        await erase(service, erase_older, time.time() - days * _DAY)


async def erase(service: Service, eraser: Callable[[Connection, _T], int], which: _T) -> int:
    """Delete in small transactions, so that chat goes on meanwhile. Return how many dialogues."""
    total = 0
    while erased := await service.storage.write(eraser, which):
        total += erased
    if total:
        await service.storage.scrub()
    return total
