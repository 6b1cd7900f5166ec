"""`emberwatch log`: the referee's history as text."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from emberwatch.model import clock
from emberwatch.model.entry import Entry
from emberwatch.reports.words import sentence

BETWEEN_EVENINGS = 6 * 60 * 60  # seconds of real time with nothing played


def as_text(entries: Sequence[Entry], standing: Collection[int]) -> Iterator[str]:
    for entry in entries:
        heading = f"{entry.id:>5}  {clock.moment(entry.clock)}  "
        for event in entry.events:
            yield f"{heading}{sentence(event)}{'' if entry.id in standing else ' (undone)'}"
            heading = " " * len(heading)


def evening_start(entries: Sequence[Entry]) -> int:
    """Where the last evening of play begins."""
    gaps = enumerate(pairwise(entry.played_at for entry in entries), start=1)
    return max((place for place, (last, then) in gaps if then - last >= BETWEEN_EVENINGS), default=0)
