"""A campaign served on loopback, for tests that are not themselves async."""

import asyncio
import threading
from contextlib import ExitStack

import httpx

from emberwatch.web.sharing import Sharing
from tests.playing import SavedTable

LOOPBACK = "127.0.0.1"


class Served:
    """The store and the server share a loop in another thread. Reach them through `do` and `call`."""

    def __init__(self, path, *scripts, table=SavedTable):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._clients = ExitStack()
        self.table = self.call(table, path, *scripts)
        self.sharing = None
        self.start(port=0)
        self.client = self.another_client()

    def call(self, function, *arguments, **options):
        async def on_the_loop():
            return function(*arguments, **options)

        return asyncio.run_coroutine_threadsafe(on_the_loop(), self._loop).result(timeout=30)

    def do(self, *scripts):
        """The referee's commands."""
        return self.call(self.table.do, *scripts)

    def url(self, name=None):
        """The table's link, or a player's."""
        return self.call(self.sharing.url, name)

    def start(self, port=None):
        """With no port, the one of last time."""
        self.sharing = self.call(Sharing, self.table.store, LOOPBACK, port)
        self.root = f"http://{self.sharing.address}"

    def stop(self):
        self.call(self.sharing.stop)
        self.sharing = None

    def another_client(self):
        return self._clients.enter_context(httpx.Client(trust_env=False, verify=False, timeout=30))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.sharing:
            self.stop()
        self._clients.close()
        self.call(self.table.store.close)
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0.01), self._loop).result()  # cancelled polls end
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
