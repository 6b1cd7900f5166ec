"""The user's campaigns: the recent ones, the examples, and a place for new ones."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from emberwatch import notation
from emberwatch.model.campaign import Campaign
from emberwatch.storage import save_files
from emberwatch.storage.disk import files, paths
from emberwatch.storage.document import Document

MOST_RECENT = 12
EXAMPLES = {
    "ridge-road": ("The example party", "mid-adventure, with both sheets"),
    "salt-marsh": ("A Health-only example", "Abilities, HP, Stamina and rests"),
    "lantern-deep": ("A Vitality-only example", "Action Dice, Magic Dice and Wounds"),
}


def recent() -> list[Path]:
    """The latest first. The list is a convenience, so one that cannot be read is simply empty."""
    with suppress(files.FileTrouble, msgspec.DecodeError):
        return list(map(Path, msgspec.json.decode(files.read(_recent_file()) or b"[]", type=list[str])))
    return []


def remember(path: Path) -> None:
    if (before := recent())[:1] == [path]:
        return
    paths = list(dict.fromkeys(map(str, [path, *before])))[:MOST_RECENT]
    with suppress(files.FileTrouble, UnicodeError), files.Lock(_recent_file()).held(0):
        files.replace(_recent_file(), msgspec.json.encode(paths))


def copy_example(example: str) -> Path:
    return _begin(example, save_files.load(paths.shipped(f"saves/{example}.toml")))


def start(name: str) -> Path:
    title = notation.title(name)
    return _begin(file_stem(title), Document.of(Campaign(title)))


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:50] or "campaign"


def free_place(stem: str) -> Path:
    return files.unused(files.locate(paths.campaigns() / f"{stem}.toml"))


def _begin(stem: str, document: Document) -> Path:
    path = free_place(stem)
    save_files.begin(path, document)
    return path


def _recent_file() -> Path:
    return paths.data() / "recent.json"
