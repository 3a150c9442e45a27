"""Policy versions. Each is kept for good, so that any can be served again."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, func, select

from askless.server.store.database import upsert
from askless.server.store.schema import policies


class Version(Struct, frozen=True):
    """It had learned from so many live `dialogues`, and had `simulated` success at the gate."""

    name: str
    created: float
    dialogues: int
    simulated: float | None
    weights: bytes


def add_version(connection: Connection, scope: str, version: Version) -> None:
    row = {"scope": scope, **asdict(version)}
    connection.execute(upsert(connection.dialect.name, policies), row)


def read_weights(connection: Connection, scope: str, name: str) -> bytes | None:
    query = select(policies.c.weights).where(policies.c.scope == scope, policies.c.name == name)
    weights: bytes | None = connection.scalar(query)
    return weights


def count_versions(connection: Connection, scope: str) -> int:
    return connection.scalar(select(func.count()).where(policies.c.scope == scope)) or 0


def list_versions(connection: Connection, scope: str) -> list[dict[str, Any]]:
    """Return all but the weights of each version, newest first."""
    query = select(*policies.c["name", "created", "dialogues", "simulated"])
    query = query.where(policies.c.scope == scope).order_by(policies.c.created.desc())
    return [dict(row) for row in connection.execute(query).mappings()]
