"""History as play sees it: the entries on disk, and after them any that are not yet saved."""

import time
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple, TypeVar

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry, Logged, TemplateChange
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.rules import diff
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.roster import without_strangers
from emberwatch.storage.history import database as stored
from emberwatch.storage.history.database import Cursor, History

PAGE = 128  # entries read at a time
T = TypeVar("T")
# Does an entry again, on a save that someone else changed before the entry could be written.
Replay = Callable[[Campaign], Outcome]


class Draft(NamedTuple):
    entry: Entry
    snapshot: bytes
    replay: Replay | None


class Timeline:
    def __init__(self, history: History, base: Cursor, campaign: Campaign) -> None:
        self._history = history
        self.base = base
        self.head = base.head
        self.campaign = campaign
        self.drafts: dict[int, Draft] = {}
        self.marks: dict[str, int] = {}
        # The campaign in the save, and at the entry that unsaved play now grows from.
        self._at_base = self._at_fork = campaign

    def copy(self, history: History) -> "Timeline":
        twin = copy(self)
        twin._history, twin.drafts, twin.marks = history, dict(self.drafts), dict(self.marks)
        return twin

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.head, self.base.last + len(self.drafts))

    @property
    def has_moved(self) -> bool:
        return self.cursor != self.base or bool(self.marks)

    def add(
        self,
        line: str,
        outcome: Outcome,
        replay: Replay | None = None,
        template_changes: tuple[TemplateChange, ...] = (),
    ) -> tuple[Event, ...]:
        events = outcome.events or (Event((because(Why.NOTHING),)),)
        entry = Entry(
            self.cursor.last + 1,
            self.head or None,
            line,
            events,
            self.campaign.clock,
            time.time(),
            template_changes,
        )
        self.drafts[entry.id] = Draft(entry, stored.pack(outcome.campaign), replay)
        self.head, self.campaign = entry.id, outcome.campaign
        if replay is None:  # not play, but what the save was found to hold
            self._at_base = self._at_fork = self.campaign
        return events

    def undo(self) -> Entry:
        entry = self.entry(self.head)
        if entry.parent is None:
            raise Refusal("There is nothing to undo.")
        self._move_to(entry.parent)
        return entry

    def redo(self) -> Entry:
        drafted = (id_ for id_, draft in reversed(self.drafts.items()) if draft.entry.parent == self.head)
        child = next(drafted, None) or self._history.newest_child(self.head, self.base.last)
        if child is None:
            raise Refusal("There is nothing to redo.")
        self._move_to(child)
        return self.entry(child)

    def rewind(self, line: str, id_: int) -> tuple[Event, ...]:
        """Going back is a step forward, so it can be undone like any other."""
        if not 1 <= id_ <= self.cursor.last:
            raise Refusal(f"The log has entries 1 to {self.cursor.last}, and no {id_}.")
        then = self._campaign_at(id_)
        outcome = Outcome(then).say(because(Why.REWOUND, id_)).log(*diff.compare(self.campaign, then))
        return self.add(line, outcome, partial(_grafted, self.campaign, then))

    def mark(self, name: str) -> None:
        self.marks[next((old for old in self.checkpoints() if fold(old) == fold(name)), name)] = self.head

    def checkpoints(self) -> dict[str, int]:
        return self._history.checkpoints() | self.marks

    def entry(self, id_: int) -> Entry:
        return self.drafts[id_].entry if id_ in self.drafts else self._history.entry(id_)

    def recent(self, most: int, known: Sequence[Entry] = ()) -> list[Entry]:
        """The latest entries that stand, newest first. What an earlier answer holds is not read again."""
        entries: list[Entry] = []
        id_: int | None = self.head
        while id_ and len(entries) < most:
            entry = self.entry(id_)
            entries += known[known.index(entry) :] if entry in known else [entry]
            id_ = entries[-1].parent
        return entries[:most]

    # These read the history a page at a time, as they are consumed, and hold nothing open in between.

    def story_backwards(self) -> Iterator[Entry]:
        """How the present came about, newest first: without what was undone or rewound over."""
        read = self._entry_reader()
        id_: int | None = self.head
        while id_:
            entry = read(id_)
            if rewound := entry.events[0].reason(Why.REWOUND):
                id_ = int(rewound.facts[0])
            else:
                yield entry
                id_ = entry.parent

    def log_backwards(self, start: int | None = None) -> Iterator[Logged]:
        """Every entry from this one, or else from the newest, down to the first."""
        read, standing, next_standing = self._entry_reader(), self._standing(), self.cursor.last + 1
        for id_ in range(self.cursor.last if start is None else min(start, self.cursor.last), 0, -1):
            while next_standing > id_:
                next_standing = next(standing, 0)
            yield Logged(read(id_), id_ == next_standing)

    def log_forwards(self, start: int = 1) -> Iterator[Logged]:
        """Every entry from this one up to the newest."""
        read, first = self._entry_reader(), max(start, 1)
        stands = bytearray(self.cursor.last + 1)
        for id_ in takewhile(lambda id_: id_ >= first, self._standing()):
            stands[id_] = True
        for id_ in range(first, len(stands)):
            yield Logged(read(id_), bool(stands[id_]))

    def records(self) -> list[tuple[Entry, bytes]]:
        return [(draft.entry, draft.snapshot) for draft in self.drafts.values()]

    def unsaved_play(self) -> list[tuple[str, Replay]]:
        """All that would have to be done again to get here from the base."""
        return [(line, replay) for _, line, replay, _ in self._steps()]

    def replay_onto(self, other: "Timeline") -> list[str]:
        """Does the unsaved play again on a newer timeline. Gives the commands that no longer fit."""
        refused, moved = [], {}
        start = other.head
        for id_, line, replay, template_changes in self._steps():
            try:
                other.add(line, replay(other.campaign), replay, template_changes)
            except Refusal:
                refused.append(line)
            moved[id_] = other.head
        for name, id_ in self.marks.items():
            on_disk = id_ <= self.base.last <= other.base.last
            other.marks[name] = id_ if on_disk else moved.get(id_, start)
        return refused

    def _steps(self) -> list[tuple[int, str, Replay, tuple[TemplateChange, ...]]]:
        steps, id_ = [], self.head
        while (draft := self.drafts.get(id_)) and draft.replay:
            steps.append((id_, draft.entry.line, draft.replay, draft.entry.template_changes))
            id_ = draft.entry.parent or 0
        if self._at_fork != self._at_base:
            steps.append((id_, "undo", partial(_grafted, self._at_base, self._at_fork), ()))
        return steps[::-1]

    def _move_to(self, id_: int) -> None:
        self.head, self.campaign = id_, self._campaign_at(id_)
        if id_ not in self.drafts or self.drafts[id_].replay is None:
            self._at_fork = self.campaign

    def _campaign_at(self, id_: int) -> Campaign:
        return stored.unpack(self.drafts[id_].snapshot) if id_ in self.drafts else self._history.campaign(id_)

    def _standing(self) -> Iterator[int]:
        """The head and its ancestors, newest first."""
        stored_parent = _paged(self._history.parents, self.base.last)
        id_: int | None = self.head
        while id_:
            yield id_
            id_ = self.drafts[id_].entry.parent if id_ in self.drafts else stored_parent(id_)

    def _entry_reader(self) -> Callable[[int], Entry]:
        stored_entry = _paged(self._history.entries, self.base.last)
        return lambda id_: self.drafts[id_].entry if id_ in self.drafts else stored_entry(id_)


def _paged(read: Callable[[int, int], list[T]], last: int) -> Callable[[int], T]:
    """Looks things up by entry number, and keeps only the page that it last read."""

    @lru_cache(maxsize=1)
    def page(number: int) -> list[T]:
        return read(number * PAGE + 1, min((number + 1) * PAGE, last))

    return lambda id_: page((id_ - 1) // PAGE)[(id_ - 1) % PAGE]


def _grafted(before: Campaign, after: Campaign, onto: Campaign) -> Outcome:
    if _clash(before, after, onto):
        raise Refusal("Someone else has changed the same thing.")
    campaign = diff.graft(before, after, onto)
    if len(campaign.characters) > limits.CHARACTERS:
        raise Refusal(f"The limit is {limits.CHARACTERS} characters.")
    if campaign.fight and not campaign.named.keys() >= set(campaign.fight.order):
        raise Refusal("Someone in the fight is no longer there.")
    return Outcome(without_strangers(campaign), tuple(diff.compare(onto, campaign)))


def _clash(*versions: Campaign) -> bool:
    """Whether a character, or another part of the campaign, differs in all three versions."""
    people = [{fold(each.name): each for each in version.characters} for version in versions]
    parts: list[set[object]] = [{each.get(name) for each in people} for name in people[1] | people[2]]
    fields = set(Campaign.__struct_fields__) - {"characters"}
    parts += [{getattr(version, field) for version in versions} for field in fields]
    return any(len(part) == len(versions) for part in parts)
