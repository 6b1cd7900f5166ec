"""Moving release 1's files on Windows out of AppData and into Documents.

Nothing is overwritten, and nothing is deleted until its copy is on the disk, so a move that is cut
short is simply finished by the next.
"""

import re
from itertools import chain, count
from pathlib import Path

from emberwatch.storage import recent_saves
from emberwatch.storage.disk import files, paths
from emberwatch.storage.disk.files import FileTrouble

# A file's name: that of the save that it goes with, and its ending.
NAME = re.compile(r"(.+?)(\.(?:history|damaged|lock)(?:[-.](?:wal|shm|journal|old|damaged|\d+))*)?")


def move_old_files() -> list[str]:
    """Moves any files from their old folders, and returns what to tell the user."""
    notices = []
    for old in paths.former_data():
        try:
            with files.trying_to("move", old):
                notices += _move_folder(old, paths.data())
        except FileTrouble as trouble:
            notices.append(f"Some files are still in {old}, and will be moved next time. {trouble}")
    return notices


def _move_folder(old: Path, new: Path) -> list[str]:
    if not _contents(old):
        return []
    new.mkdir(parents=True, exist_ok=True)
    with files.Lock(new / "moving").held(files.PATIENCE):
        contents, old_list = _contents(old), old / paths.recent().name
        contents.pop(old_list, None)
        troubles = []
        for source, endings in contents.items():
            try:
                _move(source, endings, new / source.relative_to(old), old_list)
            except FileTrouble as trouble:  # one that is in use must not hold up the rest
                troubles.append(trouble)
        # An earlier attempt may have listed, where they were, campaigns that have moved now.
        listed = [path for path in recent_saves.read() if old.resolve() not in path.parents]
        brought = recent_saves.read(old_list)
        recent_saves.write([*(path for path in listed if path not in brought), *brought])
        if troubles:
            raise troubles[0]
        old_list.unlink(missing_ok=True)
    return [f"Your campaigns, bestiary and settings have moved from {old} to {new}."]


def _contents(folder: Path) -> dict[Path, list[str]]:
    """Returns each file, with the endings of all that must move with it. Its own ("") is last."""
    found: dict[Path, list[str]] = {}
    for path in sorted(folder.rglob("*"), reverse=True):
        name = NAME.fullmatch(path.name)
        if name and path.suffix not in (".lock", ".tmp") and files.is_file(path, follow_symlinks=False):
            found.setdefault(path.with_name(name[1]), []).append(name[2] or "")
    return found


def _move(source: Path, endings: list[str], wanted: Path, old_list: Path) -> None:
    with files.trying_to("move", source), files.Lock(source).held(0):
        if ".history" in endings:  # Windows refuses this while a screen has it open, and play could go on
            files.with_ending(source, ".history").rename(files.with_ending(source, ".history"))
        contents = {ending: files.with_ending(source, ending).read_bytes() for ending in endings}
        target = _free_place(wanted, contents)
        target.parent.mkdir(parents=True, exist_ok=True)
        for ending, data in contents.items():
            files.replace(files.with_ending(target, ending), data, like=files.with_ending(source, ending))
        _relist(old_list, files.locate(source), files.locate(target))
        for ending in reversed(endings):  # the save first: without it, nothing here can be played by mistake
            files.with_ending(source, ending).unlink()


def _free_place(wanted: Path, contents: dict[str, bytes]) -> Path:
    """Returns the first name under which there is nothing, or only copies of these very files."""

    def is_free(path: Path) -> bool:
        there = (
            ending for ending in {*contents, ".history"} if files.exists(files.with_ending(path, ending))
        )
        return all(files.with_ending(path, ending).read_bytes() == contents.get(ending) for ending in there)

    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(filter(is_free, chain([wanted], others)))


def _relist(old_list: Path, source: Path, target: Path) -> None:
    listed = [files.locate(path) for path in recent_saves.read(old_list)]
    if source in listed:
        recent_saves.write([target if path == source else path for path in listed], old_list)
