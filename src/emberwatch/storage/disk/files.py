"""Reading, replacing and locking files, so that no failure leaves half of one."""

import errno
import glob
import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal

PATIENCE = 10.0  # seconds to wait for another writer
RENAME_PAUSES = 0.01, 0.03, 0.1, 0.3  # seconds between tries
TOKEN_BYTES = 4  # in the name of a save's draft
NOTHING_THERE = errno.ENOENT, errno.ENOTDIR, errno.ELOOP


class FileTrouble(Refusal):
    """A file cannot be read, understood or written just now."""


class Busy(FileTrouble):
    """Another writer holds the lock, or has just changed the file."""


@contextmanager
def trying_to(verb: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:  # the last two: a NUL in a path, a loop of links
        raise FileTrouble(f"Cannot {verb} {path}: {getattr(error, 'strerror', None) or error}.") from error


def locate(path: Path | str) -> Path:
    """Returns the real file, so that a link to a save stays a link and shares its lock and history."""
    with trying_to("find", path):
        return Path(path).expanduser().resolve()


def with_ending(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def beside(path: Path, ending: str) -> Path:
    return path.parent / f"{path.name}.{ending}"


def exists(path: Path, follow_symlinks: bool = True) -> bool:
    """Returns whether anything is at the path. Raises OSError if the disk cannot say."""
    return _mode(path, follow_symlinks) is not None


def is_file(path: Path, follow_symlinks: bool = True) -> bool:
    """Returns whether a regular file is at the path. Raises OSError if the disk cannot say."""
    return stat.S_ISREG(_mode(path, follow_symlinks) or 0)


def _mode(path: Path, follow_symlinks: bool) -> int | None:
    # os.path, and Path from Python 3.14, would take a failing disk for a missing file.
    try:
        return path.stat(follow_symlinks=follow_symlinks).st_mode
    except OSError as error:
        if error.errno in NOTHING_THERE:
            return None
        raise


def read(path: Path) -> bytes | None:
    """Returns a file's contents, or None if there is no such file."""
    with trying_to("read", path):
        if not exists(path):
            return None
        if not is_file(path):
            raise FileTrouble(f"{path} is not a file. Name a TOML file, such as ridge.toml.")
        if path.stat().st_size > limits.SAVE_BYTES:
            raise FileTrouble(f"{path} is larger than the limit of 2 MB.")
        return path.read_bytes()


def replace(path: Path, data: bytes | Iterable[bytes], like: Path | None = None) -> None:
    """Puts new contents in place, whole and durably, or leaves the old. Hold the file's lock."""
    with drafting(path, data, like) as draft:
        put_in_place(draft, path)


@contextmanager
def drafting(path: Path, data: bytes | Iterable[bytes] = b"", like: Path | None = None) -> Iterator[Path]:
    """Writes a draft of the file, and removes it afterwards unless it was put in place."""
    draft = draft_of(path)
    try:
        write_draft(draft, path, data, like)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_of(path: Path, token: str = "") -> Path:
    return path.with_name(f".{path.name}.{token}.tmp" if token else f".{path.name}.tmp")


def write_draft(draft: Path, path: Path, data: bytes | Iterable[bytes], like: Path | None = None) -> None:
    with trying_to("write", path):
        if exists(path) and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            protect_like(like or path, draft, writable=like is not None)
            for chunk in [data] if isinstance(data, bytes) else data:
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())


def put_in_place(
    draft: Path, path: Path, patience: float = PATIENCE, check: Callable[[], None] = lambda: None
) -> None:
    """Renames a draft over its file, running `check` just before each try."""

    def rename() -> None:
        check()
        draft.replace(path)

    with trying_to("write", path):
        _retrying(rename, patience)
    sync_folder(path)


def sync_folder(path: Path) -> None:
    with suppress(OSError):  # neither Windows nor every file system can
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_drafts(path: Path) -> None:
    """Deletes the drafts that killed writers left. Hold the file's lock."""
    pattern = draft_of(Path(glob.escape(path.name)), "[0-9a-f]" * 2 * TOKEN_BYTES).name
    with suppress(OSError):
        for draft in path.parent.glob(pattern):
            draft.unlink()


def _retrying(rename: Callable[[], object], patience: float) -> None:
    """Tries a rename several times.

    On Windows, a virus scanner or an indexer holds a new file for a moment.
    """
    for pause in RENAME_PAUSES if patience else ():
        with suppress(PermissionError):
            rename()
            return
        time.sleep(pause)
    rename()


def protect_like(model: Path, path: Path, writable: bool = False) -> None:
    """Gives a new file the permissions and, where allowed, the owner of another."""
    with suppress(OSError):  # there may be no model, and not every file system has permissions
        status = model.stat()
        path.chmod(stat.S_IMODE(status.st_mode) | (0o600 if writable else 0))
        if hasattr(os, "chown"):
            os.chown(path, -1, status.st_gid)
            os.chown(path, status.st_uid, -1)


def is_taken(path: Path) -> bool:
    """Returns whether anything has this name, even a broken link."""
    with trying_to("look for", path):
        return exists(path, follow_symlinks=False)


def unused(path: Path, beside: str = "") -> Path:
    """Returns this path if it is free, or else the first free one of `name-2.ext`, `name-3.ext` and so on.

    With `beside`, the same name with that suffix is free too.
    """
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(
        name for name in names if not (is_taken(name) or is_taken(name.with_suffix(beside or name.suffix)))
    )


def set_aside(path: Path, why: str = "damaged") -> Path:
    kept = unused(beside(path, why))
    with trying_to("set aside", path):
        _retrying(lambda: path.rename(kept), PATIENCE)
    return kept


class Lock:
    """A file's lock, for one writer at a time across processes. The system releases it if its holder dies."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(beside(path, "lock"))

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        with trying_to("write beside", self._path):
            try:
                self._lock.acquire(timeout=patience, poll_interval=0.005)
            except Timeout:
                raise Busy(f"Another Emberwatch is still writing {self._path}. Try again.") from None
        try:
            yield
        finally:
            self._lock.release()
