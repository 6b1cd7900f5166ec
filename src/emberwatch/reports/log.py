"""`emberwatch log`: the referee's history as text."""

from collections.abc import Iterable, Iterator

from emberwatch.model import clock
from emberwatch.model.entry import Entry, Logged
from emberwatch.reports.words import sentence

BETWEEN_EVENINGS = 6 * 60 * 60  # seconds of real time with nothing played


def as_text(log: Iterable[Logged]) -> Iterator[str]:
    for entry, stands in log:
        heading = f"{entry.id:>5}  {clock.moment(entry.clock)}  "
        for event in entry.events:
            yield f"{heading}{sentence(event)}{'' if stands else ' (undone)'}"
            heading = " " * len(heading)


def last_evening(newest_first: Iterable[Entry]) -> Iterator[Entry]:
    """The last evening of play, newest first. It reads no further back than that."""
    later = None
    for entry in newest_first:
        if later and later.played_at - entry.played_at >= BETWEEN_EVENINGS:
            return
        yield entry
        later = entry
