"""The tables. A change here needs a revision under `migrations/versions`.

A `scope` names a catalogue and a rule set, so that one store can hold several without mixing their
dialogues or policies. Times are seconds since the epoch.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()


def _partial_index(name: str, column: str, where: str) -> Index:
    return Index(name, column, sqlite_where=text(where), postgresql_where=text(where))


dialogues = Table(
    "dialogues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("scope", Text, nullable=False),
    Column("rater", Text, nullable=False, index=True),
    Column("policy", Text, nullable=False),
    Column("started", Double, nullable=False, index=True),
    Column("updated", Double, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("carried", Text, nullable=False),
    Column("ending", Text),
    Column("ask", Text),
    Column("study", Text),
    Column("participant", Text),
    Column("task", Text),
    Column("objective", Boolean),
    # Not a fact: what the learner made of each turn when it first saw it, for the console.
    Column("rewards", Text),
    _partial_index("ix_dialogues_open", "started", "ending IS NULL"),
    _partial_index("ix_dialogues_study", "study", "study IS NOT NULL"),
)

turns = Table(
    "turns",
    metadata,
    Column("dialogue", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("time", Double, nullable=False),
    Column("text", Text),
    Column("reply", Text),
    Column("missed", Boolean, nullable=False),
    Column("meaning", Text, nullable=False),
    # True if the turn makes, changes or cancels a booking, and otherwise null.
    Column("booking", Boolean),
    _partial_index("ix_turns_booking", "time", "booking IS NOT NULL"),
)

labels = Table(
    "labels",
    metadata,
    Column("dialogue", Text, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("success", Boolean, nullable=False),
    Column("rater", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("time", Double, nullable=False, index=True),
)

events = Table(
    "events",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("scope", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("dialogue", Text, nullable=False),
    sqlite_autoincrement=True,
)

policies = Table(
    "policies",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("created", Double, nullable=False),
    Column("dialogues", Integer, nullable=False),
    Column("simulated", Double),
    Column("weights", LargeBinary, nullable=False),
)

notices = Table(
    "notices",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
)
