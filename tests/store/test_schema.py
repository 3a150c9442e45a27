from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from askless.agent.errors import InputError
from askless.server.store.database import Database, StoreError
from askless.server.store.schema import metadata


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None
    with closing(Database(tmp_path, url)) as opened:
        opened.upgrade()
        yield opened


def test_the_migrations_make_exactly_the_schema(database):
    database.upgrade()
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_store_from_a_newer_release_is_refused(database):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(InputError, match="newer Askless"):
        database.upgrade()


def test_sqlite_syncs_every_commit_and_its_readers_cannot_write(tmp_path):
    with closing(Database(tmp_path)) as database:
        database.upgrade()
        with database.writing() as connection:
            assert connection.scalar(text("PRAGMA synchronous")) == 2
        with pytest.raises(StoreError, match="readonly"), database.reading() as connection:
            connection.execute(text("DELETE FROM labels"))


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "askless.db").write_text(words := "not a database " * 100)

    with pytest.raises(StoreError, match=r"askless\.db: file is not a database"):
        Database(tmp_path).upgrade()
    assert (tmp_path / "askless.db").read_text() == words
