"""How learning is going, and the operator's hold on it."""

from typing import Final

from fastapi import APIRouter, HTTPException, Request, Response
from msgspec import UNSET, Struct, UnsetType, to_builtins
from msgspec.structs import replace

from askless.clients.protocol import Name
from askless.server.live.console.shares import share
from askless.server.live.service import Service
from askless.server.live.web.bodies import body, json
from askless.server.store import browsing
from askless.server.store.notices import HANDCRAFTED
from askless.server.store.versions import list_versions, read_weights

_SHOWN_VERSIONS: Final = 500


class Hold(Struct, forbid_unknown_fields=True):
    frozen: bool | UnsetType = UNSET
    pinned: Name | UnsetType | None = UNSET


class Rollback(Struct, forbid_unknown_fields=True):
    version: Name


def learning_routes(service: Service) -> APIRouter:
    routes, board, storage, scope = APIRouter(), service.board, service.storage, service.scope

    @routes.get("/overview")
    async def overview() -> Response:
        totals = await storage.read(browsing.totals, scope)
        progress = board.progress
        return json(
            {
                "scope": scope,
                "learns": service.learns,
                "live": board.live,
                "trial": None if board.frozen else board.release.trial,
                "halted": board.release.halted,
                "dissent": progress.dissent,
                "frozen": board.controls.frozen,
                "pinned": board.controls.pinned,
                "totals": totals,
                "rated": share(totals["positive"], totals["ratings"]),
                "asked": await storage.read(browsing.questions_in_order, scope),
                "points": progress.points,
                "calibration": progress.calibration,
                "log": progress.log,
                "baseline": progress.baseline,
                "held": await storage.read(browsing.chats_by_version, scope),
                "versions": (await storage.read(list_versions, scope))[:_SHOWN_VERSIONS],
            }
        )

    @routes.patch("/controls")
    async def hold(request: Request) -> Response:
        asked = await body(request, Hold)
        if isinstance(asked.pinned, str):
            await check_version(service, asked.pinned)
        await board.amend(lambda controls: replace(controls, **to_builtins(asked)))
        return json({"live": board.live})

    @routes.post("/rollback")
    async def roll_back(request: Request) -> Response:
        version = (await body(request, Rollback)).version
        await check_version(service, version)
        await board.amend(lambda controls: controls.rolled_back(version))
        return json({"live": board.live})

    return routes


async def check_version(service: Service, name: str) -> None:
    if name != HANDCRAFTED and not await service.storage.read(read_weights, service.scope, name):
        raise HTTPException(404, f"There is no policy version called {name}.")
