"""Setting up studies and comparing their arms."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from askless.agent.errors import InputError
from askless.clients.protocol import Name
from askless.server.live.console.learning import check_version
from askless.server.live.console.shares import share
from askless.server.live.service import Service
from askless.server.live.web.bodies import body, json
from askless.server.store.notices import Study
from askless.server.store.participation import Participation, read_participation


def study_routes(service: Service) -> APIRouter:
    routes, board = APIRouter(), service.board

    async def describe(name: str, study: Study) -> dict[str, Any]:
        everyone = await service.storage.read(read_participation, service.scope, name)
        finished = {who: each for who, each in everyone.items() if each.finished}
        policies = dict.fromkeys([*study.policies, *(each.policy for each in finished.values())])
        return {
            "name": name,
            "study": study,
            "began": len(everyone),
            "codes": {who: service.signer.completion_code(name, who) for who in finished},
            "arms": [
                _arm(policy, [each for each in finished.values() if each.policy == policy])
                for policy in policies
            ],
        }

    @routes.get("/studies")
    async def studies() -> Response:
        return json([await describe(*entry) for entry in board.controls.studies.items()])

    @routes.put("/studies/{name}")
    async def set_up(name: str, request: Request) -> Response:
        try:
            msgspec.convert(name, Name)
        except msgspec.ValidationError as error:
            raise InputError("A study's name has only letters, digits, dots and dashes.") from error
        study = await body(request, Study)
        for policy in study.policies:
            await check_version(service, policy)
        await board.amend(lambda old: replace(old, studies=old.studies | {name: study}))
        return json(await describe(name, study))

    return routes


def _arm(policy: str, finished: Sequence[Participation]) -> dict[str, Any]:
    return {
        "policy": policy,
        "finished": len(finished),
        "subjective": share(sum(bool(each.subjective) for each in finished), len(finished)),
        "objective": share(sum(bool(each.objective) for each in finished), len(finished)),
        "turns": fmean(each.turns for each in finished) if finished else None,
    }
