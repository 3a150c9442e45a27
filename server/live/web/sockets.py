"""The `/ws` endpoint, with the limits on each socket and on all of them."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from math import inf
from typing import Final

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from askless.clients.protocol import (
    MAX_FRAME_BYTES,
    ClientFrame,
    Error,
    ErrorCode,
    ProtocolError,
    ServerFrame,
)
from askless.server.live.service import Service
from askless.server.live.talk.session import Session
from askless.server.live.web.guard import is_loopback
from askless.server.live.web.patience import Deadline, patience
from askless.server.logs import log
from askless.server.store.database import StoreError

SLOW_READER_SECONDS: Final = 10
_FAREWELL_SECONDS: Final = 1
_LONGEST_MESSAGE: Final = 500
_DECODER: Final = msgspec.json.Decoder(ClientFrame)
_ENCODER: Final = msgspec.json.Encoder()


class Sockets:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._open = 0
        self._by_address: Counter[str] = Counter()
        self._store_warned = float("-inf")
        self.draining = False
        service.metrics.connections.set_function(lambda: self._open)

    async def serve(self, socket: WebSocket) -> None:
        settings, address = self._service.settings, socket.client.host if socket.client else ""
        crowded = self._by_address[address] >= settings.max_per_address and not is_loopback(address)
        if crowded or self._open >= settings.max_connections:
            await socket.close(1013)
            return
        self._open += 1
        self._by_address[address] += 1
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                await socket.accept()
                await self._converse(socket)
        finally:
            self._open -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    async def _converse(self, socket: WebSocket) -> None:
        session, idle = Session(self._service), self._service.settings.idle_timeout
        try:
            async with patience(min(idle, SLOW_READER_SECONDS)) as deadline:
                await self._take_frames(socket, session, deadline)
        except TimeoutError:
            # A client that has not read its last reply fails to read this one too, and is dropped.
            last = await self._answer(session, None)
            async with asyncio.timeout(_FAREWELL_SECONDS):
                await _send(socket, last)
                await socket.close(1000, "idle")

    async def _take_frames(self, socket: WebSocket, session: Session, deadline: Deadline) -> None:
        settings, earliest = self._service.settings, 0.0
        while True:
            deadline.due = time.monotonic() + settings.idle_timeout
            message = await socket.receive()
            deadline.due = inf
            if message["type"] == "websocket.disconnect" or self.draining:
                return
            # A second's worth of frames may come at once; beyond that they wait their turn.
            now = time.monotonic()
            earliest = max(earliest, now - 1) + 1 / settings.max_rate
            if earliest > now:
                await asyncio.sleep(earliest - now)
            text = message.get("text")
            data = (message.get("bytes") or b"") if text is None else text.encode()
            oversize = len(data) > MAX_FRAME_BYTES
            if oversize:
                limit = f"A frame may have at most {MAX_FRAME_BYTES} bytes."
                answer = self._error("frame_too_large", limit)
            elif text is None:
                answer = self._error("bad_frame", "Frames are JSON text, not binary.")
            else:
                answer = await self._answer(session, data)
            deadline.due = time.monotonic() + SLOW_READER_SECONDS
            await _send(socket, answer)
            if oversize:
                await socket.close(1009)
                return

    async def _answer(self, session: Session, data: bytes | None) -> list[ServerFrame]:
        try:
            return await session.handle(None if data is None else _decode(data))
        except ProtocolError as error:
            return self._error(error.code, str(error))
        except StoreError as error:
            if time.monotonic() - self._store_warned > 10:
                self._store_warned = time.monotonic()
                log.error("%s", error)
            return self._error("store_failed", "That could not be stored. Send it again later.")
        except Exception:  # noqa: BLE001
            log.exception("A frame could not be answered")
            return self._error("internal", "Something went wrong, and nothing was stored.")

    def _error(self, code: ErrorCode, message: str) -> list[ServerFrame]:
        self._service.metrics.errors.labels(code).inc()
        return [Error(code, message[:_LONGEST_MESSAGE])]


def _decode(data: bytes) -> ClientFrame:
    try:
        frame: ClientFrame = _DECODER.decode(data)
    except (ValueError, RecursionError) as error:
        raise ProtocolError("bad_frame", f"That is not a valid frame: {error}") from error
    return frame


async def _send(socket: WebSocket, frames: list[ServerFrame]) -> None:
    for frame in frames:
        await socket.send_text(_ENCODER.encode(frame).decode())
