"""Reading the log a page at a time, as it is consumed, with nothing held open in between."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import TypeVar

from emberwatch.model.entry import Entry, Logged, RevertStep, RewindStep
from emberwatch.storage.history.database import Cursor, History

PAGE = 128
T = TypeVar("T")


class LogReader:
    """The log as it stood when this was made. Later play does not disturb it."""

    def __init__(self, history: History, cursor: Cursor, unsaved: Mapping[int, Entry]) -> None:
        self._head, self._last = cursor
        self._unsaved = unsaved
        self._stored_entry = _paged(history.entries, cursor.last - len(unsaved))
        self._stored_parent = _paged(history.parents, cursor.last - len(unsaved))

    def story_backwards(self) -> Iterator[Entry]:
        """Yields the entries that led to the present, newest first, without any undone or rewound over.

        What was reverted is left out too. What was corrected, and the steps after either, are as they were
        last replayed.
        """
        reverted: set[int] = set()
        retold: dict[int, Entry] = {}
        replayed_from = self._last + 1
        for entry in self._path():
            if isinstance(step := entry.step, RevertStep):
                replayed_from = min(replayed_from, step.entry)
                retold = {each.id: each for each in step.retold} | retold
                if step.instead:
                    retold.setdefault(step.entry, step.instead)
                else:
                    reverted.add(step.entry)
            elif entry.id < replayed_from:
                yield entry
            elif entry.id not in reverted:
                yield retold.pop(entry.id, entry).but(replayed=True)

    def backwards(self, start: int | None) -> Iterator[Logged]:
        """Yields every entry from this one, or else from the newest, down to the first."""
        standing, next_standing = self._standing(), self._last + 1
        path, next_on_path, reverts = self._path(), self._last + 1, dict[int, Entry]()
        for id_ in range(self._last if start is None else min(start, self._last), 0, -1):
            while next_standing > id_:
                next_standing = next(standing, 0)
            while next_on_path > id_:
                later = next(path, None)
                next_on_path = later.id if later else 0
                if later and isinstance(later.step, RevertStep):
                    reverts.setdefault(later.step.entry, later)
            yield Logged(self._entry(id_), id_ == next_standing, reverts.get(id_))

    def forwards(self, start: int) -> Iterator[Logged]:
        """Yields every entry from this one up to the newest."""
        first, stands = max(start, 1), bytearray(self._last + 1)
        for id_ in takewhile(lambda id_: id_ >= first, self._standing()):
            stands[id_] = True
        later = takewhile(lambda entry: entry.id > first, self._path())
        reverts = dict(reversed([(it.step.entry, it) for it in later if isinstance(it.step, RevertStep)]))
        for id_ in range(first, self._last + 1):
            yield Logged(self._entry(id_), bool(stands[id_]), reverts.get(id_))

    def _path(self) -> Iterator[Entry]:
        """Yields the entries that led to the present, newest first, jumping over each rewind."""
        id_: int | None = self._head
        while id_:
            entry = self._entry(id_)
            if isinstance(entry.step, RewindStep):
                id_ = entry.step.entry
            else:
                yield entry
                id_ = entry.parent

    def _standing(self) -> Iterator[int]:
        """Yields the head and its ancestors, newest first."""
        id_: int | None = self._head
        while id_:
            yield id_
            id_ = self._unsaved[id_].parent if id_ in self._unsaved else self._stored_parent(id_)

    def _entry(self, id_: int) -> Entry:
        return self._unsaved[id_] if id_ in self._unsaved else self._stored_entry(id_)


def _paged(read: Callable[[int, int], list[T]], last: int) -> Callable[[int], T]:
    """Looks things up by entry number, and keeps only the two pages that it last read."""

    @lru_cache(maxsize=2)
    def page(number: int) -> list[T]:
        return read(number * PAGE + 1, min((number + 1) * PAGE, last))

    return lambda id_: page((id_ - 1) // PAGE)[(id_ - 1) % PAGE]
