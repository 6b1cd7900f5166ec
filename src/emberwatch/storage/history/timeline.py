"""History as play sees it: the entries on disk, and after them any that are not yet saved."""

import time
from collections.abc import Iterator, Mapping
from copy import copy
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import EditStep, Entry, Logged
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.rules import diff, identity
from emberwatch.rules.creatures import copies
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players import upkeep
from emberwatch.storage.history.database import Addition, Cursor, History
from emberwatch.storage.history.log_reader import LogReader
from emberwatch.storage.history.played import Played, recorded
from emberwatch.storage.history.snapshots import Snapshot, pack, unpack


class PendingEntry(NamedTuple):
    entry: Entry
    snapshot: Snapshot
    is_play: bool  # rather than what the save was found to hold


class Timeline:
    def __init__(self, history: History, campaign: Campaign) -> None:
        self._history = history
        self.stored = history.state
        self.head = self._found_head = self.base.head
        self.campaign = self.as_found = campaign
        self.pending: dict[int, PendingEntry] = {}
        self.marks: dict[str, int] = {}
        self._just_written: Entry | None = None  # which the screen asks for next
        # The campaign at each entry that unsaved play grows from, in case the history is replaced.
        self._forks: dict[int, Campaign] = {}

    @classmethod
    def load(cls, history: History, campaign: Campaign, earlier: "Timeline | None" = None) -> "Timeline":
        """Builds the timeline of a history, with a step added for each edit to the save since."""
        head, last = history.state.cursor
        if not head:
            campaign = upkeep.drop_dead(identity.identified(campaign, None, last + 1))
            timeline = cls(history, campaign)
            timeline.add("", Played(campaign, (Event((why.Opened(),)),)), is_play=False)
            return timeline
        timeline = cls(history, history.campaign(head))
        seen = earlier.pending.values() if earlier and earlier.stored.is_level_with(history.state) else ()
        edits = [unpack(pending.snapshot) for pending in seen if not pending.is_play]
        campaign = identity.identified(campaign, edits[-1] if edits else timeline.campaign, last + 1)
        campaign = upkeep.after_edit(timeline.campaign, campaign)
        campaign = copies.with_names_remembered(timeline.campaign, campaign)
        for edited in (*edits, campaign) if campaign != timeline.campaign else ():
            edit = Outcome(edited).say(why.Edited()).log(*diff.compare(timeline.campaign, edited))
            edit = edit.log(*upkeep.lapses(timeline.campaign, edited))
            timeline.add("an edit to the save", Played.of(edit, EditStep()), is_play=False)
        return timeline

    def written(self) -> "Timeline":
        """Returns the timeline that replaces this one once it is saved."""
        timeline = Timeline(self._history, self.campaign)
        timeline._just_written = pending.entry if (pending := self.pending.get(self.head)) else None
        return timeline

    def copy(self, history: History) -> "Timeline":
        twin = copy(self)
        twin._history, twin.pending, twin.marks = history, dict(self.pending), dict(self.marks)
        twin._forks = dict(self._forks)
        return twin

    @property
    def base(self) -> Cursor:
        return self.stored.cursor

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.head, self.base.last + len(self.pending))

    @property
    def has_unsaved_play(self) -> bool:
        return bool(self.marks) or self.is_play(self.head) or self.campaign != self.as_found

    @property
    def needs_writing(self) -> bool:
        """Returns whether there is play to save. An edit alone may only be a sync bringing one file first."""
        has_play = self.head != self._found_head or self.is_play(self.cursor.last) or bool(self.marks)
        return has_play or not self.base.last

    def add(self, line: str, played: Played, is_play: bool = True) -> tuple[Event, ...]:
        blank = Entry(self.cursor.last + 1, self.head or None, line, (), 0, time.time())
        entry = recorded(blank, self.campaign, played)
        self._note_fork()
        self.pending[entry.id] = PendingEntry(entry, pack(played.campaign), is_play)
        self.head, self.campaign = entry.id, played.campaign
        if not is_play:
            self._found_head, self.as_found = self.head, self.campaign
        return entry.events

    def children(self, id_: int) -> Iterator[Entry]:
        """Yields the steps that have been taken from this entry, newest first."""
        yield from [it.entry for it in reversed(self.pending.values()) if it.entry.parent == id_]
        last = self.base.last
        while child := self._history.newest_child(id_, last):
            yield self.entry(child)
            last = child - 1

    def move_to(self, id_: int) -> None:
        if id_ != self.head:
            self.head, self.campaign = id_, self.campaign_at(id_)

    def route_to(self, id_: int) -> tuple[list[Entry], list[Entry]]:
        """Returns what to undo, and then what to redo, to get from the head to this entry."""
        undone: list[Entry] = []
        redone: list[Entry] = []
        here, there = self.head, id_
        while here != there:  # a parent is always older than its children
            if here > there:
                undone.append(self.entry(here))
                here = undone[-1].parent or 0
            else:
                redone.append(self.entry(there))
                there = redone[-1].parent or 0
        return undone, redone[::-1]

    def mark(self, name: str) -> None:
        self._note_fork()
        self.marks[next((old for old in self.checkpoints() if fold(old) == fold(name)), name)] = self.head

    def checkpoints(self) -> dict[str, int]:
        return dict(sorted({**self.stored.checkpoints, **self.marks}.items(), key=lambda mark: mark[1]))

    def entry(self, id_: int) -> Entry:
        if self._just_written and self._just_written.id == id_:
            return self._just_written
        return self.pending[id_].entry if id_ in self.pending else self._history.entry(id_)

    def numbered(self, id_: int) -> Entry:
        """Returns the entry with a number that the referee gave."""
        if not 1 <= id_ <= self.cursor.last:
            raise Refusal(f"The log has entries 1 to {self.cursor.last}, and no {id_}.")
        return self.entry(id_)

    def campaign_at(self, id_: int) -> Campaign:
        if id_ in self._forks:
            return self._forks[id_]
        return unpack(self.pending[id_].snapshot) if id_ in self.pending else self._history.campaign(id_)

    def story_backwards(self) -> Iterator[Entry]:
        return self._log().story_backwards()

    def log_backwards(self, start: int | None = None) -> Iterator[Logged]:
        return self._log().backwards(start)

    def log_forwards(self, start: int = 1) -> Iterator[Logged]:
        return self._log().forwards(start)

    def addition(self, save: bytes, retired: Mapping[str, str]) -> Addition:
        entries = [(pending.entry, pending.snapshot) for pending in self.pending.values()]
        return Addition(entries, self.head, save, self.marks, retired)

    def is_play(self, id_: int) -> bool:
        """Returns whether this entry is a command that is not yet saved."""
        return id_ in self.pending and self.pending[id_].is_play

    def _note_fork(self) -> None:
        if not self.is_play(self.head):
            self._forks[self.head] = self.campaign

    def _log(self) -> LogReader:
        return LogReader(self._history, self.cursor, {id_: it.entry for id_, it in self.pending.items()})
