"""What the SQLite file beside a save holds: every entry of the log, each with the campaign that it led to.

Entries form a tree. Undo moves the head to its parent, and redo to its newest child.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.storage.disk import files
from emberwatch.storage.history import backup, schema, snapshots
from emberwatch.storage.history.file import HistoryFile
from emberwatch.storage.history.snapshots import Blob, Snapshot
from emberwatch.storage.migrations import history as migration


class Cursor(NamedTuple):
    head: int = 0
    last: int = 0


class HistoryState(NamedTuple):
    """Where a history stands."""

    cursor: Cursor = Cursor()
    newest: bytes = b""  # the last entry as stored, which tells this history from one that forked from it
    checkpoints: Mapping[str, int] = {}

    def is_level_with(self, other: "HistoryState") -> bool:
        return (self.cursor, self.newest) == (other.cursor, other.newest)


class Addition(NamedTuple):
    """All that one write adds to a history."""

    entries: Iterable[tuple[Entry, Snapshot]]
    head: int
    save: bytes
    marks: Mapping[str, int] = {}
    retired: Mapping[str, str] = {}


SET_PENDING = "UPDATE cursor SET next_head = ?, next_digest = ?, next_marks = ?, next_draft = ?"
_entries = msgspec.msgpack.Decoder(Entry)
_marks = msgspec.msgpack.Decoder(dict[str, int])


def path_for(save: Path) -> Path:
    return files.beside(save, "history")


class History:
    """The stored log of one save.

    It is empty until loaded. To change it, hold the save's lock and open its file.
    """

    def __init__(self, save: Path, path: Path | None = None) -> None:
        self.save = save
        self.file = HistoryFile(path or path_for(save))
        self.state = HistoryState()
        self._ids: migration.PastIds | None = None

    def close(self) -> None:
        self.file.close()

    def load(self, save: bytes | None) -> HistoryState:
        earlier, self.state = self.state, self.state_beside(save)
        if self._ids and not self.continues(earlier):
            self._ids = None
        return self.state

    def state_beside(self, save: bytes | None) -> HistoryState:
        """Reads where the history stands.

        The last write counts unless it was cut short, which leaves its draft behind.
        """
        with self.file.reading() as db:
            head, last, next_head, digest, marks, *rest = db.execute("SELECT * FROM cursor").fetchone()
            checkpoints = dict(db.execute("SELECT name, entry FROM checkpoint"))
            token = next(iter(rest), None)  # format 1 has none, and goes by the digest alone
            was_put_in_place = token and not files.exists(files.draft_of(self.save, token))
            if was_put_in_place or (save is not None and digest == _digest(save)):
                head, (last,) = next_head, db.execute("SELECT max(id) FROM entry").fetchone()
                checkpoints |= _marks.decode(marks)
            newest = _record(db, last)
            if last and not newest:
                raise ValueError("an entry is missing")
            return HistoryState(Cursor(int(head), int(last)), newest, checkpoints)

    def continues(self, earlier: HistoryState) -> bool:
        """Returns whether it holds all the entries that it did then, rather than being another history."""
        if not 0 < earlier.cursor.last <= self.state.cursor.last:
            return False
        with self._reading() as db:
            return _record(db, earlier.cursor.last) == earlier.newest

    def entry(self, id_: int) -> Entry:
        return self.entries(id_, id_)[0]

    def entries(self, first: int, last: int) -> list[Entry]:
        records = self._needed("SELECT record FROM entry WHERE id BETWEEN ? AND ?", first, last)
        with self.file.guard():
            return list(map(self._decoded, records, count(first)))

    def parents(self, first: int, last: int) -> list[int | None]:
        return self._needed("SELECT parent FROM entry WHERE id BETWEEN ? AND ?", first, last)

    def campaign(self, entry: int) -> Campaign:
        (snapshot,) = self._needed("SELECT campaign FROM snapshot WHERE entry BETWEEN ? AND ?", entry, entry)
        with self.file.guard():
            if snapshot.startswith(schema.MARK):
                return snapshots.read(snapshot.removeprefix(schema.MARK), self._blob)
            return migration.campaign(snapshots.read(snapshot, self._blob), entry, self._old_ids(entry))

    def newest_child(self, entry: int, last: int) -> int | None:
        child: int | None = self._value("SELECT max(id) FROM entry WHERE parent = ? AND id <= ?", entry, last)
        return child

    def recall(self, name: str) -> str | None:
        text: str | None = self._value("SELECT text FROM retired WHERE name = ?", name)
        return text

    def backup(self) -> bytes | None:
        """Returns the save as it was last written, comments and all."""
        packed = self._value("SELECT save FROM backup")
        with self.file.guard():
            return backup.unpack(packed) if packed else None

    def record(self, addition: Addition, token: str | None = None) -> HistoryState:
        """Stores an addition in one transaction, and returns the state that results.

        With the token of a draft of the save, the addition counts only once that draft is put in place.
        """
        # Encoded outside the guard, where a failure would be blamed on the file.
        rows = [
            (entry, schema.MARK + msgspec.msgpack.encode(entry), snapshot)
            for entry, snapshot in addition.entries
        ]
        after = HistoryState(
            Cursor(addition.head, self.state.cursor.last + len(rows)),
            rows[-1][1] if rows else self.state.newest,
            {**self.state.checkpoints, **addition.marks},
        )
        pending = addition.head, _digest(addition.save), msgspec.msgpack.encode(addition.marks), token
        with self.file.writing() as db:
            _finalize(db, self.state)
            for entry, record, snapshot in rows:
                db.execute("INSERT INTO entry VALUES (?, ?, ?)", (entry.id, entry.parent, record))
                db.execute("INSERT INTO snapshot VALUES (?, ?)", (entry.id, schema.MARK + snapshot.data))
                for chain in snapshot.chains:
                    _store_blobs(db, chain)
            db.executemany("REPLACE INTO retired VALUES (?, ?)", addition.retired.items())
            db.execute("UPDATE backup SET save = ?", (backup.pack(addition.save),))
            if token:
                db.execute(SET_PENDING, pending)
            else:
                _finalize(db, after)
        return after

    def retract(self, token: str) -> None:
        """Takes back what was recorded for this draft, if anything was."""
        if self._value("SELECT next_draft FROM cursor") == token:
            with self.file.writing() as db:
                _finalize(db, self.state)

    def copy_to(self, save: Path) -> None:
        with closing(HistoryFile(path_for(save))) as twin:
            with self._reading() as db, files.drafting(twin.path, like=save) as draft:
                with closing(sqlite3.connect(draft)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    db.backup(copy)
                files.put_in_place(draft, twin.path)
            twin.open()
            with twin.writing() as copy:
                _finalize(copy, self.state)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self.file.reading() as db:
            if not self.file.is_open and _record(db, self.state.cursor.last) != self.state.newest:
                raise files.Busy(f"The history in {self.file.path} has just been replaced. Try again.")
            yield db

    def _decoded(self, record: bytes, id_: int) -> Entry:
        if record.startswith(schema.MARK):
            return _entries.decode(record.removeprefix(schema.MARK))
        return migration.entry(record, self._old_ids(id_))

    def _old_ids(self, entry: int) -> migration.PastIds:
        """Works out, once, who was who in the entries of earlier formats."""
        if self._ids is None or entry not in self._ids:
            mentions = " OR ".join("instr(record, ?)" for _ in migration.ROSTER_WORDS)
            query = f"SELECT id, record FROM entry WHERE substr(record, 1, 1) != ? AND ({mentions})"
            with self._reading() as db:
                records = dict(db.execute(query, (schema.MARK, *migration.ROSTER_WORDS)))
                self._ids = migration.PastIds(db.execute("SELECT id, parent FROM entry ORDER BY id"), records)
        return self._ids

    def _blob(self, digest: bytes) -> bytes:
        data: bytes | None = self._value("SELECT encounters FROM prepared WHERE digest = ?", digest)
        if data is None:
            raise ValueError("a part of a snapshot is missing")
        return data

    def _needed(self, query: str, first: int, last: int) -> list[Any]:
        """Returns a value for each of these entries, which a sound file must hold."""
        with self._reading() as db:
            values = [value for (value,) in db.execute(query, (first, last))]
            if len(values) != last - first + 1:
                raise ValueError("an entry is missing")
            return values

    def _value(self, query: str, *values: object) -> Any:
        if not (self.state.cursor.last or self.file.is_open):
            return None
        with self._reading() as db:
            rows = db.execute(query, values).fetchall()
            return rows[0][0] if rows else None


def _finalize(db: sqlite3.Connection, state: HistoryState) -> None:
    """Writes this state as final, dropping any later entries and any pending write."""
    db.execute("DELETE FROM entry WHERE id > ?", (state.cursor.last,))
    db.execute("DELETE FROM snapshot WHERE entry > ?", (state.cursor.last,))
    stored = db.execute("SELECT name, entry FROM checkpoint").fetchall()
    db.executemany("REPLACE INTO checkpoint VALUES (?, ?)", state.checkpoints.items() - stored)
    db.execute("UPDATE cursor SET head = ?, last = ?", state.cursor)
    db.execute(SET_PENDING, (None, None, None, None))


def _store_blobs(db: sqlite3.Connection, chain: Iterable[Blob]) -> None:
    for blob in chain:
        if not db.execute("INSERT OR IGNORE INTO prepared VALUES (?, ?)", blob).rowcount:
            return


def _record(db: sqlite3.Connection, id_: int) -> bytes:
    rows = db.execute("SELECT record FROM entry WHERE id = ?", (id_,)).fetchall()
    return rows[0][0] if rows else b""


def _digest(save: bytes) -> bytes:
    return hashlib.sha256(save).digest()
