"""The user's campaigns: the recent ones, the examples, and a place for new ones."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from emberwatch import notation
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.storage import save_files
from emberwatch.storage.disk import files, paths
from emberwatch.storage.save.document import Document

MOST_RECENT = 12
EXAMPLES = {
    "ridge-road": ("The example party", "mid-adventure, with both sheets"),
    "salt-marsh": ("A Health-only example", "Abilities, HP, Stamina and rests"),
    "lantern-deep": ("A Vitality-only example", "Action Dice, Magic Dice and Wounds"),
}


def recent(file: Path | None = None) -> list[Path]:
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
    if (before := recent())[:1] != [path]:
        with suppress(files.FileTrouble):
            set_recent([path, *before])


def set_recent(saves: list[Path], file: Path | None = None) -> None:
    file, kept = file or paths.recent(), list(dict.fromkeys(map(str, saves)))[:MOST_RECENT]
    with files.trying_to("write", file):
        file.parent.mkdir(parents=True, exist_ok=True)
        with files.Lock(file).held(0):
            files.replace(file, msgspec.json.encode(kept))


def copy_example(example: str) -> Path:
    return _begin(example, save_files.load(paths.shipped(f"saves/{example}.toml")))


def start(name: str, setup: Setup) -> Path:
    title = notation.title(name)
    return _begin(file_stem(title), Document.of(Campaign(title, setup=setup)))


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:50] or "campaign"


def free_place(stem: str) -> Path:
    return files.unused(files.locate(paths.campaigns() / f"{stem}.toml"))


def _begin(stem: str, document: Document) -> Path:
    path = free_place(stem)
    save_files.begin(path, document)
    return path
