"""Who may talk to the server at all: the `Host` and `Origin` checks, and headers for browsers."""

from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from askless.agent.errors import InputError
from askless.server.settings import Settings

_POLICY: Final = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors "
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """A name in `Host` must be known, since any site can point its own name at this machine."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._origins = [_origin(origin) for origin in settings.allow_origin]
        self._hosts = {_host_name(host) for host in (settings.host, *settings.allow_host)} - {""}
        self._any_address = not is_loopback(settings.host)
        self._embedders = " ".join(["'self'", *self._origins])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope))
        if scope["type"] == "websocket":
            await (WebSocketClose(1008) if refusal else self._app)(scope, receive, send)
            return
        ancestors = self._embedders if scope["path"] == "/" else "'none'"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message["headers"],
                    (b"content-security-policy", (_POLICY + ancestors).encode()),
                    (b"x-content-type-options", b"nosniff"),
                    (b"referrer-policy", b"same-origin"),
                    (b"cache-control", b"no-store" if "/api/" in scope["path"] else b"no-cache"),
                ]
            await send(message)

        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _host_name(host)
        if not (is_loopback(name) or name in self._hosts or (self._any_address and _is_ip(name))):
            return "This server does not know that host name. Start it with --allow-host."
        if origin and origin.lower() not in (f"http://{host}", f"https://{host}", *self._origins):
            return "This server does not accept that origin. Start it with --allow-origin."
        return None


def _origin(given: str) -> str:
    scheme, _, rest = given.lower().rstrip("/").partition("://")
    if scheme not in ("http", "https") or not _host_name(rest) or set(rest) & set("/*;' "):
        raise InputError(f"--allow-origin takes a site such as https://example.com, not {given}")
    return f"{scheme}://{rest.removesuffix(':443' if scheme == 'https' else ':80')}"


def _host_name(host: str) -> str:
    try:
        return urlsplit(host if "://" in host else f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_ip(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
