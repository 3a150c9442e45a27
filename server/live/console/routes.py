"""All of the console's routes."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from askless.server.live.console.dialogues import dialogue_routes
from askless.server.live.console.labels import label_routes
from askless.server.live.console.learning import learning_routes
from askless.server.live.console.sentences import sentence_routes
from askless.server.live.console.studies import study_routes
from askless.server.live.service import Service


def console_routes(service: Service) -> APIRouter:
    routes = APIRouter()
    for part in (learning_routes, dialogue_routes, label_routes, sentence_routes, study_routes):
        routes.include_router(part(service), prefix="/api")

    @routes.get("/metrics")
    async def metrics() -> Response:
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return routes
