"""Reading a campaign's past without the lock, and without writing anything beside the save."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from emberwatch.storage import save_files
from emberwatch.storage.disk import files
from emberwatch.storage.history import leftovers
from emberwatch.storage.history.database import History
from emberwatch.storage.history.timeline import Timeline
from emberwatch.storage.save.document import Document

TRIES = 50  # at reading the save and its history between two writes


class ReadOnlyCampaign(NamedTuple):
    document: Document
    timeline: Timeline

    @property
    def has_history(self) -> bool:
        return bool(self.timeline.base.last)


@contextmanager
def opened(path: Path) -> Iterator[ReadOnlyCampaign]:
    """Opens the campaign as it stands now.

    Later play is not in it, and its timeline serves only in the block.
    """
    with ExitStack() as scratch:
        document = save_files.load(path)
        for _ in range(TRIES):
            history = _loaded(path, document, scratch)
            read, document = document, save_files.load(path, unless=document)
            if document is read:
                break
        yield ReadOnlyCampaign(read, Timeline.load(history, read.campaign))


def _loaded(path: Path, document: Document, scratch: ExitStack) -> History:
    history = scratch.enter_context(closing(History(path)))
    if not history.file.exists:
        return history
    with files.trying_to("read", history.file.path):
        has_wal = files.exists(files.with_ending(history.file.path, leftovers.WAL))
    if not has_wal:
        history.load(document.data)
        return history
    # Taking in release 1's write-ahead log means writing, so it is done to a copy.
    with files.trying_to("read", history.file.path):
        copy = Path(scratch.enter_context(TemporaryDirectory()), history.file.path.name)
        leftovers.copy(history.file.path, copy, leftovers.JOURNAL, leftovers.WAL)
    with closing(History(path, copy)) as history:
        history.file.open()
        history.load(document.data)
    return history
