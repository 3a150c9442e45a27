"""Sentences that were not understood, and the examples that operators make of them."""

import asyncio

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from msgspec.structs import replace

from askless.server.live.service import Service
from askless.server.live.web.bodies import body, json
from askless.server.store import browsing
from askless.server.store.notices import Controls


class Example(Struct, forbid_unknown_fields=True):
    """A `meaning` of None withdraws the example."""

    text: str
    meaning: str | None


def sentence_routes(service: Service) -> APIRouter:
    routes, board = APIRouter(), service.board

    @routes.get("/sentences")
    async def sentences() -> Response:
        missed = await service.storage.read(browsing.missed_sentences, service.scope)
        examples = board.controls.examples
        return json(
            {
                "missed": [row for row in missed if row["text"] not in examples],
                "examples": list(examples.items()),
                "slots": {each.name: list(each.slots) for each in service.catalogues},
                "several": bool(service.parts),
            }
        )

    @routes.put("/sentences")
    async def teach(request: Request) -> Response:
        example = await body(request, Example)
        taught = {} if example.meaning is None else {example.text: example.meaning}
        await asyncio.to_thread(board.understanding_with, taught)

        def change(controls: Controls) -> Controls:
            others = {
                text: each for text, each in controls.examples.items() if text != example.text
            }
            return replace(controls, examples=others | taught)

        await board.amend(change)
        return json(example)

    return routes
