"""The store as the event loop uses it: whatever waits for a disk or network runs on a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from askless.server.store.database import Database

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Storage:
    """Each call is one transaction, whose connection is the function's first argument."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(3, "reader")
        self._last_write: Future[Any] | None = None

    async def read(
        self, query: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        work = _within(self.database.reading, lambda c: query(c, *args, **named))
        return await asyncio.wrap_future(self._readers.submit(work))

    async def write(
        self, change: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        return await self._queue(
            _within(self.database.writing, lambda c: change(c, *args, **named))
        )

    async def write_small(
        self, change: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """The same for a few rows. With SQLite they are written here, and a thread only commits.

        The driver gives up the interpreter for each row, and a thread then waits up to 5 ms to get
        it back from a busy event loop.
        """
        if not self.database.file or (self._last_write and not self._last_write.done()):
            return await self.write(change, *args, **named)
        with ExitStack() as transaction:
            result = change(transaction.enter_context(self.database.writing()), *args, **named)
            commit = transaction.pop_all().close
        await self._queue(commit)
        return result

    async def scrub(self) -> None:
        await self._queue(self.database.scrub)

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()

    def _queue(self, work: Callable[[], _T]) -> asyncio.Future[_T]:
        """Writes are never cancelled, so once the last is done the writer is idle."""
        queued = self._last_write = self._writer.submit(work)
        return asyncio.shield(asyncio.wrap_future(queued))


def _within(
    transaction: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], _T]
) -> Callable[[], _T]:
    def run() -> _T:
        with transaction() as connection:
            return work(connection)

    return run
