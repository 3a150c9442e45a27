"""Starts a server, runs it and stops it."""

import asyncio
import socket
from contextlib import closing
from functools import partial
from typing import Final

import uvicorn

from askless.agent.domain.domain import Domain
from askless.agent.tensors import use_one_thread
from askless.clients.protocol import MAX_FRAME_BYTES
from askless.clients.simulated.task import Task
from askless.server.live import chores
from askless.server.live.service import Service
from askless.server.live.supervisor import keep_learner_running
from askless.server.live.web.app import make_app
from askless.server.live.web.listener import listen, url_of
from askless.server.live.web.sockets import Sockets
from askless.server.logs import log
from askless.server.settings import Settings
from askless.server.store.database import Database
from askless.server.store.folder import ADDRESS_FILE, CONSOLE_TOKEN_FILE, locked

_UNREAD_FRAME_BYTES: Final = 16 * MAX_FRAME_BYTES
"""Up to this size an oversize frame gets an `error`; a larger one is cut off unread."""


def serve(settings: Settings, domain: Domain) -> None:
    use_one_thread()
    task = Task(domain, settings.env, settings.seed, settings.corpus)
    with (
        locked(settings.data_dir),
        listen(settings) as listener,
        closing(Database(settings.data_dir, settings.database)) as database,
    ):
        _Server(Service(task, settings, database), url_of(listener)).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, service: Service, url: str) -> None:
        self._service, self._url, self._sockets = service, url, Sockets(service)
        self._jobs: list[asyncio.Task[None]] = []
        proxies = service.settings.trusted_proxy
        config = uvicorn.Config(
            make_app(service, self._sockets),
            ws="websockets-sansio",
            ws_max_size=_UNREAD_FRAME_BYTES,
            ws_per_message_deflate=False,
            ws_ping_timeout=60,
            lifespan="off",
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            server_header=False,
            log_config=None,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        service, settings = self._service, self._service.settings
        await service.board.refresh()
        jobs = [
            chores.collect_garbage(),
            chores.every(1, service.board.refresh),
            chores.every(min(10, settings.idle_timeout), partial(chores.close_abandoned, service)),
            chores.every(60, partial(chores.enforce_retention, service)),
        ]
        if service.learns and not settings.database:
            jobs.append(keep_learner_running(service))
        self._jobs = [asyncio.create_task(job) for job in jobs]
        await super().startup(sockets)
        (settings.data_dir / ADDRESS_FILE).write_text(self._url)
        log.info("Chat at %s/ (policy: %s)", self._url, service.board.live)
        token = settings.data_dir / CONSOLE_TOKEN_FILE
        log.info("Console at %s/console (its token is in %s)", self._url, token)
        if service.learns and settings.database:
            log.info("With --database, learning is the job of one `askless learn`.")

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Answer what has been taken in before the sockets close."""
        self._sockets.draining = True
        for job in self._jobs:
            job.cancel()
        await asyncio.wait(self._jobs)
        await self._service.desk.drain()
        await super().shutdown(sockets)
        self._service.storage.close()
        self._service.storage.database.close()
