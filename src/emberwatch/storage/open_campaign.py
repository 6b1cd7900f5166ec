"""One open campaign: the save and its history, kept in step through crashes and other writers."""

from contextlib import suppress
from pathlib import Path

from emberwatch.model.campaign import Campaign
from emberwatch.model.reasons import Why, because
from emberwatch.model.text import listed, quoted
from emberwatch.rules import diff
from emberwatch.rules.outcome import Outcome
from emberwatch.storage import save_files
from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import Busy, FileTrouble
from emberwatch.storage.document import Document
from emberwatch.storage.history.database import Cursor, History
from emberwatch.storage.history.timeline import Timeline

RETRIES = 2


class OpenCampaign:
    """Hold `lock` around `catch_up`, `write` and `rebuild`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.document = save_files.load(path)  # as it last stood on disk
        self.notices = list(self.document.notices)
        self.lock = files.Lock(path)
        self.history = History(path)
        self.timeline = self._timeline_from(Cursor(), self.document.campaign)
        self._draft = self.document

    @property
    def has_unsaved_play(self) -> bool:
        return bool(self.timeline.marks or self.timeline.unsaved_play())

    def is_stale(self) -> bool:
        """A quick look, without the lock, for anything that another writer has done."""
        changed = files.read(self.path) != self.document.data or self.history.cursor() != self.timeline.base
        return changed or bool(self.history.damage)

    def draft(self) -> Document:
        """The save that the present would make. Refuses one that would pass the limits."""
        if self._draft.campaign != self.timeline.campaign:
            self._draft = self.document.edited(self.timeline.campaign, self._recall)
        return self._draft

    def catch_up(self, retries: int = RETRIES) -> None:
        """Takes in what others have written, and writes whatever is still unsaved here."""
        try:
            self._read()
        except FileTrouble:
            if not (retries and self.history.damage):
                raise
            return self.catch_up(retries - 1)
        return self.write(retries)

    def write(self, retries: int = RETRIES) -> None:
        if not self.timeline.has_moved:
            return
        try:
            self._write(self.draft())
        except FileTrouble as trouble:
            with suppress(FileTrouble):
                self.history.settle(None)
            if not (retries and (isinstance(trouble, Busy) or self.history.damage)):
                raise
            self.catch_up(retries - 1)

    def rebuild(self) -> Path | None:
        """Puts the last good save back, and tells where the damaged one is kept."""
        with suppress(save_files.Unusable):
            save_files.load(self.path)
            return None  # someone has mended it meanwhile
        document = self.document
        with suppress(FileTrouble):
            if self.history.cursor().head and self.history.cursor() != self.timeline.base:
                document = save_files.last_good(self.history)  # another writer got further
        return save_files.restore(self.path, document)

    def moved_to(self, path: Path) -> "OpenCampaign":
        """The same game in a new file, with its history and any unsaved play."""
        save_files.create(path, self.document, like=self.path)
        with suppress(FileTrouble):
            self.history.copy_to(path)
        moved = OpenCampaign(path)
        moved.timeline = self.timeline.copy(moved.history)
        try:
            with moved.lock.held(0):
                moved.catch_up()
        except BaseException:
            moved.history.close()
            raise
        return moved

    def _read(self) -> None:
        document = save_files.load(self.path, unless=self.document)
        if notice := self.history.connect():
            self.notices.append(notice)
        self.history.settle(document.data)
        cursor = self.history.cursor()
        if document is self.document and cursor == self.timeline.base:
            return
        timeline = self._timeline_from(cursor, document.campaign)
        self._replay_onto(timeline)
        if document is not self.document:
            self.notices += document.notices
        self.timeline, self.document, self._draft = timeline, document, document

    def _write(self, draft: Document) -> None:
        """History first, as a promise; then the save, which is what makes it true."""
        timeline = self.timeline

        def before_replacing() -> None:
            self.history.prepare(timeline.records(), timeline.head, draft.data, timeline.marks, draft.retired)
            if files.read(self.path) != self.document.data:  # a text editor takes no lock
                raise Busy(f"{self.path} keeps changing while it is being saved.")

        if draft is self.document:
            before_replacing()
        else:
            files.replace(self.path, draft.data, before_replacing)
        self.document, self.timeline = draft, Timeline(self.history, timeline.cursor, timeline.campaign)
        with suppress(FileTrouble):  # the save is safe, and the next read settles the rest
            self.history.settle(draft.data)

    def _timeline_from(self, cursor: Cursor, campaign: Campaign) -> Timeline:
        """History up to its head, and one step more if the save says something else."""
        if not cursor.head:
            timeline = Timeline(self.history, cursor, campaign)
            timeline.add("", Outcome(campaign).say(because(Why.OPENED)))
            return timeline
        recorded = self.history.campaign(cursor.head)
        if recorded == campaign:
            return Timeline(self.history, cursor, campaign)
        timeline = Timeline(self.history, cursor, recorded)
        edit = Outcome(campaign).say(because(Why.EDITED)).log(*diff.compare(recorded, campaign))
        timeline.add("an edit to the save", edit)
        return timeline

    def _replay_onto(self, timeline: Timeline) -> None:
        if refused := [quoted(line) for line in self.timeline.replay_onto(timeline)]:
            kept = files.unused(self.path.with_stem(f"{self.path.stem}-unsaved"))
            save_files.create(kept, self.draft(), like=self.path)
            self.notices.append(
                f"The save changed meanwhile, and {listed(refused, 'and', most=3)} no longer fits it. "
                f"The campaign as it stood here is kept in {kept}."
            )

    def _recall(self, name: str) -> str | None:
        with suppress(FileTrouble):
            return self.history.recall(name)
        return None
