"""Small documents through which servers, the learner and operators tell each other things."""

import secrets
from collections.abc import Callable
from typing import Annotated, Final, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from sqlalchemy import Connection, select

from askless.clients.protocol import Name
from askless.server.store.database import upsert
from askless.server.store.schema import notices

HANDCRAFTED: Final = "handcrafted"
JUDGE: Final = "Judge"
"""The notice that holds the success estimator, as safetensors."""


class Study(Struct, frozen=True, forbid_unknown_fields=True):
    """Participants are shared out evenly among `policies`; with none they meet the live one."""

    consent: Annotated[str, Meta(min_length=1, max_length=20_000)]
    quota: Annotated[int, Meta(ge=1, le=1_000_000)]
    policies: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()


class Controls(Struct, frozen=True):
    """What operators have decided. Each rise of `epoch` makes learning start again from `base`.

    `run` is the version that the latest `--run` brought in.
    """

    epoch: int = 0
    base: str = HANDCRAFTED
    run: str | None = None
    frozen: bool = False
    pinned: str | None = None
    excluded: tuple[str, ...] = ()
    examples: dict[str, str] = {}
    studies: dict[str, Study] = {}

    def rolled_back(self, version: str) -> "Controls":
        return replace(self, epoch=self.epoch + 1, base=version, pinned=None)


class Release(Struct, frozen=True):
    """What the learner has decided. `halted` is why it has stopped making versions, if it has.

    `trial` serves `share` of new dialogues. Of the versions that have been live, `best` did best on
    simulated users, and `bar` is the success there that a new one is expected to keep.
    """

    epoch: int = -1
    live: str = HANDCRAFTED
    trial: str | None = None
    share: float = 0.0
    best: tuple[float, str] | None = None
    bar: float = 0.0
    halted: str | None = None

    def under(self, controls: Controls) -> "Release":
        """Return what holds now: an operator's rollback does not wait for the learner."""
        return self if self.epoch == controls.epoch else Release(controls.epoch, controls.base)


class Point(Struct, frozen=True):
    """The learner's view after so many live dialogues. `terms` are means per dialogue."""

    dialogues: int
    success: tuple[float, float, float]
    terms: dict[str, float]


class Progress(Struct, frozen=True):
    """`cursor` is the last event that the learner has acted on.

    `calibration` gives each bin's predicted and rated success and its size. `dissent` is whether
    nearly all recent ratings say no to dialogues that plainly did what was asked. `baseline` is the
    handcrafted policy's success at the gate.
    """

    cursor: int = 0
    baseline: float | None = None
    points: tuple[Point, ...] = ()
    calibration: tuple[tuple[float, float, int], ...] = ()
    dissent: bool = False
    reliability: dict[str, float] = {}
    log: tuple[tuple[float, str], ...] = ()


Notice = TypeVar("Notice", Controls, Release, Progress)


def revisions(connection: Connection, scope: str) -> dict[str, int]:
    query = select(notices.c.name, notices.c.revision).where(notices.c.scope == scope)
    return {row.name: row.revision for row in connection.execute(query)}


def read_bytes(connection: Connection, scope: str, name: str) -> bytes | None:
    query = select(notices.c.content).where(notices.c.scope == scope, notices.c.name == name)
    content: bytes | None = connection.scalar(query)
    return content


def post_bytes(connection: Connection, scope: str, name: str, content: bytes) -> None:
    revision = revisions(connection, scope).get(name, 0) + 1
    row = {"scope": scope, "name": name, "revision": revision, "content": content}
    connection.execute(upsert(connection.dialect.name, notices), row)


def read_notice(connection: Connection, scope: str, kind: type[Notice]) -> Notice:
    content = read_bytes(connection, scope, kind.__name__)
    return msgspec.json.decode(content, type=kind) if content else kind()


def post_notice(connection: Connection, scope: str, notice: Controls | Release | Progress) -> None:
    post_bytes(connection, scope, type(notice).__name__, msgspec.json.encode(notice))


def amend_controls(
    connection: Connection, scope: str, amend: Callable[[Controls], Controls]
) -> None:
    post_notice(connection, scope, amend(read_notice(connection, scope, Controls)))


def signing_key(connection: Connection) -> bytes:
    """Return the key of this store's tokens, which is made at first use."""
    key = read_bytes(connection, "", "key")
    if key is None:
        post_bytes(connection, "", "key", key := secrets.token_bytes(32))
    return key
