"""The library of templates that all campaigns share. It is written like a save."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from emberwatch.model import limits
from emberwatch.model.character import Character, Side
from emberwatch.model.entry import TemplateChange
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.storage import save_files, toml_text
from emberwatch.storage.disk import files, paths
from emberwatch.storage.migrations.saves import is_release_1_template
from emberwatch.storage.save.document import Document
from emberwatch.storage.save.schema.codecs import lower_keys

SAMPLES = Path(__file__).with_name("sample_creatures.toml")


def is_a_sample(template: Character) -> bool:
    """Returns whether a template still has a sample's name and note."""
    return any((template.name, template.note) == (it.name, it.note) for it in samples())


@cache
def samples() -> tuple[Character, ...]:
    """Returns the templates that come with the program."""
    return tuple(each.but(id="") for each in save_files.load(SAMPLES).campaign.characters)


@lru_cache(maxsize=1)
def _sides_left_out(text: str) -> dict[int, Side]:
    """Returns the side of each template that names none, by its place. It is a foe, unlike in a save."""
    top = lower_keys(toml_text.parse(text))
    return {
        at: Side.PARTY if is_release_1_template(top, table) else Side.FOE
        for at, table in enumerate(top.get("character", []))
        if "side" not in lower_keys(table)
    }


def _templates_in(document: Document) -> tuple[Character, ...]:
    sides = _sides_left_out(document.text)
    written = enumerate(document.campaign.characters)
    return tuple(each.but(id="", side=sides.get(at, each.side)) for at, each in written)


class Bestiary:
    """The templates, with changes held back until `write`, so that a refused batch leaves the file alone."""

    def __init__(self) -> None:
        self._document: Document | None = None
        self._changes: list[TemplateChange] = []
        self._written: tuple[Document, Document] | None = None  # before and after the last `write`

    def templates(self) -> tuple[Character, ...]:
        """Returns the user's own templates, and then the samples."""
        return tuple(sorted(self._as_filed(), key=is_a_sample))

    def _as_filed(self) -> tuple[Character, ...]:
        templates = {fold(each.name): each for each in _templates_in(self._load())}
        for change in self._changes:
            if change.after:
                templates[fold(change.name)] = change.after.but(id="")
            else:
                templates.pop(fold(change.name), None)
        return tuple(templates.values())

    def change(self, template_changes: Iterable[TemplateChange]) -> None:
        self._changes += template_changes

    def forget_changes(self) -> None:
        self._changes = []

    def write(self) -> None:
        self._written = None
        if not self._changes:
            return
        path = files.locate(paths.bestiary())
        with files.Lock(path).held(files.PATIENCE):
            if len(templates := self._as_filed()) > limits.CHARACTERS:
                raise Refusal(f"The bestiary holds at most {limits.CHARACTERS} templates. Forget some first.")
            before = self._load()
            as_meant = before.with_ids(before.campaign.but(characters=_templates_in(before)))
            after = as_meant.edited(before.campaign.but(characters=templates)).stating_sides()
            files.replace(path, after.data)
        self._written = before, after
        self.forget_changes()

    def take_back(self) -> None:
        """Reverses the last `write`, unless someone has written since."""
        if self._written:
            before, after = self._written
            path = files.locate(paths.bestiary())
            with files.Lock(path).held(files.PATIENCE):
                if files.read(path) == after.data:
                    files.replace(path, before.data)

    def _load(self) -> Document:
        path = paths.bestiary()
        self._document = save_files.load(
            path if files.is_taken(path) else SAMPLES, self._document, _templates_in
        )
        return self._document
