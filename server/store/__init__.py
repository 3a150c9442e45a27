"""Facts on disk: SQLite by default, PostgreSQL for several servers."""
