"""Reading, replacing and locking files, so that no failure leaves half of one."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal

PATIENCE = 10.0  # seconds to wait for another writer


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
    """The real file, so that a link to a save stays a link and shares its lock and history."""
    with trying_to("find", path):
        return Path(path).expanduser().resolve()


def beside(path: Path, ending: str) -> Path:
    return path.parent / f"{path.name}.{ending}"


def read(path: Path) -> bytes | None:
    """None if there is no such file."""
    with trying_to("read", path):
        if not path.exists():
            return None
        if not path.is_file():
            raise FileTrouble(f"{path} is not a file. Name a TOML file, such as ridge.toml.")
        if path.stat().st_size > limits.SAVE_BYTES:
            raise FileTrouble(f"{path} is larger than the limit of 2 MB.")
        return path.read_bytes()


def replace(
    path: Path, data: bytes, last_step: Callable[[], None] = lambda: None, like: Path | None = None
) -> None:
    """Puts new contents in place, whole and durably, or leaves the old. Hold the file's lock."""
    draft = path.with_name(f".{path.name}.tmp")
    with trying_to("write", path):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                protect_like(like or path, draft, writable=like is not None)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            last_step()
            draft.replace(path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
    # The file is in place by now, and neither Windows nor every file system can sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def protect_like(model: Path, path: Path, writable: bool = False) -> None:
    """Gives a new file the permissions and, where allowed, the owner of another."""
    with suppress(OSError):  # there may be no model, and not every file system has permissions
        status = model.stat()
        path.chmod(stat.S_IMODE(status.st_mode) | (0o600 if writable else 0))
        if hasattr(os, "chown"):
            os.chown(path, -1, status.st_gid)
            os.chown(path, status.st_uid, -1)


def unused(path: Path) -> Path:
    """This path, or else the first of `name-2.ext`, `name-3.ext` and so on that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path, why: str = "damaged") -> Path:
    with trying_to("set aside", path):
        return path.rename(unused(beside(path, why)))


class Lock:
    """One writer at a time, across processes. The system releases it if its holder dies."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(beside(path, "lock"))

    @staticmethod
    def was_ever_taken(path: Path) -> bool:
        return os.path.lexists(beside(path, "lock"))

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
