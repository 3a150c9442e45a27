"""Who has taken part in a study, and how it went."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from askless.server.store.schema import dialogues, labels


class Participation(NamedTuple):
    """`subjective` is the participant's rating, and `objective` whether the task was met."""

    dialogue: str
    policy: str
    turns: int
    subjective: bool | None
    objective: bool | None

    @property
    def finished(self) -> bool:
        return self.subjective is not None and self.objective is not None


def read_participation(connection: Connection, scope: str, study: str) -> dict[str, Participation]:
    """Return each participant's first finished dialogue, or else their latest."""
    rated = (labels.c.dialogue == dialogues.c.id) & (labels.c.source == "user")
    query = (
        select(*dialogues.c["participant", "id", "policy", "turns"], labels.c.success)
        .add_columns(dialogues.c.objective)
        .select_from(dialogues.outerjoin(labels, rated))
        .where(dialogues.c.study == study, dialogues.c.scope == scope)
        .order_by(dialogues.c.started)
    )
    found: dict[str, Participation] = {}
    for participant, *facts in connection.execute(query):
        if participant not in found or not found[participant].finished:
            found[participant] = Participation(*facts)
    return found
