"""Sharing with no screen: printing the links, and following the save until told to stop."""

import asyncio
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress

from emberwatch.cli import streams
from emberwatch.dispatch import Store
from emberwatch.web import addresses, links
from emberwatch.web.sharing import Sharing

POLL = 0.2  # seconds between looks for outside changes
CANNOT_SAVE = "The save cannot be read or written just now. Taps are held in memory meanwhile."


def serve(store: Store, host: str | None, port: int | None, new_links: bool, public_url: str) -> None:
    asyncio.run(_serve(store, host, port, new_links, public_url))


async def _serve(store: Store, host: str | None, port: int | None, new_links: bool, public_url: str) -> None:
    ending = asyncio.Event()
    for number in _endings():
        with suppress(NotImplementedError):  # on Windows, ctrl+c cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, ending.set)
    sharing = Sharing(store, host, port, public_url=public_url)
    try:
        if new_links:
            sharing.revoke_all()
        if public_url:
            streams.warn([f"Point your tunnel or proxy for {public_url} at {sharing.proxy_target}."])
        elif host is None and sharing.host == addresses.LOOPBACK:
            streams.warn(["No local network was found, so only this computer can open the pages."])
        elif host is None and sharing.doubt:
            streams.warn([f"{sharing.doubt} Give another with --host."])
        await _follow(store, sharing, ending)
    finally:
        sharing.stop()


def _endings() -> Iterator[int]:
    """Yields the signals that stop it. Closing the terminal does, unless it was started with `nohup`."""
    yield from (signal.SIGINT, signal.SIGTERM)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        yield signal.SIGHUP


async def _follow(store: Store, sharing: Sharing, ending: asyncio.Event) -> None:
    """Polls the save until told to stop, and prints each new link or warning once."""
    listed: set[str] = set()
    warned: set[str] = set()
    while not ending.is_set():
        lines = list(_links(store, sharing))
        streams.say(line for line in lines if line not in listed)
        listed.update(lines)
        warnings = [*sharing.problems, CANNOT_SAVE] if store.trouble else sharing.problems
        streams.warn(warning for warning in warnings if warning not in warned)
        warned = set(warnings)
        with suppress(TimeoutError):
            await asyncio.wait_for(ending.wait(), POLL)
        store.poll()
        streams.warn(store.take_notices(in_public=True))


def _links(store: Store, sharing: Sharing) -> Iterator[str]:
    on_a_tv = (
        f" (on a TV, open {sharing.address} and type {sharing.links.code})" if sharing.takes_code else ""
    )
    yield f"The table{on_a_tv}: {sharing.url()}"
    for each in links.players(store.campaign):
        yield f"{each.known_as}: {sharing.url(each.name)}"
