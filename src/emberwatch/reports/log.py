"""`emberwatch log`: the referee's history as text."""

from collections.abc import Iterable, Iterator

from emberwatch.model.calendar import NUMBERED, Calendar
from emberwatch.model.entry import Entry, Logged
from emberwatch.reports.words import sentence

BETWEEN_EVENINGS = 6 * 60 * 60  # seconds of real time with nothing played


def as_text(log: Iterable[Logged], calendar: Calendar = NUMBERED) -> Iterator[str]:
    for logged in log:
        entry = logged.entry
        heading = f"{entry.id:>5}  {calendar.moment(entry.clock)}  "
        for event in entry.events:
            if event.at is not None:
                heading = f"{entry.id if event is entry.events[0] else '':>5}  {calendar.moment(event.at)}  "
            yield f"{heading}{sentence(event, calendar)}{fate(logged)}"
            heading = " " * len(heading)


def fate(logged: Logged) -> str:
    """Returns what follows each line of an entry that no longer counts."""
    if by := logged.reverted_by:
        return f" ({'corrected' if by.correction else 'reverted'} by entry {by.id})"
    return "" if logged.stands else " (undone)"


def last_evening(newest_first: Iterable[Entry]) -> Iterator[Entry]:
    """Yields the last evening of play, newest first. It reads no further back than that."""
    later = None
    for entry in newest_first:
        if later and later.played_at - entry.played_at >= BETWEEN_EVENINGS:
            return
        yield entry
        later = entry
