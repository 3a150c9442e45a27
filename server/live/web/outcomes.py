"""Lets another system report what came of a dialogue, a purchase say, as a label."""

import time

from fastapi import APIRouter, HTTPException, Request, Response
from msgspec import Struct
from sqlalchemy import Connection

from askless.clients.protocol import Saved, Word
from askless.server.live.service import Service
from askless.server.live.web.bodies import body, json
from askless.server.store.facts import Rating, Source
from askless.server.store.journal import announce, put_ratings
from askless.server.store.records import read_record


class Verdict(Struct, forbid_unknown_fields=True):
    dialogue: Word
    success: bool


def outcome_routes(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.post("/api/outcomes")
    async def report(request: Request) -> Response:
        return await save_verdict(service, request, "outcome")

    return routes


async def save_verdict(service: Service, request: Request, source: Source) -> Response:
    verdict = await body(request, Verdict)
    await service.storage.write(_rate, verdict, source)
    service.metrics.labels.inc()
    return json(Saved(verdict.dialogue))


def _rate(connection: Connection, verdict: Verdict, source: Source) -> None:
    record = read_record(connection, verdict.dialogue)
    if record is None:
        raise HTTPException(404, f"There is no dialogue {verdict.dialogue}.")
    rating = Rating(verdict.dialogue, source, verdict.success, source, "unasked", time.time())
    put_ratings(connection, [rating])
    announce(connection, [(record.header, "rated")])
