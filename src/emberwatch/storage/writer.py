"""The order of a write, which leaves it whole or not at all wherever it stops."""

import os
from contextlib import suppress
from pathlib import Path

from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import Busy, FileTrouble
from emberwatch.storage.history.database import Addition, History


class Writer:
    """Writes a save and its history together. Hold the save's lock, with its history open."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._path = history.save
        self._may_find_drafts = True

    def write(self, addition: Addition, old_save: bytes, patience: float) -> None:
        if addition.save == old_save:
            self._history.state = self._history.record(addition)
            files.sync_folder(self._path)  # or a power cut could bring the journal back
        else:
            self._write_both(addition, old_save, patience)
        if self._may_find_drafts:  # the history no longer depends on any of them
            self._may_find_drafts = False
            files.remove_drafts(self._path)

    def _write_both(self, addition: Addition, old_save: bytes, patience: float) -> None:
        """Records the addition as pending, and then renames the save into place, which makes it count."""

        def check_unedited() -> None:
            if files.read(self._path) != old_save:  # a text editor takes no lock
                raise Busy(f"{self._path} keeps changing while it is being saved.")

        token = os.urandom(files.TOKEN_BYTES).hex()
        draft = files.draft_of(self._path, token)
        try:
            files.write_draft(draft, self._path, addition.save)
            state = self._history.record(addition, token)
            files.put_in_place(draft, self._path, patience, check_unedited)
        except BaseException:
            self._take_back(draft, token)
            raise
        self._history.state = state

    def _take_back(self, draft: Path, token: str) -> None:
        """Retracts a failed write.

        The draft goes last, since it is what shows that the write did not finish.
        """
        self._may_find_drafts = True
        with suppress(FileTrouble, OSError):
            if files.exists(draft):
                self._history.retract(token)
                draft.unlink()
