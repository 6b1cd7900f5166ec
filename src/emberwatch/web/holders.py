"""Following a character through history, so that a link stays theirs and never passes to a namesake."""

from collections.abc import Iterable
from typing import NamedTuple

from emberwatch.model.entry import Entry
from emberwatch.model.events import former_names
from emberwatch.model.reasons import Why
from emberwatch.model.value import Value
from emberwatch.storage.history.timeline import Timeline


class Holder(Value, frozen=True):
    """A character, as of one entry of history."""

    name: str
    lost_at: int | None = None  # the entry that took them away; crossing it again brings them back


class Crossing(NamedTuple):
    """What doing or undoing one entry did to the roster."""

    entry: int
    renamed: dict[str, str]
    came_or_went: set[str]


def route(timeline: Timeline, start: int, end: int) -> list[Crossing]:
    undone: list[Crossing] = []
    done: list[Crossing] = []
    while start != end:  # an entry is always later than the one that it follows
        entry = timeline.entry(max(start, end))
        rewound = entry.events[0].reason(Why.REWOUND)
        earlier = int(rewound.facts[0]) if rewound else entry.parent or 0
        if start > end:
            start, crossings, renamed = earlier, undone, former_names(entry.events)
        else:
            end, crossings = earlier, done
            renamed = {old: new for new, old in former_names(entry.events).items()}
        if not rewound:  # which only stands for the entry that it went back to
            crossings.append(Crossing(entry.id, renamed, _came_or_went(entry)))
    return [it for it in undone + done[::-1] if it.renamed or it.came_or_went]


def followed(holder: Holder, crossings: Iterable[Crossing]) -> Holder:
    for entry, renamed, came_or_went in crossings:
        if holder.lost_at is not None:
            if holder.lost_at == entry and holder.name in came_or_went:
                holder = Holder(holder.name)
        elif holder.name in renamed:
            holder = Holder(renamed[holder.name])
        elif holder.name in came_or_went:
            holder = Holder(holder.name, entry)
    return holder


def _came_or_went(entry: Entry) -> set[str]:
    return {it.who for it in entry.events if it.who and (it.reason(Why.ADDED) or it.reason(Why.REMOVED))}
