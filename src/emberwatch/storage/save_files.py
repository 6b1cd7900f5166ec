"""Saves as whole files: loading one, starting one and rebuilding one."""

import os
import shlex
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import quoted
from emberwatch.rules import validation
from emberwatch.rules.identity import identified
from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import FileTrouble
from emberwatch.storage.history import database
from emberwatch.storage.history.database import History
from emberwatch.storage.history.played import Played
from emberwatch.storage.history.timeline import Timeline
from emberwatch.storage.save.document import Document

# Gives a file's characters, each on the side that such a file means.
CharactersIn = Callable[[Document], Iterable[Character]]


class Unusable(FileTrouble):
    """The save is missing or does not make sense."""


def _roster(document: Document) -> Iterable[Character]:
    return document.campaign.characters


def load(path: Path, unless: Document | None = None, characters_in: CharactersIn = _roster) -> Document:
    """Reads a save and writes nothing. If the file is still `unless`, gives that back unparsed."""
    try:
        data = files.read(path)
        if data is None:
            raise Unusable(f"There is no save at {path}.")
        if unless and unless.data == data:
            return unless
        if isinstance(verdict := _parsed(data, characters_in), str):
            advice = " If that is a slip, mend that line first." if _has_history(path) else ""
            raise Unusable(f"{path}: {verdict}{advice}")
        return verdict
    except FileTrouble as trouble:
        raise Unusable(f"{trouble}{_way_out(path)}") from None


def create(path: Path, document: Document, like: Path | None = None) -> Path | None:
    """Writes a new save, never over another. Tells where any history left under that name has gone."""
    if files.is_taken(path):
        raise Refusal(f"{path} already exists, and is left as it is. Choose another name.")
    with files.Lock(path).held(files.PATIENCE):
        if files.is_taken(path):
            raise Refusal(f"{path} has just been made by someone else. Choose another name.")
        kept = History(path).file.set_aside("old") if files.is_taken(database.path_for(path)) else None
        files.replace(path, document.data, like=like)
    return kept


def begin(path: Path, document: Document) -> Path | None:
    """Creates a save and its history, so that even an unplayed save can be recovered."""
    kept = create(path, document)
    # The save is made by now. If its history cannot be, opening it will try again.
    with suppress(FileTrouble), files.Lock(path).held(files.PATIENCE), closing(History(path)) as past:
        if not past.file.exists:
            past.file.start(like=path)
        past.file.open()
        if not past.load(document.data).cursor.head:
            timeline = Timeline(past, identified(document.campaign, None, step=1))
            timeline.add("", Played(timeline.campaign, (Event((why.Begun(),)),)), is_play=False)
            past.record(timeline.addition(document.data, {}))
    return kept


def recover(path: Path) -> Path | None:
    """Rebuilds a damaged or deleted save from its history. Tells where the damaged file is kept."""
    if not _has_history(path):
        raise Refusal(f"There is no history beside {path} to rebuild it from.")
    with files.Lock(path).held(files.PATIENCE), closing(History(path)) as past:
        with suppress(Unusable):
            load(path)
            raise Refusal(f"{path} opens as it is, so there is nothing to recover. Use undo to go back.")
        past.file.open()
        if not past.load(None).cursor.head:
            raise Refusal(f"The history beside {path} is empty.")
        return restore(path, last_good(past))


def last_good(past: History) -> Document:
    """Returns the latest campaign in a history, laid out as its save last was."""
    campaign, backup = past.campaign(past.state.cursor.head), past.backup()
    with suppress(Refusal):
        return Document.parse(backup or b"").edited(campaign, past.recall)
    return Document.of(campaign)


def restore(path: Path, document: Document) -> Path | None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Move it away first.")
    with files.trying_to("read", path):
        is_there = files.exists(path)
    kept = files.set_aside(path) if is_there else None
    files.replace(path, document.data, like=kept or database.path_for(path))
    return kept


def no_history(path: Path) -> str:
    """Returns the notice for a save with no history, which may have been written by hand or copied alone."""
    name = database.path_for(path).name
    return f"There was no history beside {path}. If you moved or renamed the save, bring its own as {name}."


def _has_history(path: Path) -> bool:
    return os.path.lexists(database.path_for(path))  # it only chooses a sentence, so it must not raise


@lru_cache(maxsize=1)
def _parsed(data: bytes, characters_in: CharactersIn = _roster) -> Document | str:
    """Returns the document, or why it is refused.

    It is cached, as a screen polls a broken file again and again.
    """
    try:
        document = Document.parse(data)
        for character in characters_in(document):
            with concerning(f"character {quoted(character.name)}"):
                validation.check_party_dice(character)
    except Refusal as refusal:
        return str(refusal)
    return document


def _way_out(path: Path) -> str:
    argument = shlex.quote(str(path)) if os.name == "posix" else f'"{path}"'
    if _has_history(path):
        return f" To rebuild the last good save from its history: emberwatch recover {argument}"
    return "" if os.path.lexists(path) else f" To start one: emberwatch new {argument}"
