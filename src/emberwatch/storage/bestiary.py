"""The library of templates that all campaigns share. It is written like a save."""

from collections.abc import Iterable
from pathlib import Path

from emberwatch.rules import limits
from emberwatch.rules.character import Character
from emberwatch.rules.events import Shelving
from emberwatch.rules.refusal import Refusal
from emberwatch.rules.value import drop, put
from emberwatch.storage import files, places, saves
from emberwatch.storage.document import Document

SAMPLES = Path(__file__).with_name("sample_creatures.toml")


class Bestiary:
    """Holds changes back until `write`, so that a refused batch of commands leaves it alone."""

    def __init__(self) -> None:
        self._document: Document | None = None
        self._changes: list[Shelving] = []

    def templates(self) -> tuple[Character, ...]:
        templates = self._load().campaign.characters
        for change in self._changes:
            templates = put(templates, change.after) if change.after else drop(templates, change.name)
        return templates

    def change(self, shelvings: Iterable[Shelving]) -> None:
        self._changes += shelvings

    def forget_changes(self) -> None:
        self._changes = []

    def write(self) -> None:
        if not self._changes:
            return
        path = files.locate(places.bestiary())
        with files.Lock(path).held(files.PATIENCE):
            if len(templates := self.templates()) > limits.CHARACTERS:
                raise Refusal(f"The bestiary holds at most {limits.CHARACTERS} templates. Forget some first.")
            document = self._load()
            files.replace(path, document.edited(document.campaign.but(characters=templates)).data)
        self.forget_changes()

    def _load(self) -> Document:
        path = places.bestiary()
        self._document = saves.load(path if path.exists() else SAMPLES, unless=self._document)
        return self._document
