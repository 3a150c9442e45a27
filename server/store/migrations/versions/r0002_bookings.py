"""Mark the turns that make, change or cancel a booking."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("turns", sa.Column("booking", sa.Boolean))
    marked = sa.text("booking IS NOT NULL")
    op.create_index(
        "ix_turns_booking", "turns", ["time"], sqlite_where=marked, postgresql_where=marked
    )
