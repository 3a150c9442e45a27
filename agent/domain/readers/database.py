"""Reads a table or a view of a SQLite database, without writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.readers import limits
from askless.agent.domain.readers.choice import choose_table
from askless.agent.domain.readers.table import Table, tabulate
from askless.agent.errors import InputError


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def select_all(table: str) -> str:
    return 'SELECT * FROM "{}"'.format(table.replace('"', '""'))


def read_database(said: DomainFile) -> Table:
    try:
        with open_read_only(Path(said.catalogue)) as opened:
            listing = opened.execute(
                "SELECT name FROM sqlite_master "
                "WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
            )
            title = choose_table([name for (name,) in listing], said)
            counting = f"SELECT count(*) FROM ({select_all(title)} LIMIT {limits.MAX_ROWS + 1})"
            limits.check_size(rows=opened.execute(counting).fetchone()[0])
            cursor = opened.execute(select_all(title))
            table = tabulate([column[0] for column in cursor.description], cursor)
    except sqlite3.Error as error:
        raise InputError(f"SQLite cannot read it: {error}.") from error
    table.title = title
    return table
