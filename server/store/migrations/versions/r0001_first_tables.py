"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dialogues",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("scope", sa.Text, nullable=False),
        sa.Column("rater", sa.Text, nullable=False, index=True),
        sa.Column("policy", sa.Text, nullable=False),
        sa.Column("started", sa.Double, nullable=False, index=True),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("carried", sa.Text, nullable=False),
        sa.Column("ending", sa.Text),
        sa.Column("ask", sa.Text),
        sa.Column("study", sa.Text),
        sa.Column("participant", sa.Text),
        sa.Column("task", sa.Text),
        sa.Column("objective", sa.Boolean),
        sa.Column("rewards", sa.Text),
    )
    op.create_table(
        "turns",
        sa.Column("dialogue", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("text", sa.Text),
        sa.Column("reply", sa.Text),
        sa.Column("missed", sa.Boolean, nullable=False),
        sa.Column("meaning", sa.Text, nullable=False),
        sa.Column("booking", sa.Boolean),
    )
    for name, table, column, condition in [
        ("ix_dialogues_open", "dialogues", "started", sa.text("ending IS NULL")),
        ("ix_dialogues_study", "dialogues", "study", sa.text("study IS NOT NULL")),
        ("ix_turns_booking", "turns", "time", sa.text("booking IS NOT NULL")),
    ]:
        op.create_index(name, table, [column], sqlite_where=condition, postgresql_where=condition)
    op.create_table(
        "labels",
        sa.Column("dialogue", sa.Text, primary_key=True),
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("success", sa.Boolean, nullable=False),
        sa.Column("rater", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("time", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "events",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("scope", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("dialogue", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "policies",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("dialogues", sa.Integer, nullable=False),
        sa.Column("simulated", sa.Double),
        sa.Column("weights", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "notices",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
