"""Opens the store and hands out transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Final

from sqlalchemy import (
    Connection,
    Engine,
    Executable,
    QueuePool,
    Table,
    create_engine,
    func,
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from askless.agent.errors import InputError
from askless.server.store.folder import DATABASE_FILE

_ONE_WRITER: Final = "SELECT pg_advisory_xact_lock(7364)"


class StoreError(OSError):
    """The store could not be reached or written. A write may or may not have happened."""


class Database:
    """Write transactions run one at a time, on PostgreSQL across all servers.

    So what a transaction reads still holds when it commits, and events are numbered in the order
    of their commits. To write to SQLite, hold the data directory's lock and use one thread.
    """

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.file = None if url else folder.resolve() / DATABASE_FILE
        self._identity: list[int] | None = None
        if self.file:
            self._writer, self._reader = _sqlite(self.file, "rwc"), _sqlite(self.file, "ro")
        else:
            self._writer = _postgresql(url or "")
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")

    def upgrade(self) -> None:
        """Create the tables, or bring them up to date."""
        from alembic import command, config, util

        if self.file:
            self.file.touch(mode=0o600)
        with self.writing() as connection:
            setup = config.Config(attributes={"connection": connection})
            setup.set_main_option("script_location", "askless.server.store:migrations")
            try:
                command.upgrade(setup, "head")
            except util.CommandError as error:
                raise InputError(f"The store was written by a newer Askless: {error}") from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Give one consistent view of the store."""
        with self._transaction(self._reader) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Give a transaction. If the block ends without an error, it is on disk."""
        with self._transaction(self._writer) as connection:
            if not self.file:
                connection.exec_driver_sql(_ONE_WRITER)
            yield connection
        if self.file:
            self._check_still_there(self.file)

    @contextmanager
    def sole_learner(self, scope: str) -> Iterator[Callable[[], object]]:
        """Claim a scope of a PostgreSQL store. The function given raises if the claim is lost."""
        engine = self._writer.execution_options(isolation_level="AUTOCOMMIT")
        with self._transaction(engine) as connection:
            if not connection.scalar(select(func.pg_try_advisory_lock(func.hashtext(scope)))):
                raise InputError(f"Another `askless learn` is already learning for {scope}")
            yield lambda: connection.scalar(select(1))

    def scrub(self) -> None:
        """Empty SQLite's log, in which deleted rows would linger."""
        if self.file:
            with self._writer.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._reader.engine.pool.dispose()
        self._writer.dispose()

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        try:
            with engine.begin() as connection:
                if self.file:
                    # The driver would begin only at the first change to a row.
                    connection.exec_driver_sql("BEGIN")
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise StoreError(f"Cannot use {self.file or 'the database'}: {cause}") from error

    def _check_still_there(self, file: Path) -> None:
        """SQLite commits happily to a file that has been deleted or replaced under it."""
        try:
            identity = [path.stat().st_ino for path in (file, Path(f"{file}-wal"))]
        except OSError:
            identity = []
        self._identity = self._identity or identity
        if not identity or identity != self._identity:
            raise StoreError(f"{file} has been deleted or replaced. Restart the server.")


@cache
def upsert(dialect: str, table: Table) -> Executable:
    """Return an INSERT that replaces a row with the same primary key."""
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    rest = {
        column.name: insert.excluded[column.name] for column in table.c if not column.primary_key
    }
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)


def _sqlite(file: Path, mode: str) -> Engine:
    def connect() -> sqlite3.Connection:
        opened = sqlite3.connect(f"{file.as_uri()}?mode={mode}", uri=True, check_same_thread=False)
        # Only the one writer may checkpoint: older releases can corrupt the log if two do.
        if mode != "ro":
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
                opened.execute(f"PRAGMA {pragma}")
        return opened

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, hide_parameters=True)


def _postgresql(url: str) -> Engine:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError("--database takes a URL such as postgresql://user@host/name")
    # A server that hangs inside a transaction must not hold up the others for long.
    options = "-c synchronous_commit=on -c idle_in_transaction_session_timeout=30s"
    try:
        return create_engine(
            parsed.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000, "options": options},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise InputError("--database needs the driver: pip install 'psycopg[binary]'") from error
