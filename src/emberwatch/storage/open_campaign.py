"""One open campaign: the save and its history, kept in step through crashes, copies and other writers."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from emberwatch.model.text import listed, quoted
from emberwatch.storage import save_files
from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import Busy, FileTrouble
from emberwatch.storage.history.database import History
from emberwatch.storage.history.timeline import Timeline
from emberwatch.storage.save.document import Document
from emberwatch.storage.writer import Writer

RETRIES = 2

# Adds unsaved play to a timeline that has moved on, given whether it is of the same history.
Retry = Callable[[Timeline, Timeline, bool], list[str]]


class Notice(NamedTuple):
    """Something that the referee should know about the files."""

    text: str
    # What to say instead where players may be looking. None for a fault in the save, which `show` tells of.
    in_public: str | None = None


class OpenCampaign:
    """A save and its history. Call `catch_up`, `write` and `rebuild` inside `locked`."""

    def __init__(self, path: Path, retry: Retry) -> None:
        self._retry = retry
        self.path = path
        self.document = save_files.load(path)  # as it last stood on disk
        self.notices = [Notice(it) for it in self.document.notices]
        self.history = History(path)
        self.timeline = Timeline.load(self.history, self.document.campaign)
        self.outside_changes = 0  # how often the campaign or its history was found to have moved on
        self._lock = files.Lock(path)
        self._writer = Writer(self.history)
        self._patience = 0.0
        self._draft = self.document

    @contextmanager
    def locked(self, patience: float) -> Iterator[None]:
        if not os.path.lexists(self.path.parent):  # taking the lock would make it again
            raise FileTrouble(f"The folder of {self.path} has gone. Move it back, or save somewhere else.")
        self._patience = patience
        with self._lock.held(patience), closing(self.history):
            yield

    def is_stale(self) -> bool:
        """Returns whether another writer has changed anything. It takes no lock."""
        data = files.read(self.path)
        if data != self.document.data or self.history.state_beside(data) != self.timeline.stored:
            return True
        return self.history.file.is_half_written

    def draft(self) -> Document:
        """Returns the save that the present would make. Refuses one that would pass the limits."""
        if self._draft.campaign != self.timeline.campaign:
            found = self.document.with_ids(self.timeline.as_found)
            self._draft = found.edited(self.timeline.campaign, self._recall)
        return self._draft

    def catch_up(self, idle: bool = False, retries: int = RETRIES) -> None:
        """Takes in what others have written, and writes whatever is still unsaved here.

        When idle, it leaves a missing or unusable history alone: a sync may be halfway through.
        """
        waits = idle and not self.timeline.needs_writing
        document, file = save_files.load(self.path, unless=self.document), self.history.file
        try:
            if not waits:
                self._repair_history()
            self._take_in(document)
            self.write()
        except FileTrouble as trouble:
            if waits and (file.damage or not file.exists):
                raise Busy(str(trouble)) from None
            if not (retries and (isinstance(trouble, Busy) or file.damage)):
                raise
            self.catch_up(idle, retries - 1)

    def write(self) -> None:
        """Saves any unsaved play.

        Raises `Busy`, and writes nothing, if either file has changed since `catch_up`.
        """
        if self.timeline.needs_writing:
            draft = self.draft()
            addition = self.timeline.addition(draft.data, draft.retired)
            self._writer.write(addition, self.document.data, self._patience)
            self.document, self.timeline = draft, self.timeline.written()

    def rebuild(self) -> Path | None:
        """Puts the last good save back, and tells where the damaged one is kept."""
        with suppress(save_files.Unusable):
            save_files.load(self.path)
            return None  # someone has mended it meanwhile
        document = self.document
        with suppress(FileTrouble):
            self.history.file.open()
            state = self.history.load(None)
            if state.cursor.head and not state.is_level_with(self.timeline.stored):
                document = save_files.last_good(self.history)  # another writer got further
        return save_files.restore(self.path, document)

    def moved_to(self, path: Path) -> "OpenCampaign":
        """Returns the same game in a new file, with its history and any unsaved play."""
        save_files.create(path, self.document, like=self.path)
        moved = OpenCampaign(path, self._retry)
        moved.timeline, moved.outside_changes = self.timeline.copy(moved.history), self.outside_changes
        with moved.locked(0):
            with suppress(FileTrouble):
                self.history.copy_to(path)
            moved.catch_up()
        return moved

    def _repair_history(self) -> None:
        file = self.history.file
        damage = file.damage
        if file.is_damaged_for_good():
            kept = file.set_aside("damaged")
            text = f"The history was unusable ({damage}) and is set aside as {kept}. Undo starts here."
            self.notices.append(Notice(text, in_public=text))
            file.start(like=self.path)
        elif not file.exists:
            file.start(like=self.path)
            self.notices.append(Notice(f"{save_files.no_history(self.path)} Undo starts here.", in_public=""))

    def _take_in(self, document: Document) -> None:
        self.history.file.open()
        self.history.load(document.data)
        state, timeline = self.history.state, self.timeline
        if state.is_level_with(timeline.stored) and document.campaign == self.document.campaign:
            timeline.stored = state
        else:
            self.timeline = self._replayed_on(document)
            if not self._only_players_since(timeline):
                self.outside_changes += 1
        if document is not self.document:
            self.notices += map(Notice, document.notices)
            self.document = self._draft = document

    def _only_players_since(self, earlier: Timeline) -> bool:
        """Returns whether history has gone straight on, by nothing but players' steps."""
        if earlier.pending or not self.history.continues(earlier.stored):
            return False
        at = earlier.head
        for id_ in range(earlier.base.last + 1, self.timeline.cursor.last + 1):
            entry = self.timeline.entry(id_)
            if entry.request is None or entry.parent != at:
                return False
            at = id_
        return at == self.timeline.head

    def _replayed_on(self, document: Document) -> Timeline:
        timeline = Timeline.load(self.history, document.campaign, self.timeline)
        if refused := self._retry(self.timeline, timeline, self.history.continues(self.timeline.stored)):
            kept = files.unused(self.path.with_stem(f"{self.path.stem}-unsaved"))
            save_files.create(kept, self.draft(), like=self.path)
            lines = listed([quoted(line) for line in refused], "and", most=3)
            where = f"The campaign as it stood here is kept in {kept}."
            self.notices.append(
                Notice(
                    f"The save changed meanwhile, and {lines} no longer fits it. {where}",
                    in_public=f"The save changed meanwhile, and some play no longer fits it. {where}",
                )
            )
        return timeline

    def _recall(self, name: str) -> str | None:
        with suppress(FileTrouble):
            return self.history.recall(name)
        return None
