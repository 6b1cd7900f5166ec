"""What a killed writer leaves beside a history: a rollback journal or, from release 1, a write-ahead log.

SQLite applies either to whatever file has the history's name, and so would corrupt one that has since
arrived from elsewhere. The offsets here are those of SQLite's documented file format.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from emberwatch.storage.disk import files

JOURNAL, WAL, SHARED_MEMORY = ENDINGS = "-journal", "-wal", "-shm"
HEADER_SIZE = 100
UNSOUND = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}

IS_WHOLE = """
SELECT (SELECT count(*) FROM entry WHERE id <= last) = last
   AND (SELECT count(*) FROM snapshot WHERE entry <= last) = last
   AND (SELECT * FROM pragma_integrity_check) = 'ok'
FROM cursor
"""
LOSES_NOTHING = """
SELECT (SELECT last FROM main.cursor) >= last
   AND NOT EXISTS (SELECT * FROM alone.entry WHERE id <= last EXCEPT SELECT * FROM main.entry)
   AND NOT EXISTS (SELECT * FROM alone.snapshot WHERE entry <= last EXCEPT SELECT * FROM main.snapshot)
   AND NOT EXISTS (SELECT name FROM alone.checkpoint EXCEPT SELECT name FROM main.checkpoint)
FROM alone.cursor
"""


class Header:
    def __init__(self, history: Path) -> None:
        with history.open("rb") as file:
            self.data = file.read(HEADER_SIZE)
        is_sqlite = self.data.startswith(b"SQLite format 3\0")
        self.uses_wal = is_sqlite and self.data[18:19] == b"\2"
        self.version = int.from_bytes(self.data[60:64]) if is_sqlite else 0
        self.stamp = self.data[68:72]


def stamp(db: sqlite3.Connection, history: Path) -> None:
    """Ties the open transaction to its journal: the journal's random nonce goes in the history's header."""
    db.execute("PRAGMA application_id = 0")  # the first change is what makes the journal
    journal = files.with_ending(history, JOURNAL)
    if files.exists(journal):  # a file system with atomic writes needs none
        with journal.open("rb") as file:
            db.execute(f"PRAGMA application_id = {int.from_bytes(_nonce(file.read(16)), signed=True)}")


def clear_stale(history: Path) -> None:
    """Removes a journal or write-ahead log that belongs to another file. Hold the save's lock."""
    journal, wal = files.with_ending(history, JOURNAL), files.with_ending(history, WAL)
    if files.exists(journal) and not _journal_belongs(history):
        journal.unlink()  # it holds only old pages of a file that has gone
    if files.exists(wal) and not _wal_belongs(history):
        files.set_aside(wal, "old")
        files.with_ending(history, SHARED_MEMORY).unlink(missing_ok=True)


def copy(history: Path, to: Path, *endings: str) -> Path:
    shutil.copyfile(history, to)
    for ending in endings:
        if files.exists(files.with_ending(history, ending)):
            shutil.copyfile(files.with_ending(history, ending), files.with_ending(to, ending))
    return to


def _journal_belongs(history: Path) -> bool:
    """Returns whether the header is the one that the journal's transaction wrote, or the one that it kept."""
    header, journal = Header(history), files.with_ending(history, JOURNAL).read_bytes()
    return len(header.data) == HEADER_SIZE and (header.stamp == _nonce(journal) or header.data in journal)


def _nonce(journal: bytes) -> bytes:
    return journal[12:16]


def _wal_belongs(history: Path) -> bool:
    """Returns whether the write-ahead log only adds to the history, by trying it on a copy."""
    if not Header(history).uses_wal:
        return False
    with TemporaryDirectory() as folder:
        alone = copy(history, Path(folder, "alone"))
        joined = copy(history, Path(folder, "joined"), WAL)
        if not _holds(IS_WHOLE, joined):
            return False
        return not _holds(IS_WHOLE, alone) or _holds(LOSES_NOTHING, joined, alone)


def _holds(question: str, history: Path, alone: Path | None = None) -> bool:
    try:
        with closing(sqlite3.connect(history)) as db:
            if alone:
                db.execute("ATTACH ? AS alone", (str(alone),))
            return db.execute(question).fetchall() == [(1,)]
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in UNSOUND:
            raise
        return False
