"""The store as the event loop uses it: every call runs on a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Concatenate, ParamSpec, TypeVar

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

    async def read(
        self, query: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        return await _run(self._readers, self.database.reading, lambda c: query(c, *args, **named))

    async def write(
        self, change: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        return await _run(self._writer, self.database.writing, lambda c: change(c, *args, **named))

    async def scrub(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, self.database.scrub)

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()


def _run(
    threads: ThreadPoolExecutor,
    transaction: Callable[[], AbstractContextManager[Connection]],
    work: Callable[[Connection], _T],
) -> asyncio.Future[_T]:
    def within() -> _T:
        with transaction() as connection:
            return work(connection)

    return asyncio.get_running_loop().run_in_executor(threads, within)
