"""Reading the referee's notes from disk. Nothing here changes a file that exists."""

import os
from collections.abc import Iterator
from pathlib import Path
from threading import Lock

from emberwatch.model import limits
from emberwatch.model.note import Note
from emberwatch.model.text import printable
from emberwatch.notation.notes import headings
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.setup_fields import NONE, UNSET
from emberwatch.storage.disk import files, text_files
from emberwatch.storage.disk.files import FileTrouble

STARTER = Path(__file__).with_name("starter_notes.md")
FIRST_FILE = "notes.md"  # of an empty folder
MB = 1024 * 1024
Stamp = tuple[int, int, int]  # a file's size, and when its contents and its permissions last changed


def stamp(path: Path) -> Stamp | None:
    """Returns something that changes when the file does, or None if it is not there."""
    try:
        return _stamp(path.stat())
    except OSError:
        return None


class NoteFiles:
    """The notes of one campaign. A file is read again only when it has changed. Any thread may read."""

    def __init__(self, save: Path, setting: str) -> None:
        self.source = save, setting
        self.is_off, self.is_named = setting == NONE, setting not in UNSET
        path = os.path.expanduser(setting)  # noqa: PTH111 (Path's own raises for an unknown user)
        self.root = save.parent / (path if self.is_named else f"{save.stem}.md")
        self._is_current = False
        self._read: dict[str, tuple[Stamp, Note | None, str]] = {}
        self.latest: Notebook | None = None  # until they are first read
        self._lock = Lock()

    @property
    def is_in_use(self) -> bool:
        return self.is_named or (not self.is_off and stamp(self.root) is not None)

    def path_of(self, file: str) -> Path:
        return self.root / file if os.path.isdir(self.root) else self.root  # noqa: PTH112 (is_dir can raise)

    def holds(self, path: Path) -> bool:
        """Returns whether one of the notes is at this resolved path."""
        with files.trying_to("look for", path):
            if self.is_off or not (files.is_file(path) and os.path.exists(self.root)):  # noqa: PTH110
                return False
            is_markdown = path.name.lower().endswith(headings.ENDINGS)
            return any(self.root.samefile(it) for it in (path, *(path.parents if is_markdown else ())))

    def start(self) -> Path:
        """Writes a short example as the first file, and never over another."""
        is_a_file = self.root.name.lower().endswith(headings.ENDINGS)
        path = self.root if is_a_file else self.root / FIRST_FILE
        with files.trying_to("start", path):
            path.parent.mkdir(exist_ok=True)
            with path.open("xb") as file:
                file.write(STARTER.read_bytes())
        return path

    def expire(self) -> None:
        """Has the next reader look for changes on disk."""
        self._is_current = False

    def notebook(self) -> Notebook:
        """Returns the notes: the same object for as long as nothing in them changes."""
        with self._lock:
            if self.latest and self._is_current:
                return self.latest
            self._is_current = True
            troubles: list[str] = []
            read = {}
            for file, now in () if self.is_off else self._listed(troubles):
                old = self._read.get(file)
                read[file] = old if old and old[0] == now else (now, *self._load(file))
            troubles = [printable(it) for it in (*troubles, *(it[2] for it in read.values())) if it]
            if not self.latest or read != self._read or tuple(troubles) != self.latest.troubles:
                self._read = read
                self.latest = Notebook((it[1] for it in read.values() if it[1]), troubles)
            return self.latest

    def read_again(self) -> Notebook:
        self.expire()
        return self.notebook()

    def _listed(self, troubles: list[str]) -> Iterator[tuple[str, Stamp]]:
        """Yields each file within the limits."""
        total = 0
        for count, (file, status) in enumerate(self._walk(troubles), start=1):
            if status.st_size > limits.NOTE_FILE_BYTES:
                troubles.append(f"{file} is larger than the limit of {limits.NOTE_FILE_BYTES // MB} MB.")
                continue
            total += status.st_size
            if count > limits.NOTE_FILES or total > limits.NOTES_BYTES:
                most = f"{limits.NOTE_FILES:,} files and {limits.NOTES_BYTES // MB} MB"
                troubles.append(f"The limit for notes is {most}, so those from {file} on are left out.")
                return
            yield file, _stamp(status)

    def _walk(self, troubles: list[str]) -> Iterator[tuple[str, os.stat_result]]:
        try:
            with files.trying_to("read the notes at", self.root):
                if files.is_file(self.root):
                    if not self.root.name.lower().endswith((*headings.ENDINGS, ".txt")):
                        raise FileTrouble(f"{self.root} is not Markdown. Name a .md file, or a folder.")
                    yield self.root.name, self.root.stat()
                elif files.exists(self.root) or self.is_named:
                    yield from self._folder("", troubles)
        except FileTrouble as trouble:
            troubles.append(str(trouble))

    def _folder(self, folder: str, troubles: list[str]) -> Iterator[tuple[str, os.stat_result]]:
        """Yields the Markdown files in a folder, and then those below it. A link to a folder is passed by."""
        with os.scandir(self.root / folder) as listing:
            entries = [it for it in listing if not it.name.startswith(".")]
        for entry in sorted(entries, key=lambda it: (it.is_dir(follow_symlinks=False), it.name.casefold())):
            file = folder + entry.name
            try:
                if entry.is_dir(follow_symlinks=False):
                    yield from self._folder(f"{file}/", troubles)
                elif not file.lower().endswith(headings.ENDINGS):
                    continue
                elif entry.is_symlink() and not files.locate(entry.path).is_relative_to(self.root.resolve()):
                    troubles.append(f"{file} is a link out of the notes, so it is not read.")
                elif (status := entry.stat()) and entry.is_file():
                    yield file, status
            except OSError as error:
                troubles.append(f"Cannot read {file}: {error.strerror}.")
            except FileTrouble as trouble:
                troubles.append(str(trouble))

    def _load(self, file: str) -> tuple[Note | None, str]:
        """Returns a file's notes, or else a sentence that says why it cannot be read."""
        try:
            with files.trying_to("read", file):
                data = self.path_of(file).read_bytes()
            return headings.split(file, text_files.decode(data, file)), ""
        except FileTrouble as trouble:
            return None, str(trouble)


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns
