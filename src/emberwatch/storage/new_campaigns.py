"""Starting a campaign in Emberwatch's own folder, empty or from an example."""

import re
from pathlib import Path

from emberwatch import notation
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.storage import save_files
from emberwatch.storage.disk import files, paths
from emberwatch.storage.save.document import Document

EXAMPLES = {
    "ridge-road": ("The example party", "mid-adventure, with both sheets"),
    "salt-marsh": ("A Health-only example", "Abilities, HP, Stamina and rests"),
    "lantern-deep": ("A Vitality-only example", "Action Dice, Magic Dice and Wounds"),
}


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
