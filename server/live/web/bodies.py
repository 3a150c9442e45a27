"""JSON in and out of HTTP routes, and the keys that guard them."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

import msgspec
from fastapi import HTTPException, Request, Response

from askless.agent.errors import InputError

_MOST_BYTES: Final = 2**16
_T = TypeVar("_T")


def json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def body(request: Request, kind: type[_T], most: int = _MOST_BYTES) -> _T:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > most:
            raise HTTPException(413, f"The body may have at most {most} bytes.")
    try:
        return msgspec.json.decode(content, type=kind)
    except (ValueError, RecursionError) as error:
        raise InputError(f"That is not a valid request: {error}") from error


def bearer(key: str) -> Callable[[Request], Awaitable[None]]:
    """Return a dependency that lets in only requests with `Authorization: Bearer KEY`."""

    async def check(request: Request) -> None:
        given = request.headers.get("authorization", "")
        if not secrets.compare_digest(given.encode(), f"Bearer {key}".encode()):
            raise HTTPException(401, "A valid token is needed.", {"WWW-Authenticate": "Bearer"})

    return check
