"""Requests from distant players, which come through a tunnel or proxy that the referee runs."""

from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from emberwatch.web.addresses import LOOPBACK

THIS_COMPUTER = [LOOPBACK, "::1"]
FORWARDING_HEADERS = "forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"


class BehindProxy:
    """Marks the requests that came through the proxy, and gives each its client's address.

    It does nothing while there is no public address.
    """

    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self.public_url = public_url
        self._app = app
        self._forwarded: ASGIApp = ProxyHeadersMiddleware(app, THIS_COMPUTER)  # type: ignore[arg-type,assignment]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if self.public_url and self._is_proxied(request):
            request.state.public_url = self.public_url
            await self._forwarded(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _is_proxied(self, request: HTTPConnection) -> bool:
        """Counts all that comes over loopback, since a proxy may add no header at all."""
        return (
            (request.client is not None and request.client.host in THIS_COMPUTER)
            or _is_forwarded(request)
            or names_host_of(self.public_url, request.headers.get("host", ""))
        )


def public_url_of(request: HTTPConnection) -> str:
    """Returns the public address that a request came through, which is empty for the local network."""
    return getattr(request.state, "public_url", "")


def is_from_afar(request: HTTPConnection) -> bool:
    """Returns whether it came through a proxy, even one that was left running with no public address."""
    return bool(public_url_of(request)) or _is_forwarded(request)


def _is_forwarded(request: HTTPConnection) -> bool:
    return any(header in request.headers for header in FORWARDING_HEADERS)


def names_host_of(url: str, host: str) -> bool:
    """Returns whether a Host header names this address. A proxy may have left out the port."""
    with suppress(ValueError):
        return bool(url) and urlsplit(f"//{host}").hostname == urlsplit(url).hostname
    return False
