"""Reading the notes in the background: after the first frame, and whenever they may have changed."""

import asyncio

from textual.worker import Worker

from emberwatch.storage.disk import paths
from emberwatch.storage.note_files import NoteFiles, stamp
from emberwatch.ui.widgets.session_screen import SessionScreen

GROUP = "notes"
LEAST_POLLS, FILES_A_POLL = 5, 100  # set how long a folder goes between looks at all its files


class NoteWatcher:
    def __init__(self, screen: SessionScreen) -> None:
        self._screen, self._session = screen, screen.session
        self._seen: object = screen.session.store.note_files, None, None
        self._bestiary = stamp(paths.bestiary())
        self._polls = 0
        self._reading: Worker[None] | None = None
        self._troubles: tuple[str, ...] = ()

    def poll(self, everything: bool = False) -> None:
        """Looks at the file on screen, and now and then at all the others."""
        files, shown = self._session.store.note_files, self._session.reading.note
        if self._bestiary != (bestiary := stamp(paths.bestiary())):
            self._bestiary = bestiary
            self._session.reading.forget_templates()
            self._session.notify()
        if self._reading and not self._reading.is_finished:
            return
        self._polls += 1
        count = len(self._session.reading.notebook.files)
        is_due = count and (everything or self._polls >= max(LEAST_POLLS, count // FILES_A_POLL))
        seen = files, stamp(files.root), shown and stamp(files.path_of(shown.file))
        is_missed = files.latest is None and (files.is_named or self._session.campaign.place)
        if is_due or is_missed or seen != self._seen:
            self._seen, self._polls = seen, 0
            self._reading = self._screen.run_worker(self._read(files), group=GROUP)

    async def _read(self, files: NoteFiles) -> None:
        session, before = self._session, files.latest
        with session.guarded():
            notebook = await asyncio.to_thread(files.read_again)
            await asyncio.to_thread(notebook.index)
            if new := [it for it in notebook.troubles if it not in self._troubles]:
                session.complain(new[0] + (f" (And {len(new) - 1} more: see `notes`.)" if new[1:] else ""))
            self._troubles = notebook.troubles
            if notebook is not before and (notebook.files or session.reading.shown):
                session.notify()
