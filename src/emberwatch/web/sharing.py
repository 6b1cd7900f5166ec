"""One campaign, shared: all that the referee's screen and `serve` need of this package."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.storage import crash_log
from emberwatch.web import addresses, limits, server
from emberwatch.web.feed import Feed
from emberwatch.web.guard import Guard
from emberwatch.web.limits import Throttle
from emberwatch.web.links import Links
from emberwatch.web.proxy import THIS_COMPUTER, BehindProxy
from emberwatch.web.routes import Routes
from emberwatch.web.visitors import Presence, Visitors

EVERY_ADDRESS = "0.0.0.0", "::"

Defer = Callable[[Callable[[], None]], object]


class Sharing:
    """Serves the players' pages on the running loop, from when it is made until it is stopped.

    A name here is a party member's real one, and None stands for the table. `defer` says when the pages are
    rendered after a change, so that a screen can draw itself first.
    """

    def __init__(
        self,
        store: Store,
        host: str | None = None,
        port: int | None = None,
        defer: Defer | None = None,
        public_url: str = "",
    ) -> None:
        self._defer = defer or asyncio.get_running_loop().call_soon
        self._bugs: dict[type[Exception], str] = {}
        self._hold: asyncio.TimerHandle | None = None
        self._is_behind = False  # a change has been held back
        self.links, self.visitors = Links(store), Visitors()
        self._feed = Feed(store, self.links)
        requests = Throttle(limits.REQUESTS)
        routes = Routes(store, self.links, self._feed, self.visitors, requests)
        self._app = BehindProxy(Guard(routes.app(), host or "", requests, self._note_bug), public_url)
        self._for_proxy: server.Server | None = None  # on loopback, unless the other listens there too
        self._proxy_trouble: str | None = None
        with ExitStack() as on_failure:
            on_failure.callback(self.links.close)
            last_host, last_port = self.links.last_address

            def bind(host: str) -> socket.socket:
                return server.bind_near(host, last_port) if port is None else server.bind(host, port)

            if host:
                self._listen(host, bind(host))
            else:
                host, listener = _first_reachable(addresses.to_try(last_host), bind)
                self._listen(host, listener, is_chosen=host == last_host)
            on_failure.pop_all()
        self._listen_for_proxy()
        self._unsubscribe = store.subscribe(self._changed)
        asyncio.get_running_loop().set_exception_handler(self._note_loop_error)

    @property
    def address(self) -> str:
        """Returns the host and port, as they are typed into a TV."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def problems(self) -> list[str]:
        """Returns a sentence for each kind of bug met, and one while the server cannot listen."""
        return [*self._bugs.values(), *filter(None, [self._server.trouble, self._proxy_trouble])]

    @property
    def public_url(self) -> str:
        return self._app.public_url

    @property
    def proxy_target(self) -> str:
        """Returns where a tunnel or proxy should send its requests."""
        return f"http://{addresses.LOOPBACK}:{self.port}"

    @property
    def takes_code(self) -> bool:
        """Returns whether the TV's code works at `address`. It never does where the proxy connects."""
        return not (self.public_url and self.host in (*THIS_COMPUTER, "localhost"))

    def url(self, name: str | None = None) -> str:
        return f"{self.public_url}/{self.links.token_of(name)}" if self.public_url else self.local_url(name)

    def local_url(self, name: str | None = None) -> str:
        return f"http://{self.address}/{self.links.token_of(name)}"

    def presence(self, name: str | None) -> Presence:
        return self.visitors.of(self.links.token_of(name))

    def revoke(self, name: str | None) -> None:
        self._defer(self._feed.wake_polls)
        self.links.revoke(name)

    def revoke_all(self) -> None:
        self._defer(self._feed.wake_polls)
        self.links.revoke_all()

    def move_to(self, host: str) -> None:
        """Listens on another address instead. A refusal leaves it where it was."""
        if host != self.host:
            old = self._server
            self._stop_for_proxy()
            try:
                self._listen(host, server.bind_near(host, self.port))
                old.stop()
            finally:
                self._listen_for_proxy()

    def use_public_url(self, url: str) -> None:
        """Gives out this address in links, and answers to it. An empty one ends that."""
        self._stop_for_proxy()
        self._app.public_url = url
        self._listen_for_proxy()

    def hold(self, seconds: float) -> None:
        """Keeps the pages as they are for this long, in case the referee's keys are taken back."""
        if self._hold:
            self._hold.cancel()
        self._hold = asyncio.get_running_loop().call_later(seconds, self.release)

    def release(self) -> None:
        """Ends any hold, and brings the pages up to date."""
        if self._hold:
            self._hold.cancel()
        self._hold = None
        if self._is_behind:
            self._changed()

    def stop(self) -> None:
        self.release()
        self._unsubscribe()
        self._server.stop()
        self._stop_for_proxy()
        with suppress(Refusal):
            self.links.save()
        self.links.close()

    def _listen(self, host: str, listener: socket.socket, is_chosen: bool = True) -> None:
        """Serves on the listener. A doubtful address is used again next time only if the referee chose it."""
        port: int = listener.getsockname()[1]
        shown = _first_answering(port) if host in EVERY_ADDRESS else host
        doubt = addresses.doubt_about(shown)
        try:
            self.links.remember_address(host if is_chosen or not doubt else "", port)
        except Refusal:
            listener.close()
            raise
        self.host, self.port, self.doubt = shown, port, doubt
        self._server = server.Server(self._app, listener)

    def _listen_for_proxy(self) -> None:
        if self.public_url and self._server.host not in (addresses.LOOPBACK, EVERY_ADDRESS[0]):
            try:
                self._for_proxy = server.Server(self._app, server.bind(addresses.LOOPBACK, self.port))
            except Refusal as refusal:
                self._proxy_trouble = f"The public address cannot reach the pages. {refusal}"

    def _stop_for_proxy(self) -> None:
        if self._for_proxy:
            self._for_proxy.stop()
        self._for_proxy = self._proxy_trouble = None

    def _changed(self) -> None:
        self._is_behind = self._hold is not None
        if not self._is_behind:
            self._feed.mark_stale()
            self._defer(self._feed.wake_polls)

    def _note_bug(self, bug: Exception) -> None:
        """Logs each kind of bug once, as every phone will go on asking."""
        if type(bug) not in self._bugs:
            self._bugs[type(bug)] = crash_log.report(bug)

    def _note_loop_error(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Takes the errors that asyncio would print. A connection that fails is no bug."""
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self._note_bug(error)


def _first_reachable(hosts: list[str], bind: Callable[[str], socket.socket]) -> tuple[str, socket.socket]:
    """Listens on the first host that can be bound and reached, or else on loopback."""
    for host in hosts:
        try:
            listener = bind(host)
        except server.PortInUse:
            raise
        except Refusal:
            continue
        if server.is_reachable(*listener.getsockname()):
            return host, listener
        listener.close()
    return addresses.LOOPBACK, bind(addresses.LOOPBACK)


def _first_answering(port: int) -> str:
    """Returns the host to put in links, for a listener on every address."""
    return next((it for it in addresses.to_try("") if server.is_reachable(it, port)), addresses.LOOPBACK)
