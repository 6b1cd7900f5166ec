"""The save that a call is about."""

from argparse import ArgumentParser
from pathlib import Path

from emberwatch.cli import streams
from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.storage import recent_saves
from emberwatch.storage.disk import files


def add_argument(parser: ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="the campaign's TOML file")


def add_optional_argument(parser: ArgumentParser) -> None:
    text = "the campaign's TOML file; otherwise the last one that you played, made or ran a command on"
    parser.add_argument("save", metavar="SAVE", nargs="?", help=text)


def named_or_last(save: str | None) -> Path:
    """Returns the save named, or else the last campaign. An older one never stands in for that."""
    if save is not None:
        return files.locate(save)
    if not (recent := recent_saves.read()):
        raise Refusal("There is no last campaign yet. Name a save, such as ridge.toml.")
    return files.locate(recent[0])


def opened(save: Path | str) -> Store:
    store = Store(save)
    streams.warn(store.take_notices())
    if store.trouble:
        store.close()
        raise store.trouble
    return store
