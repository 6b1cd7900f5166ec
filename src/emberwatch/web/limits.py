"""How much a client may ask of the server."""

import time
from typing import NamedTuple

HEAD_BYTES = 8192  # the request's line and headers
BODY_BYTES = 2048
FORM_FIELDS = 64
CONNECTIONS = 128
CONNECTIONS_EACH = 32  # from one address
POLL_SECONDS = 20.0  # then a poll is told that nothing has changed
SILENT_SECONDS = 30.0  # then a connection that has finished no request is dropped
SLOW_DOWN_SECONDS = 0.5  # before a client that is too quick hears so, which keeps it off the referee's loop
MOST_REMEMBERED = 1024  # clients, by one throttle


class Rate(NamedTuple):
    at_once: int
    per_second: float


REQUESTS = Rate(200, 40)  # from one address
TAPS = Rate(20, 2)  # by one link
GUESSES = Rate(5, 1 / 30)  # at the TV's code, from one address
ALL_GUESSES = Rate(20, 1 / 10)


class Throttle:
    """A token bucket for each client."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, tuple[float, float]] = {}  # what was left and when, the latest last

    def admits(self, client: str = "") -> bool:
        left = self._take_bucket(client)
        self._buckets[client] = left - 1 if left >= 1 else left, time.monotonic()
        if len(self._buckets) > MOST_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1

    def refund(self, client: str = "") -> None:
        self._buckets[client] = self._take_bucket(client) + 1, time.monotonic()

    def _take_bucket(self, client: str) -> float:
        now = time.monotonic()
        left, then = self._buckets.pop(client, (self._rate.at_once, now))
        return min(self._rate.at_once, left + (now - then) * self._rate.per_second)
