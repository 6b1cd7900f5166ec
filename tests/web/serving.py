"""A campaign served on loopback, for tests that are not themselves async."""

import asyncio
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from emberwatch.web.sharing import Sharing
from tests.playing import SavedTable

LOOPBACK = "127.0.0.1"


class Served:
    """The store and the server share a loop in another thread. Reach them through `do` and `call`."""

    HOST = LOOPBACK

    def __init__(self, path, *scripts, table=SavedTable):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._clients = ExitStack()
        self._pool = self._clients.enter_context(ThreadPoolExecutor(32))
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
        self.sharing = self.call(Sharing, self.table.store, self.HOST, port)
        self.root = f"http://{self.sharing.address}"

    def stop(self):
        self.call(self.sharing.stop)
        self.sharing = None

    def another_client(self):
        return self._clients.enter_context(httpx.Client(trust_env=False, verify=False, timeout=30))

    def status(self, url):
        return self.client.get(url).status_code

    def connection(self, sent=b""):
        """A bare one, for a client that stalls."""
        connection = socket.create_connection((self.HOST, self.sharing.port), timeout=30)
        self._clients.enter_context(connection).sendall(sent)
        return connection

    def waiting_poll(self, url):
        """A future response, once the server is holding its request."""
        seen = self.client.get(f"{url}/view").headers["x-version"]
        before = self.call(asyncio.all_tasks)
        poll = self._pool.submit(self.client.get, f"{url}/view", params={"seen": seen})
        until(lambda: len(self.call(asyncio.all_tasks) - before) > 1)  # one is the call itself
        return poll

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


def until(condition):
    """The deadline only ends a hang: nothing here measures speed."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.005)
