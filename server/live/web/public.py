"""The routes that need no key: pages, health and what pages need to know."""

from importlib.util import find_spec
from pathlib import Path
from typing import Final

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles

from askless import clients
from askless.agent.domain.inference.units import frame
from askless.clients import protocol
from askless.server.live.service import Service
from askless.server.live.web.bodies import json
from askless.server.store.records import events_after

PAGES: Final = Path(clients.__file__).parent / "web"
_MOST_BACKLOG: Final = 1000


def public_routes(service: Service) -> APIRouter:
    routes, domain, board = APIRouter(), service.task.domain, service.board

    @routes.get("/")
    async def chat_page(request: Request) -> Response:
        return _file(request, PAGES / "chat" / "index.html")

    @routes.get("/console")
    async def console_page(request: Request) -> Response:
        return _file(request, PAGES / "console" / "index.html")

    @routes.get("/widget.js")
    async def widget(request: Request) -> Response:
        return _file(request, PAGES / "widget.js")

    @routes.get("/plotly.js")
    async def plotly(request: Request) -> Response:
        package = find_spec("plotly")
        assert package is not None
        return _file(request, Path(package.origin or "").parent / "package_data" / "plotly.min.js")

    @routes.get("/protocol.schema.json")
    async def schema() -> Response:
        return json(protocol.schema())

    @routes.get("/healthz")
    async def health() -> Response:
        # With PostgreSQL the learner is another program, which may never have been started.
        learning = service.learns and (
            not service.settings.database or board.has_heard_from_learner
        )
        most = _MOST_BACKLOG if learning else 0
        behind = await service.storage.read(
            events_after, service.scope, board.progress.cursor, most
        )
        return json(
            {
                "status": "ok",
                "domain": domain.name,
                "env": service.task.env,
                "policy": board.live,
                "learning": learning,
                "backlog": len(behind),
            }
        )

    @routes.get("/about")
    async def about(study: str | None = None) -> Response:
        if study is not None and study not in board.controls.studies:
            raise HTTPException(404, "There is no such study. Please check your link.")
        return json(
            {
                "title": domain.name.replace("_", " ") if service.parts else domain.plural,
                "description": domain.description,
                "labels": {
                    each.name: {slot.name: slot.label for slot in each.slots.values()}
                    for each in service.catalogues
                },
                "units": {
                    each.name: {name: frame(each.slots[name].unit) for name in each.searchable}
                    for each in service.catalogues
                },
                "times": [slot for part in service.parts for slot in part.times],
                "books": any(part.bookable for part in service.parts),
                "consent": board.controls.studies[study].consent if study else None,
            }
        )

    return routes


def _file(request: Request, path: Path) -> Response:
    """Unlike a plain `FileResponse`, this sends nothing if the browser's copy is still good."""
    return StaticFiles().file_response(path, path.stat(), request.scope)
