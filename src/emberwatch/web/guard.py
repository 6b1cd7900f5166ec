"""What every request passes before it reaches a route, and what every response carries."""

import asyncio
import ipaddress
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emberwatch.web import limits, proxy
from emberwatch.web.limits import Throttle

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
# Nobody on the internet can register a name under these, and then point it at this computer.
LOCAL_DOMAINS = ".local", ".localhost", ".lan", ".home.arpa", ".internal", ".test"


class Guard:
    def __init__(
        self, app: ASGIApp, own_name: str, requests: Throttle, on_bug: Callable[[Exception], None]
    ) -> None:
        self._app, self._own_name, self._requests, self._on_bug = app, own_name.lower(), requests, on_bug

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        try:
            answer = await self._refusal(HTTPConnection(scope)) or self._app
            await answer(scope, receive, send_with_headers)
        except Exception as bug:  # Starlette has answered it, and raised it again
            self._on_bug(bug)

    async def _refusal(self, request: HTTPConnection) -> Response | None:
        if not self._requests.admits(address_of(request)):
            await asyncio.sleep(limits.SLOW_DOWN_SECONDS)
            return _refused(429, "That is too many requests. Wait a moment.")
        head = [request.scope["raw_path"], request.scope["query_string"], *map(b"".join, request.headers.raw)]
        if sum(map(len, head)) > limits.HEAD_BYTES:
            return _refused(431, "That request is too large.")
        host, public_url = request.headers.get("host", ""), proxy.public_url_of(request)
        if not (self._is_own(host) or proxy.names_host_of(public_url, host)):
            return _refused(421, "Use the address that the referee's screen shows.")
        # With no referrer, a browser says "null" for our own forms. Those need the link or the code anyway.
        if request.headers.get("origin", "null") not in filter(None, ("null", f"http://{host}", public_url)):
            return _refused(403, "Another site cannot use these pages.")
        return None

    def _is_own(self, host: str) -> bool:
        """Returns whether the Host header names this computer, which stops DNS rebinding."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            if name == self._own_name or "." not in name or name.endswith(LOCAL_DOMAINS):
                return bool(name)
            ipaddress.ip_address(name)
            return True
        return False


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def _refused(status: int, sentence: str) -> Response:
    return PlainTextResponse(sentence, status, {"connection": "close"})
