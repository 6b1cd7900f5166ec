"""The list of the saves that were used last."""

from contextlib import suppress
from pathlib import Path

import msgspec

from emberwatch.storage.disk import files, paths

MOST_RECENT = 12


def read(file: Path | None = None) -> list[Path]:
    """Returns the recent saves, latest first.

    The list is a convenience, so one that cannot be read is simply empty.
    """
    with suppress(files.FileTrouble, msgspec.DecodeError):
        return list(
            map(Path, msgspec.json.decode(files.read(file or paths.recent()) or b"[]", type=list[str]))
        )
    return []


def remember(path: Path) -> None:
    """Puts a save first among the recent ones."""
    if (before := read())[:1] != [path]:
        with suppress(files.FileTrouble):
            write([path, *before])


def write(saves: list[Path], file: Path | None = None) -> None:
    file, kept = file or paths.recent(), list(dict.fromkeys(map(str, saves)))[:MOST_RECENT]
    with files.trying_to("write", file):
        file.parent.mkdir(parents=True, exist_ok=True)
        with files.Lock(file).held(0):
            files.replace(file, msgspec.json.encode(kept))
