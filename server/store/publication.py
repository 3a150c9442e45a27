"""What the learner hands over to be stored."""

import json

from msgspec import Struct
from sqlalchemy import Connection, bindparam

from askless.server.store.notices import JUDGE, Progress, Release, post_bytes, post_notice
from askless.server.store.schema import dialogues
from askless.server.store.versions import Version, add_version


class Publication(Struct, frozen=True):
    """`rewards` gives, for each newly learned dialogue, each term's value in each turn."""

    progress: Progress
    release: Release
    version: Version | None = None
    judge: bytes | None = None
    rewards: dict[str, dict[str, list[float]]] = {}


def publish(connection: Connection, scope: str, publication: Publication) -> None:
    if publication.version:
        add_version(connection, scope, publication.version)
    if publication.judge:
        post_bytes(connection, scope, JUDGE, publication.judge)
    if publication.rewards:
        rows = [
            {"which": d, "rewards": json.dumps(each)} for d, each in publication.rewards.items()
        ]
        connection.execute(dialogues.update().where(dialogues.c.id == bindparam("which")), rows)
    post_notice(connection, scope, publication.release)
    post_notice(connection, scope, publication.progress)
