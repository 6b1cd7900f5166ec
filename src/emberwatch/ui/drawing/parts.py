"""The parts of a sheet that a click uses: dice, effects, conditions and counters."""

from enum import Enum, auto
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.style import Style

from emberwatch.model.character import Character
from emberwatch.reports import sheets
from emberwatch.reports.sheets import Tag, TagKind

LEFT_BUTTON = 1


class Use(Enum):
    SPEND = auto()
    SPEND_MAGIC = auto()
    RELEASE = auto()
    CLEAR = auto()
    COUNT_DOWN = auto()


class Part(NamedTuple):
    use: Use
    name: str = ""  # of the effect, condition or counter


def usable(content: Content, use: Use, name: str = "") -> Content:
    return content.stylize(Style.from_meta({"use": use.name, "name": name}))


def under(click: events.Click) -> Part | None:
    """Returns the part that a plain click has hit."""
    meta = click.style.meta
    is_plain = click.button == LEFT_BUTTON and not (click.ctrl or click.shift)
    return Part(Use[meta["use"]], meta["name"]) if is_plain and "use" in meta else None


def tags_in_place(character: Character, before: Character | None, brief: bool) -> tuple[Tag, ...]:
    """Returns their tags, each where it stood before a click. One that has gone is struck through."""
    if before is None:
        return tuple(sheets.tags(character, brief))
    now = {(it.kind, it.name or it.text): it for it in sheets.tags(character, brief)}
    kept = []
    for old in sheets.tags(before, brief):
        if new := now.pop((old.kind, old.name or old.text), None):
            kept.append(new._replace(text=new.text + " " * (cell_len(old.text) - cell_len(new.text))))
        elif old.name:
            kept.append(Tag(old.text, TagKind.GONE))
    return (*kept, *now.values())
