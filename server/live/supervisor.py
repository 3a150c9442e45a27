"""Keeps a learner process running, and stores what it publishes."""

import asyncio
import sys
import time
from contextlib import suppress
from subprocess import PIPE
from typing import Final

import msgspec

from askless.server.live.service import Service
from askless.server.logs import log
from askless.server.store.database import StoreError
from askless.server.store.publication import Publication, publish

_LONGEST_PAUSE: Final = 60.0
# Ctrl-C is for the server. A session of its own would shield the child too, but Linux shares
# processors out by session first, and the child's niceness would then count for nothing.
_PROGRAM: Final = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from askless.server.learning.live.child import main; main()"
)


async def keep_learner_running(service: Service) -> None:
    pause = 1.0
    while True:
        began = time.monotonic()
        try:
            await _run_learner(service)
        except (StoreError, OSError, ValueError) as error:
            log.warning("Cannot keep what the learner made: %s", error)
        pause = 1.0 if time.monotonic() - began > _LONGEST_PAUSE else min(2 * pause, _LONGEST_PAUSE)
        log.warning("The learner stopped. Chat goes on; it starts again in %.0f s.", pause)
        service.metrics.learner_restarts.inc()
        await asyncio.sleep(pause)


async def _run_learner(service: Service) -> None:
    # -P keeps the working folder off the import path.
    command = (sys.executable, "-P", "-c", _PROGRAM)
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    assert child.stdin is not None
    assert child.stdout is not None
    try:
        child.stdin.write(f"{service.settings.model_dump_json()}\n".encode())
        with suppress(asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await child.stdout.readexactly(4))
                message = await child.stdout.readexactly(size)
                publication = msgspec.msgpack.decode(message, type=Publication)
                await service.storage.write_small(publish, service.scope, publication)
                await service.board.refresh()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
