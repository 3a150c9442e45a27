"""Puts the routes together, each behind its key."""

from fastapi import Depends, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from askless.agent.errors import InputError
from askless.server.live.console.routes import console_routes
from askless.server.live.service import Service
from askless.server.live.web.bodies import bearer, json
from askless.server.live.web.guard import Guard
from askless.server.live.web.outcomes import outcome_routes
from askless.server.live.web.public import PAGES, public_routes
from askless.server.live.web.sockets import Sockets
from askless.server.store.database import StoreError
from askless.server.store.folder import CONSOLE_TOKEN_FILE, OUTCOME_KEY_FILE, keep_secret


def make_app(service: Service, sockets: Sockets) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_api_websocket_route("/ws", sockets.serve)
    app.include_router(public_routes(service))
    for routes, key_file in (
        (console_routes(service), CONSOLE_TOKEN_FILE),
        (outcome_routes(service), OUTCOME_KEY_FILE),
    ):
        key = keep_secret(service.settings.data_dir / key_file)
        app.include_router(routes, dependencies=[Depends(bearer(key))])
    app.mount("/static", StaticFiles(directory=PAGES))

    @app.exception_handler(InputError)
    async def refuse(_: Request, error: InputError) -> Response:
        return json({"detail": str(error)}, 400)

    @app.exception_handler(StoreError)
    async def apologise(*_: object) -> Response:
        return json({"detail": "The store cannot be used just now."}, 503)

    return Guard(app, service.settings)
