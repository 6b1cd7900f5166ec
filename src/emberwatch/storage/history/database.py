"""The SQLite file beside a save: every entry of the log, each with the campaign that it led to.

Entries form a tree. Undo moves the head to its parent, and redo to its newest child.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.storage.disk import files

VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE entry (id INTEGER PRIMARY KEY, parent INTEGER, record BLOB NOT NULL);
CREATE INDEX entry_by_parent ON entry (parent);
CREATE TABLE snapshot (entry INTEGER PRIMARY KEY, campaign BLOB NOT NULL);
CREATE TABLE checkpoint (name TEXT PRIMARY KEY, entry INTEGER NOT NULL);
CREATE TABLE retired (name TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE backup (save BLOB);
INSERT INTO backup VALUES (NULL);
CREATE TABLE cursor (
    head INTEGER NOT NULL, last INTEGER NOT NULL, next_head INTEGER, next_digest BLOB, next_marks BLOB
);
INSERT INTO cursor VALUES (0, 0, NULL, NULL, NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Failures that say nothing against the file itself.
PASSING = {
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


class Cursor(NamedTuple):
    head: int = 0
    last: int = 0


_entries = msgspec.msgpack.Decoder(Entry)
_campaigns = msgspec.msgpack.Decoder(Campaign)
_marks = msgspec.msgpack.Decoder(dict[str, int])


def pack(campaign: Campaign) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(campaign), 1)


def unpack(snapshot: bytes) -> Campaign:
    return _campaigns.decode(zlib.decompress(snapshot))


def path_for(save: Path) -> Path:
    return files.beside(save, "history")


class History:
    """Empty until connected. Connect, prepare and settle only while holding the save's lock."""

    def __init__(self, save: Path) -> None:
        self.save = save
        self.path = path_for(save)
        self.damage: str | None = None
        self._db: sqlite3.Connection | None = None
        self._inode = 0
        self._read_only = False  # such a connection stays so even after the permissions are mended
        self._notice: str | None = None
        self._expected = files.Lock.was_ever_taken(save)  # a save just written by hand has lost nothing

    def connect(self) -> str | None:
        """Makes sure of a sound file. Gives a notice if it had to start another."""
        same_file = self._inode == self._inode_now()
        if self._db and same_file and not self.damage and not self._read_only:
            return None
        if self.damage and same_file:
            kept = self.set_aside("damaged")
            self._notice = f"The history was unusable ({self.damage}) and is set aside as {kept}."
        self.close()
        self.damage, self._read_only = None, False
        with files.trying_to("write", self.path):
            if not self.path.exists():
                if self._expected:
                    self._notice = self._notice or f"There was no history beside {self.save}."
                self._start_file()
        self._expected = True
        for companion in self._companions():  # made beside a read-only history, they would stay read-only
            files.protect_like(companion, companion, writable=True)
        self._inode = self._inode_now()
        with self._guard():
            self._db = self._open()
        notice, self._notice = self._notice, None
        return notice and f"{notice} Undo starts here."

    def set_aside(self, why: str) -> Path:
        self.close()
        kept = files.set_aside(self.path, why)
        for companion in self._companions():
            with suppress(OSError):
                companion.rename(kept.with_name(kept.name + companion.name[-4:]))
        return kept

    def copy_to(self, save: Path) -> None:
        with closing(History(save)) as twin, twin._guard():
            twin.connect()
            if self._db and twin._db:
                self._db.backup(twin._db)

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def cursor(self) -> Cursor:
        with self._guard():
            head, last = self._row("SELECT head, last FROM cursor") if self._db else Cursor()
            return Cursor(int(head), int(last))

    def entry(self, id_: int) -> Entry:
        return self.entries(id_, id_)[0]

    def entries(self, first: int, last: int) -> list[Entry]:
        with self._guard():
            records = self._needed("SELECT record FROM entry WHERE id BETWEEN ? AND ?", first, last)
            return list(map(_entries.decode, records))

    def parents(self, first: int, last: int) -> list[int | None]:
        with self._guard():
            return self._needed("SELECT parent FROM entry WHERE id BETWEEN ? AND ?", first, last)

    def campaign(self, entry: int) -> Campaign:
        with self._guard():
            query = "SELECT campaign FROM snapshot WHERE entry BETWEEN ? AND ?"
            return unpack(self._needed(query, entry, entry)[0])

    def newest_child(self, entry: int, last: int) -> int | None:
        row = self._row("SELECT max(id) FROM entry WHERE parent = ? AND id <= ?", entry, last)
        return row[0] if row else None

    def checkpoints(self) -> dict[str, int]:
        return dict(self._rows("SELECT name, entry FROM checkpoint ORDER BY entry"))

    def recall(self, name: str) -> str | None:
        row = self._row("SELECT text FROM retired WHERE name = ?", name)
        return row[0] if row else None

    def backup(self) -> bytes | None:
        """The save as it last stood, comments and all."""
        with self._guard():
            row = self._row("SELECT save FROM backup")
            return zlib.decompress(row[0]) if row and row[0] else None

    def prepare(
        self,
        entries: Iterable[tuple[Entry, bytes]],
        head: int,
        save: bytes,
        marks: dict[str, int] | None = None,
        retired: dict[str, str] | None = None,
    ) -> None:
        """Records entries ahead of the save that they lead to. They count once `settle` finds that save."""
        # Encoded outside the guard, where a failure would be blamed on the file.
        records = [(entry, msgspec.msgpack.encode(entry), snapshot) for entry, snapshot in entries]
        promise = head, _digest(save), msgspec.msgpack.encode(marks or {})
        with self._transaction("FULL") as db:
            for entry, record, snapshot in records:
                db.execute("INSERT INTO entry VALUES (?, ?, ?)", (entry.id, entry.parent, record))
                db.execute("INSERT INTO snapshot VALUES (?, ?)", (entry.id, snapshot))
            db.executemany("REPLACE INTO retired VALUES (?, ?)", (retired or {}).items())
            db.execute("UPDATE cursor SET next_head = ?, next_digest = ?, next_marks = ?", promise)

    def settle(self, save: bytes | None) -> None:
        """Confirms prepared entries if this is the save that they lead to, and otherwise drops them."""
        row = self._row("SELECT next_digest, next_marks FROM cursor")
        if not row or row[0] is None:
            return
        # A power cut may lose this much: the same comparison is then made again, so it needs no fsync.
        with self._transaction("NORMAL") as db:
            if save is not None and row[0] == _digest(save):
                db.execute("UPDATE cursor SET head = next_head, last = (SELECT max(id) FROM entry)")
                db.execute("UPDATE backup SET save = ?", (zlib.compress(save, 1),))
                db.executemany("REPLACE INTO checkpoint VALUES (?, ?)", _marks.decode(row[1]).items())
            else:
                db.execute("DELETE FROM entry WHERE id > (SELECT last FROM cursor)")
                db.execute("DELETE FROM snapshot WHERE entry > (SELECT last FROM cursor)")
            db.execute("UPDATE cursor SET next_head = NULL, next_digest = NULL, next_marks = NULL")

    def _start_file(self) -> None:
        for leftover in self._companions():
            leftover.unlink(missing_ok=True)
        self.path.touch(0o600)
        files.protect_like(self.save, self.path, writable=True)  # it holds all that the save does

    def _open(self) -> sqlite3.Connection:
        if not self.path.is_file():
            raise ValueError("it is not a file")
        db = sqlite3.connect(self.path, timeout=1)
        try:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchall():
                raise ValueError("another program made it")
            if version not in (0, VERSION):
                raise ValueError(f"it is in format {version}")
            db.execute("PRAGMA journal_mode = WAL")
            if version == 0:
                db.executescript(SCHEMA)
        except BaseException:
            db.close()
            raise
        return db

    def _needed(self, query: str, first: int, last: int) -> list[Any]:
        """Values that a sound file must hold."""
        if not self._db:
            raise files.FileTrouble(f"The history in {self.path} cannot be opened just now.")
        if len(rows := self._rows(query, first, last)) != last - first + 1:
            raise ValueError("an entry is missing")
        return [row[0] for row in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guard():
            return self._db.execute(query, values).fetchall() if self._db else []

    def _row(self, query: str, *values: object) -> Any:
        return next(iter(self._rows(query, *values)), ())

    @contextmanager
    def _transaction(self, synchronous: str) -> Iterator[sqlite3.Connection]:
        assert self._db, "connect first"
        with self._guard():
            self._db.execute(f"PRAGMA synchronous = {synchronous}")
            with self._db:
                yield self._db

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error, msgspec.DecodeError, ValueError, TypeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            self._read_only |= code == sqlite3.SQLITE_READONLY
            if code not in PASSING:
                self.damage = str(error)
            raise files.FileTrouble(f"Cannot use the history in {self.path}: {error}.") from error

    def _inode_now(self) -> int:
        with files.trying_to("read", self.path):
            return self.path.stat().st_ino if self.path.exists() else -1

    def _companions(self) -> list[Path]:
        return [self.path.with_name(self.path.name + ending) for ending in ("-wal", "-shm")]


def _digest(save: bytes) -> bytes:
    return hashlib.sha256(save).digest()
