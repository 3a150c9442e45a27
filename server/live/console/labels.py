"""The labelling queue, the raters, and labels in and out."""

from typing import Any, Final

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from askless.clients.protocol import Name
from askless.server.live.service import Service
from askless.server.live.web.bodies import body, json
from askless.server.live.web.outcomes import save_verdict
from askless.server.store import browsing
from askless.server.store.exchange.exporting import Format, export
from askless.server.store.exchange.importing import import_lines
from askless.server.store.exchange.lines import Line
from askless.server.store.notices import Controls
from askless.server.store.records import read_records

_CANDIDATES: Final = 200
_SHOWN_RATERS: Final = 200
_MOST_IMPORT_BYTES: Final = 2**28


class Exclusion(Struct, forbid_unknown_fields=True):
    rater: Name
    excluded: bool


def label_routes(service: Service) -> APIRouter:
    routes, board, storage = APIRouter(), service.board, service.storage

    def most_uncertain(connection: Connection) -> list[str]:
        ids = browsing.unlabelled(connection, service.scope, _CANDIDATES)
        episodes = [record.episode() for record in read_records(connection, ids).values()]
        chances = board.judge.probabilities(episodes)
        doubts = {each.id: abs(p - 0.5) for each, p in zip(episodes, chances, strict=True)}
        return sorted(ids, key=doubts.__getitem__)

    @routes.get("/queue")
    async def queue() -> Response:
        return json(await storage.read(most_uncertain))

    @routes.post("/labels")
    async def label(request: Request) -> Response:
        return await save_verdict(service, request, "operator")

    @routes.get("/raters")
    async def raters() -> Response:
        found = {row["rater"]: row for row in await storage.read(browsing.raters, service.scope)}
        excluded, reliability = board.controls.excluded, board.progress.reliability
        rows: list[dict[str, Any]] = [
            found.get(rater, {"rater": rater, "ratings": 0, "positive": 0, "checked": 0})
            | {"reliability": reliability.get(rater), "excluded": rater in excluded}
            for rater in {*found, *excluded}
        ]
        rows.sort(key=lambda row: (not row["excluded"], row["reliability"] or 1, -row["ratings"]))
        return json(rows[: len(excluded) + _SHOWN_RATERS])

    @routes.put("/raters")
    async def exclude(request: Request) -> Response:
        asked = await body(request, Exclusion)

        def change(controls: Controls) -> Controls:
            others = tuple(rater for rater in controls.excluded if rater != asked.rater)
            return replace(controls, excluded=(*others, asked.rater) if asked.excluded else others)

        await board.amend(change)
        return json(asked)

    @routes.get("/export")
    async def download(format: Format = "jsonl", study: str | None = None) -> Response:
        content = await storage.read(lambda connection: b"".join(export(connection, format, study)))
        return Response(content, media_type="application/octet-stream")

    @routes.post("/import")
    async def upload(request: Request) -> Response:
        lines = await body(request, list[Line], _MOST_IMPORT_BYTES)
        return json(await storage.write(import_lines, lines))

    return routes
