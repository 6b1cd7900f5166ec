"""A history as a file: starting, opening and upgrading it, and setting it aside if it is unusable.

It is open only while it is being used, so that it can be copied or replaced at any other time.
"""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import msgspec

from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import Busy, FileTrouble
from emberwatch.storage.history import leftovers, schema

QUIET = 1.0  # seconds for which an unusable file must lie unchanged, lest it be one half copied
COPY_TRIES = 5  # at copying a file between two writes
# Failures that say nothing against the file itself.
TRANSIENT = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class HistoryFile:
    """The SQLite file of a history. Only `reading` may be used without the save's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: str | None = None
        self._db: sqlite3.Connection | None = None
        self._opened_as: tuple[int, ...] = ()
        self._damaged_as: tuple[int, ...] = ()
        self._copy_folder: TemporaryDirectory[str] | None = None
        self._copied_as: tuple[int, ...] = ()

    @property
    def exists(self) -> bool:
        return files.is_taken(self.path)

    @property
    def is_half_written(self) -> bool:
        """Returns whether it has had to be read from a copy, which goes on until it is opened for writing."""
        return self._copy_folder is not None

    @property
    def is_open(self) -> bool:
        return self._db is not None

    def start(self, like: Path) -> None:
        """Puts an empty history in place, whole, with the permissions of the save that it mirrors."""
        with self.guard(), files.drafting(self.path, like=like) as draft:
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                db.execute("PRAGMA journal_mode = OFF")
                stamp = f"PRAGMA application_id = {int.from_bytes(os.urandom(4), signed=True)}"
                for statement in "BEGIN", *schema.FORMAT_1, *schema.upgrades_from(1), stamp, "COMMIT":
                    db.execute(statement)
            if not self.exists:  # one may have just arrived
                files.put_in_place(draft, self.path)

    def open(self) -> None:
        """Opens it for writing, in today's format and clear of what any killed writer left."""
        self.close()
        with self.guard():
            self._opened_as = self._fingerprint()
            if self._opened_as != self._damaged_as:
                self.damage = None
            self._header()
            leftovers.clear_stale(self.path)
            if leftovers.Header(self.path).uses_wal:
                self._leave_wal()
            self._db = self._connect("mode=rw")
            self._db.execute("PRAGMA synchronous = FULL")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version < 1:
                raise ValueError("it is not an Emberwatch history")
            self._opened_as = self._fingerprint()
        if version < schema.VERSION:
            with self.writing() as db:
                for statement in schema.upgrades_from(version):
                    db.execute(statement)

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
        self._drop_copy()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Opens the file for a read.

        Unless the file is open already, this cannot write: not even to apply a journal.
        """
        with self.guard():
            if self._db:
                yield self._db
                return
            self._opened_as = self._fingerprint()
            if has_wal := files.exists(files.with_ending(self.path, leftovers.WAL)):
                self._opened_as = ()  # without its log, a sound file can look damaged
            how = "immutable=1" if self._header().uses_wal or has_wal else "mode=ro"
            with closing(self._begin_reading(how)) as db:
                yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        if not self._db:
            raise FileTrouble(f"The history in {self.path} cannot be opened just now.")
        with self.guard():
            if self._fingerprint() != self._opened_as:
                raise Busy(f"{self.path} keeps changing while it is being saved.")
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                leftovers.stamp(db, self.path)
                yield db
        with suppress(OSError):  # it is written by now
            self._opened_as = self._fingerprint()

    def is_damaged_for_good(self) -> bool:
        """Returns whether the file is still the unusable one, after waiting for any copy to go on."""
        with files.trying_to("read", self.path):
            if not (self.damage and self.exists):
                return False
            if 0 <= (age := time.time() - self.path.lstat().st_mtime) < QUIET:
                time.sleep(QUIET - age)
            return self._fingerprint() == self._damaged_as

    def set_aside(self, why: str) -> Path:
        self.close()
        kept, self.damage = files.set_aside(self.path, why), None
        for ending in leftovers.ENDINGS:
            with suppress(OSError):
                files.with_ending(self.path, ending).rename(files.with_ending(kept, ending))
        return kept

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turns any failure into a `FileTrouble`, and notes one that shows the file to be damaged."""
        try:
            yield
        except OSError as error:
            raise FileTrouble(f"Cannot use the history in {self.path}: {error.strerror}.") from error
        except (sqlite3.Error, zlib.error, msgspec.DecodeError, ValueError, TypeError, LookupError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code not in TRANSIENT:
                self.damage, self._damaged_as = str(error), self._opened_as
            raise FileTrouble(f"Cannot use the history in {self.path}: {error}.") from error

    def _begin_reading(self, how: str) -> sqlite3.Connection:
        """Starts a read of the file or, if a killed writer has left it half written, of a recovered copy."""
        for _ in range(COPY_TRIES):
            db = self._connect(how)
            try:
                db.execute("BEGIN")
                db.execute("PRAGMA schema_version").fetchall()  # the first read is what finds a journal
                return db
            except sqlite3.Error as error:
                db.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                    raise
            if copy := self._recovered_copy():
                return sqlite3.connect(copy, isolation_level=None)
        raise Busy(f"{self.path} keeps changing while it is being read.")

    def _recovered_copy(self) -> Path | None:
        """Returns a copy that SQLite may roll back, or None if the file changed while it was being copied."""
        before = self._fingerprint()
        if self._copy_folder and self._copied_as == before:
            return Path(self._copy_folder.name, self.path.name)
        self._drop_copy()
        self._copy_folder = TemporaryDirectory(ignore_cleanup_errors=True)
        copy = Path(self._copy_folder.name, self.path.name)
        with suppress(FileNotFoundError):  # the next writer has just taken the journal away
            leftovers.clear_stale(leftovers.copy(self.path, copy, leftovers.JOURNAL))
            if self._fingerprint() == before:
                self._copied_as = before
                return copy
        return None

    def _drop_copy(self) -> None:
        if self._copy_folder:
            self._copy_folder.cleanup()
        self._copy_folder, self._copied_as = None, ()

    def _header(self) -> leftovers.Header:
        if self.exists and not files.is_file(self.path):
            raise ValueError("it is not a file")
        header = leftovers.Header(self.path)
        if header.version > schema.VERSION:
            raise FileTrouble(
                f"The history in {self.path} is in format {header.version}, which is from a later release. "
                "Upgrade Emberwatch, or move that file away to play without it."
            )
        return header

    def _leave_wal(self) -> None:
        """Takes in release 1's write-ahead log. Exclusive locking needs no shared memory to read it."""
        with closing(self._connect("mode=rw")) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("PRAGMA journal_mode = DELETE")
        files.with_ending(self.path, leftovers.SHARED_MEMORY).unlink(missing_ok=True)

    def _connect(self, how: str) -> sqlite3.Connection:
        # Quoted whole, or SQLite would take a network share's host for the URI's and refuse it.
        uri = f"file:{quote(os.fsencode(self.path), safe='')}"
        return sqlite3.connect(f"{uri}?{how}", uri=True, timeout=1, isolation_level=None)

    def _fingerprint(self) -> tuple[int, ...]:
        status = self.path.stat(follow_symlinks=files.exists(self.path))
        return status.st_ino, status.st_size, status.st_mtime_ns
