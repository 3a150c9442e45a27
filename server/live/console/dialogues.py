"""Finding dialogues and bookings, reading one closely, and deleting a person's."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Final

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import Connection

from askless.agent.dialogue.core import retrace
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.wish import Wish
from askless.server.live.chores import erase
from askless.server.live.service import Service
from askless.server.live.web.bodies import json
from askless.server.store import browsing
from askless.server.store.bookings import read_bookings
from askless.server.store.erasure import erase_person
from askless.server.store.facts import Record
from askless.server.store.records import read_record, read_records

_WISHES_SHOWN: Final = 3


def dialogue_routes(service: Service) -> APIRouter:
    routes = APIRouter()

    def find(connection: Connection, words: str, before: float | None) -> dict[str, Any]:
        page = browsing.search(connection, service.scope, words, before)
        records = read_records(connection, page.ids)
        return {"dialogues": [_summary(records[each]) for each in page.ids], "older": page.older}

    def study_closely(connection: Connection, dialogue: str) -> dict[str, Any]:
        record = read_record(connection, dialogue)
        if record is None or record.header.scope != service.scope:
            raise HTTPException(404, f"There is no dialogue {dialogue} about {service.scope}.")
        tracked = service.task.dialogue(record.header.carried)
        return {
            "header": record.header,
            "turns": record.turns,
            "ratings": record.ratings,
            "beliefs": [_belief(tracked) for _ in retrace(tracked, record.turns)],
            "rewards": browsing.learned_rewards(connection, dialogue),
            "estimate": service.board.judge.probability(record.episode()) if record.turns else None,
        }

    @routes.get("/dialogues")
    async def search(q: str = "", before: float | None = None) -> Response:
        return json(await service.storage.read(find, q.strip(), before))

    @routes.get("/dialogues/{dialogue}")
    async def view(dialogue: str) -> Response:
        return json(await service.storage.read(study_closely, dialogue))

    @routes.get("/bookings")
    async def bookings(before: float | None = None) -> Response:
        return json(await service.storage.read(read_bookings, service.scope, before))

    @routes.delete("/people/{person}")
    async def forget(person: str, study: str | None = None) -> Response:
        return json({"deleted": await erase(service, partial(erase_person, study=study), person)})

    return routes


def _summary(record: Record) -> dict[str, Any]:
    verdict = record.verdict()
    opening = record.turns[0].text or record.turns[0].reply if record.turns else ""
    return {"header": record.header, "opening": opening, "success": verdict and verdict.success}


def _belief(dialogue: Dialogue) -> list[dict[str, Any]]:
    beliefs: dict[str | None, Mapping[str, Sequence[tuple[Wish, float]]]] = {}
    if isinstance(dialogue, MultiDialogue):
        for name, topic in dialogue.topics.items():
            details = {slot: [(value, 1.0)] for slot, value in topic.booking.details.items()}
            beliefs[name] = {**topic.belief.wishes, **details}
    else:
        beliefs[None] = dialogue.belief.wishes
    return [
        {"acts": wish_acts("inform", slot, wish, domain), "probability": probability}
        for domain, wishes in beliefs.items()
        for slot, ranked in wishes.items()
        for wish, probability in ranked[:_WISHES_SHOWN]
    ]
