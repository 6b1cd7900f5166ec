"""Listening, on the caller's own event loop."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.web import limits

USUAL_PORTS = range(8421, 8431)
PROBE_SECONDS = 0.25  # for a connection that never leaves this computer

# The terminal is the referee's, and a request's path is a secret.
logging.getLogger("uvicorn.error").disabled = True


class PortInUse(Refusal):
    """The address is sound, but another program listens on that port."""


def bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (socket.gaierror, UnicodeError, TypeError):
        raise Refusal(f"{quoted(host)} is not an address. Give one such as 192.168.1.20.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(f"Port {port} is in use. Choose another.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None


def bind_near(host: str, last_port: int) -> socket.socket:
    """Listens on last time's port, which is in everyone's link, or else on any that is free."""
    for port in filter(None, (last_port, *USUAL_PORTS)):
        with suppress(Refusal):
            return bind(host, port)
    return bind(host, 0)


def is_reachable(host: str, port: int) -> bool:
    """Returns whether this computer can connect to a listener of its own. A VPN can forbid even that."""
    with suppress(OSError), socket.create_connection((host, port), PROBE_SECONDS):
        return True
    return False


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, listener: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            http=_Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            access_log=False,
            date_header=False,
            server_header=False,
            proxy_headers=False,  # proxy.py believes them, and only while there is a public address
            h11_max_incomplete_event_size=limits.HEAD_BYTES,
        )
        super().__init__(config)
        self.servers = []
        self.trouble: str | None = None  # why it is not listening
        self._listener = listener
        self._address: tuple[str, int] = listener.getsockname()[:2]
        self._serving = asyncio.create_task(self.serve([listener]))

    @property
    def host(self) -> str:
        return self._address[0]

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the screen."""
        yield

    async def on_tick(self, counter: int) -> bool:
        # On Windows, asyncio closes the listener if a client drops while it is being accepted.
        if self._listener.fileno() < 0:
            await self._listen_again()
        return await super().on_tick(counter)

    async def _listen_again(self) -> None:
        try:
            self._listener = bind(*self._address)
        except Refusal as refusal:
            self.trouble = f"The pages cannot be reached just now. {refusal}"
        else:
            self.trouble = None
            await self.startup([self._listener])

    def stop(self) -> None:
        """Stops at once. `shutdown` would wait for the clients."""
        self._serving.cancel()
        for listening in self.servers:
            listening.close()
        self._listener.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()


class _Connection(H11Protocol):
    """A connection that is dropped if it is one too many, or stays silent."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(limits.SILENT_SECONDS, transport.abort)
        addresses = [it.client and it.client[0] for it in self.connections if isinstance(it, _Connection)]
        from_there = addresses.count(self.client and self.client[0])
        if len(addresses) > limits.CONNECTIONS or from_there > limits.CONNECTIONS_EACH:
            self.connections.discard(self)
            transport.abort()
            return
        with suppress(OSError):  # it may have gone already
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(limits.SILENT_SECONDS, self.transport.abort)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)
