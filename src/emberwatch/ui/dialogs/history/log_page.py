"""One page of the log, which is read a little at a time so that a long search never stops the screen."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from emberwatch.model.entry import Entry, Logged
from emberwatch.model.events import Event

PAGE = 80  # rows, and then the rest of the last entry


class LogRow(NamedTuple):
    logged: Logged
    event: Event
    is_first: bool  # of its entry


class LogPage:
    def __init__(
        self,
        log: Iterator[Logged],
        matches: Callable[[Entry, Event], bool],
        is_backwards: bool,
        is_from_an_end: bool,
    ) -> None:
        self._log, self._matches = log, matches
        self._is_backwards, self._is_from_an_end = is_backwards, is_from_an_end
        self._has_more = False  # another entry matches, and did not fit
        self.rows: list[LogRow] = []  # oldest first
        self.is_complete = False

    @property
    def first_read(self) -> LogRow | None:
        return self.rows[-1 if self._is_backwards else 0] if self.rows else None

    @property
    def has_earlier(self) -> bool:
        return self._has_more if self._is_backwards else not self._is_from_an_end

    @property
    def has_later(self) -> bool:
        return not self._is_from_an_end if self._is_backwards else self._has_more

    def read(self, count: int) -> None:
        """Reads this many more entries, or fewer if the page fills or the log ends."""
        left = count
        for logged in islice(self._log, count):
            left -= 1
            if events := [it for it in logged.entry.events if self._matches(logged.entry, it)]:
                if len(self.rows) >= PAGE:
                    self._has_more = True
                    break
                rows = [LogRow(logged, event, at == 0) for at, event in enumerate(events)]
                self.rows = rows + self.rows if self._is_backwards else self.rows + rows
        self.is_complete = self._has_more or left > 0
