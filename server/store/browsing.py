"""The console's queries. Each looks at a bounded stretch of the store, however large that is."""

import json
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Integer, Subquery, cast, exists, func, or_, select

from askless.server.store.schema import dialogues, labels, turns

RECENT: Final = 1000
_PAGE: Final = 50
_MOST_LABELS: Final = 2000


class Page(NamedTuple):
    """`older` is the time before which to go on looking, if there is more to look at."""

    ids: list[str]
    older: float | None


def totals(connection: Connection, scope: str) -> dict[str, int]:
    """Count what happened in the latest dialogues."""
    recent = _recent(scope)
    rated = (labels.c.dialogue == recent.c.id) & (labels.c.source == "user")
    query = select(
        func.count().label("dialogues"),
        func.sum(recent.c.turns).label("turns"),
        func.count(recent.c.ask).label("questions"),
        func.count(labels.c.success).label("ratings"),
        func.sum(cast(labels.c.success, Integer)).label("positive"),
    ).select_from(recent.outerjoin(labels, rated))
    return {name: count or 0 for name, count in connection.execute(query).mappings().one().items()}


def chats_by_version(connection: Connection, scope: str) -> dict[str, tuple[int, float]]:
    """Return how many of the latest finished dialogues each version held, and their mean turns."""
    recent = _recent(scope)
    query = select(recent.c.policy, func.count(), func.avg(recent.c.turns))
    rows = connection.execute(query.where(recent.c.ending.is_not(None)).group_by(recent.c.policy))
    return {policy: (chats, float(mean)) for policy, chats, mean in rows}


def questions_in_order(connection: Connection, scope: str) -> list[bool]:
    """Say of each of the latest finished dialogues, oldest first, whether its user was asked."""
    recent = _recent(scope)
    query = select(recent.c.ask).where(recent.c.ending.is_not(None)).order_by(recent.c.started)
    return [ask is not None for ask in connection.scalars(query)]


def search(connection: Connection, scope: str, words: str, before: float | None) -> Page:
    """Find dialogues, newest first, by what was said or by id, rater, policy or participant."""
    if words and connection.scalar(select(dialogues.c.id).where(dialogues.c.id == words)):
        return Page([words], None)
    recent = _recent(scope, before)
    query = select(recent.c.id, recent.c.started).order_by(recent.c.started.desc()).limit(_PAGE)
    if words:
        said = or_(*(turns.c[name].icontains(words, autoescape=True) for name in ("text", "reply")))
        named = (recent.c[name] == words for name in ("rater", "policy", "participant"))
        query = query.where(or_(*named, exists().where(turns.c.dialogue == recent.c.id, said)))
    found = connection.execute(query).all()
    if len(found) == _PAGE:
        return Page([row.id for row in found], found[-1].started)
    looked, oldest = connection.execute(select(func.count(), func.min(recent.c.started))).one()
    return Page([row.id for row in found], oldest if looked == RECENT else None)


def unlabelled(connection: Connection, scope: str, most: int) -> list[str]:
    recent = _recent(scope)
    query = select(recent.c.id).where(
        recent.c.ending.is_not(None), ~exists().where(labels.c.dialogue == recent.c.id)
    )
    return list(connection.scalars(query.order_by(recent.c.started.desc()).limit(most)))


def learned_rewards(connection: Connection, dialogue: str) -> Any:
    stored = connection.scalar(select(dialogues.c.rewards).where(dialogues.c.id == dialogue))
    return stored and json.loads(stored)


def raters(connection: Connection, scope: str) -> list[dict[str, Any]]:
    """Sum up the latest ratings by rater. `checked` ones have an operator's label to agree with."""
    given = select(labels).where(labels.c.source == "user").order_by(labels.c.time.desc())
    latest, check = given.limit(_MOST_LABELS).subquery(), labels.alias()
    checked = (check.c.dialogue == latest.c.dialogue) & (check.c.source == "operator")
    query = (
        select(
            latest.c.rater,
            func.count().label("ratings"),
            func.sum(cast(latest.c.success, Integer)).label("positive"),
            func.count(check.c.success).label("checked"),
            func.sum(cast(check.c.success == latest.c.success, Integer)).label("agreed"),
        )
        .select_from(latest.outerjoin(check, checked))
        .where(exists().where(dialogues.c.id == latest.c.dialogue, dialogues.c.scope == scope))
        .group_by(latest.c.rater)
    )
    return [dict(row) for row in connection.execute(query).mappings()]


def missed_sentences(connection: Connection, scope: str) -> list[dict[str, Any]]:
    """Return what was not understood lately, the commonest first."""
    query = (
        select(
            turns.c.text, func.count().label("times"), func.max(turns.c.dialogue).label("dialogue")
        )
        .where(turns.c.dialogue.in_(select(_recent(scope).c.id)), turns.c.missed)
        .group_by(turns.c.text)
        .order_by(func.count().desc(), func.max(turns.c.time).desc())
    )
    return [dict(row) for row in connection.execute(query.limit(2 * _PAGE)).mappings()]


def _recent(scope: str, before: float | None = None) -> Subquery:
    query = select(
        *dialogues.c["id", "rater", "policy", "started", "turns", "ending", "ask", "participant"]
    ).where(dialogues.c.scope == scope, dialogues.c.turns > 0)
    if before is not None:
        query = query.where(dialogues.c.started < before)
    return query.order_by(dialogues.c.started.desc()).limit(RECENT).subquery()
