"""Who may talk to the server at all: the `Host` and `Origin` checks, and headers for browsers."""

import re
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from askless.agent.errors import InputError
from askless.server.logs import log
from askless.server.settings import Settings

_POLICY: Final = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors "
)
_SITE: Final = re.compile(r"https?://[\w.:-]{1,100}")
_MOST_EXPLAINED: Final = 10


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
        self._explained: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        refusal = self._refusal(headers)
        if scope["type"] == "websocket":
            await (WebSocketClose(1008) if refusal else self._app)(scope, receive, send)
            return
        ancestors = self._embedders if scope["path"] == "/" else "'none'"
        if scope["path"] == "/" and headers.get("sec-fetch-dest") == "iframe":
            self._explain_blank_frame(headers)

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
        if origin and not self._accepts(origin, host):
            return "This server does not accept that origin. Start it with --allow-origin."
        return None

    def _accepts(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host}", f"https://{host}", *self._origins)

    def _explain_blank_frame(self, headers: Headers) -> None:
        """The browser refuses to show the chat on another site, and tells only its own console."""
        site = _SITE.match(headers.get("referer", ""))
        if not site or self._accepts(site[0], headers.get("host", "").lower()):
            return
        if site[0] not in self._explained and len(self._explained) < _MOST_EXPLAINED:
            self._explained.add(site[0])
            log.warning("A page tried to show the chat. If it is yours: --allow-origin %s", site[0])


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
