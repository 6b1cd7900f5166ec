"""Starting a campaign in Emberwatch's own folder, empty or from an example."""

import re
from pathlib import Path

from emberwatch import notation
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.model.refusal import Refusal
from emberwatch.storage import save_files
from emberwatch.storage.disk import files, paths
from emberwatch.storage.save.document import Document

EXAMPLES = {
    "ridge-road": ("The example party", "mid-adventure, with both sheets"),
    "drowned-bell": ("An example adventure", "run from its notes: a road, six rooms and a bell"),
    "salt-marsh": ("A Health-only example", "Abilities, HP, Stamina and rests"),
    "lantern-deep": ("A Vitality-only example", "Action Dice, Magic Dice and Wounds"),
}


def copy_example(example: str) -> Path:
    """Copies an example among the referee's campaigns, under a name that is free."""
    path = free_place(example, beside=".md")
    begin_example(example, path)
    return path


def begin_example(example: str, path: Path) -> Path | None:
    """Copies an example, and any notes beside it. Tells where any history left under that name has gone."""
    original, notes = paths.shipped(f"saves/{example}.toml"), path.with_suffix(".md")
    its_notes = files.read(original.with_suffix(".md"))
    if its_notes and (notes == path or files.is_taken(notes)):
        raise Refusal(f"The example's notes would replace {notes}. Choose another name.")
    kept = save_files.begin(path, save_files.load(original))
    if its_notes:
        files.replace(notes, its_notes)
    return kept


def start(name: str, setup: Setup) -> Path:
    title = notation.title(name)
    path = free_place(file_stem(title))
    save_files.begin(path, Document.of(Campaign(title, setup=setup)))
    return path


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:50] or "campaign"


def free_place(stem: str, beside: str = "") -> Path:
    return files.unused(files.locate(paths.campaigns() / f"{stem}.toml"), beside)
