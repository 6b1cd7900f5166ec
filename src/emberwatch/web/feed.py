"""Each link's view: rendered once for each change, and waited for until it differs."""

import asyncio
import hashlib
from contextlib import suppress
from typing import NamedTuple

from emberwatch.dispatch import Store
from emberwatch.reports.players import taken_back
from emberwatch.web import limits, pages
from emberwatch.web.links import Links

PAUSE = 0.001  # seconds between two waiting polls, in which the referee's next key can get in


class View(NamedTuple):
    html: str
    version: str  # a hash of the HTML, as a count would betray secret steps


class Feed:
    def __init__(self, store: Store, links: Links) -> None:
        self._store, self._links = store, links
        self._campaign = store.campaign
        self._taken_back: taken_back.TakenBack = ()
        self._views: pages.Views | None = None
        self._rendered: dict[str | None, View] = {}
        self._news = asyncio.Event()
        self._is_drawn = asyncio.Event()  # the latest change, on the referee's screen
        self._one_at_a_time = asyncio.Lock()

    def mark_stale(self) -> None:
        """Marks every view stale. This is all that the referee's key pays for."""
        before, self._campaign = self._campaign, self._store.campaign
        self._taken_back = taken_back.after_change(self._taken_back, before, self._campaign)
        self._views = None
        self._rendered.clear()
        self._is_drawn.clear()

    def wake_polls(self) -> None:
        """Wakes every waiting poll, to see whether its view has changed."""
        self._is_drawn.set()
        self._news.set()
        self._news.clear()

    def view(self, token: str) -> View:
        name = self._links.name_for(token)
        if name not in self._rendered:
            self._views = self._views or pages.Views(self._store, self._taken_back)
            html = self._views.table() if name is None else self._views.player(name)
            self._rendered[name] = View(html, hashlib.sha256(html.encode()).hexdigest()[:16])
        return self._rendered[name]

    async def next_view(self, token: str, seen: str) -> View | None:
        """Waits for a view other than the one seen. Returns None if the poll's time runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.POLL_SECONDS):
                while (view := self.view(token)).version == seen:
                    await self._news.wait()
                    async with self._one_at_a_time:
                        await asyncio.sleep(PAUSE)
                        await self._is_drawn.wait()
                return view
        return None
