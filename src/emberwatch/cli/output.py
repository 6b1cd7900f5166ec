"""`--output FILE`: a report goes to a file in UTF-8, whatever the shell would have made of it."""

import os
import re
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from emberwatch.cli import streams
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import printable
from emberwatch.storage.disk import files
from emberwatch.storage.history import database
from emberwatch.storage.note_files import NoteFiles

# A save, the bestiary or the settings; a lock; a history, its journal, or either one set aside.
OWN_NAME = re.compile(r"\.(toml|lock|history(-\w+)?)(\.(old|damaged)[-\w]*)?$", re.IGNORECASE)
# Under any other name: a history's first bytes, or the start of a save's line. No report has either.
OWN_CONTENTS = re.compile(
    rb"\ASQLite format 3\0|^\W{0,3}(format|name|characters)\W{0,3}=|^\s*\[\[", re.MULTILINE
)


def add_argument(parser: ArgumentParser, required: bool = False) -> None:
    parser.add_argument(
        "--output", "-o", metavar="FILE", required=required, help="write it to this file, in UTF-8"
    )


def write(
    lines: Iterable[str], file: str | None, save: Path, campaign: Campaign, example: str = "recap.md"
) -> None:
    if file is None or file == "-":
        streams.say(lines)
        return
    path = files.locate(file)
    if files.is_taken(path) and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        raise Refusal(f"{path} is not a file. Name one, such as {example}.")
    if _is_part_of_a_campaign(path):
        raise Refusal(f"{path} could be a save or its history, so it is left alone. Try {example}.")
    if NoteFiles(save, campaign.setup.notes).holds(path) or _is_another_saves_notes(path, save):
        raise Refusal(f"{path} is read as a campaign's notes, so it is left alone. Choose another name.")
    files.replace(path, (f"{printable(line)}\n".encode(errors="replace") for line in lines))


def _is_another_saves_notes(path: Path, save: Path) -> bool:
    other = path.with_suffix(".toml")
    return other != save and files.is_taken(other) and NoteFiles(other, "").holds(path)


def _is_part_of_a_campaign(path: Path) -> bool:
    if OWN_NAME.search(path.name) or files.is_taken(database.path_for(path)):
        return True
    with files.trying_to("read", path):
        return files.exists(path) and bool(OWN_CONTENTS.search(path.read_bytes()))
