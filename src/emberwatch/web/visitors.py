"""Who has connected."""

import time
from typing import NamedTuple

from emberwatch.web import limits

HERE_SECONDS = limits.POLL_SECONDS + 5  # a page that is open asks again within this


class Presence(NamedTuple):
    here: int  # devices that have the page open
    ever: bool


class Visitors:
    def __init__(self) -> None:
        self._heard: dict[str, dict[str, float]] = {}  # when, by token and address

    def note(self, token: str, address: str) -> None:
        self._heard.setdefault(token, {})[address] = time.monotonic()

    def of(self, token: str) -> Presence:
        times = self._heard.get(token, {}).values()
        return Presence(sum(time.monotonic() - it < HERE_SECONDS for it in times), bool(times))

    def has_any_but(self, address: str) -> bool:
        """Returns whether any other address has visited, which shows that a phone can get through."""
        return any(heard.keys() - {address} for heard in self._heard.values())
