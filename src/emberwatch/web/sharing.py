"""One campaign, shared: all that the referee's screen and `serve` need of this package."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress

from emberwatch.model.refusal import Refusal
from emberwatch.storage import crash_log
from emberwatch.store import Store
from emberwatch.web import addresses, limits, server
from emberwatch.web.feed import Feed
from emberwatch.web.guard import Guard
from emberwatch.web.limits import Throttle
from emberwatch.web.links import Links
from emberwatch.web.routes import Routes
from emberwatch.web.visitors import Presence, Visitors

EVERY_ADDRESS = "0.0.0.0", "::"

Defer = Callable[[Callable[[], None]], object]


class Sharing:
    """Listens from when it is made, on the running loop, until it is stopped.

    A name here is a party member's real one, and None stands for the table. `defer` says when the pages are
    rendered after a change, so that a screen can draw itself first.
    """

    def __init__(
        self, store: Store, host: str | None = None, port: int | None = None, defer: Defer | None = None
    ) -> None:
        self._defer = defer or asyncio.get_running_loop().call_soon
        self._bugs: dict[type[Exception], str] = {}
        self.links, self.visitors = Links(store), Visitors()
        self._feed = Feed(store, self.links)
        requests = Throttle(limits.REQUESTS)
        routes = Routes(store, self.links, self._feed, self.visitors, requests)
        self._app = Guard(routes.app(), host or "", requests, self._note_bug)
        with ExitStack() as on_failure:
            on_failure.callback(self.links.close)
            last_host, last_port = self.links.last_address
            host = host or _usual_host(last_host)
            self._listen(host, server.bind_near(host, last_port) if port is None else server.bind(host, port))
            on_failure.pop_all()
        self._unsubscribe = store.subscribe(self._changed)

    @property
    def address(self) -> str:
        """As it is typed into a TV."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def bugs(self) -> list[str]:
        """A sentence for each kind that a page has met."""
        return list(self._bugs.values())

    def url(self, name: str | None = None) -> str:
        return f"http://{self.address}/{self.links.token_of(name)}"

    def presence(self, name: str | None) -> Presence:
        return self.visitors.of(self.links.token_of(name))

    def revoke(self, name: str | None) -> None:
        self._defer(self._feed.look_again)
        self.links.revoke(name)

    def revoke_all(self) -> None:
        self._defer(self._feed.look_again)
        self.links.revoke_all()

    def move_to(self, host: str) -> None:
        """A refusal leaves it where it was."""
        if host != self.host:
            old = self._server
            self._listen(host, server.bind_near(host, self.port))
            old.stop()

    def stop(self) -> None:
        self._unsubscribe()
        self._server.stop()
        with suppress(Refusal):
            self.links.save()
        self.links.close()

    def _listen(self, host: str, listener: socket.socket) -> None:
        port: int = listener.getsockname()[1]
        try:
            self.links.remember_address(host, port)
        except Refusal:
            listener.close()
            raise
        self.host, self.port = addresses.ranked()[0].host if host in EVERY_ADDRESS else host, port
        self._server = server.Server(self._app, listener)

    def _changed(self) -> None:
        self._feed.forget()
        self._defer(self._feed.look_again)

    def _note_bug(self, bug: Exception) -> None:
        """Once, as every phone will go on asking."""
        if type(bug) not in self._bugs:
            self._bugs[type(bug)] = crash_log.report(bug)


def _usual_host(last: str) -> str:
    """The one of last time, if it is still there. Loopback was only for want of a network."""
    hosts = [each.host for each in addresses.ranked()]
    return last if last in hosts and last != addresses.LOOPBACK else hosts[0]
