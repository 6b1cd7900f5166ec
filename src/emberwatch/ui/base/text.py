"""Building styled text. It is always `Content`, never markup, so users' text stays text."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from emberwatch.model.text import printable
from emberwatch.ui.base.theme import Tone

Part = str | Content | tuple[str, Tone]
NOTHING = Content()
GAP = "  "
DOT = Content.styled(" · ", Tone.DIM)


class Hint(NamedTuple):
    """A key and what it does, as the footer shows it."""

    key: str
    label: str
    shown: str = ""  # in place of the key's name
    is_dim: bool = False  # while its key does not apply


CANCEL = Hint("escape", "cancel")
LIST_HINTS = Hint("down", "move", "↑↓"), Hint("enter", "choose"), CANCEL


def text(*parts: Part) -> Content:
    return Content.assemble(*parts)


def message(words: str, tone: Tone = Tone.PLAIN) -> Content:
    """Styles words that may hold unprintable characters, such as a path or what was typed."""
    return text((printable(words), tone))


def joined(parts: Iterable[Content], between: Content | str = DOT) -> Content:
    return text(between).join([part for part in parts if part])


def lines(parts: Iterable[Content]) -> Content:
    return Content("\n").join(parts)


def fitted(content: Content, width: int) -> Content:
    """Pads it to this width, or cuts it with an ellipsis."""
    return content.truncate(max(0, width), ellipsis=True, pad=True)


def spread(left: Content, right: Content, width: int) -> Content:
    """Puts one at each end of a line, cutting the left if they do not fit."""
    return fitted(left, width - right.cell_length) + right


def hanging(lead: Content | str, body: Content, width: int) -> Content:
    """Wraps the body so that it lines up after the lead."""
    indent = text(lead).cell_length
    if indent + body.cell_length <= width and "\n" not in body.plain:
        return lead + body
    return lead + Content("\n" + " " * indent).join(body.wrap(max(1, width - indent)))


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))


def hint(it: Hint) -> Content:
    """Draws a hint. A click on it presses its key."""
    key = it.shown or {"escape": "esc"}.get(it.key, it.key)
    key_tone, tone = (Tone.FAINT, Tone.FAINT) if it.is_dim else (Tone.KEY, Tone.DIM)
    return clickable(text((key, key_tone), (f" {it.label}", tone)), f"app.press({it.key!r})")


def hints(some: Iterable[Hint], width: int) -> Content:
    return lines(flowed(map(hint, some), width))


def flowed(parts: Iterable[Content], width: int, gap: str = GAP) -> list[Content]:
    """Flows the parts onto lines. A part is split only if it is longer than a line."""
    rows: list[Content] = []
    for part in parts:
        if rows and rows[-1].cell_length + len(gap) + part.cell_length <= width:
            rows[-1] = text(rows[-1], gap, part)
        else:
            rows += part.wrap(max(1, width)) if part.cell_length > width else [part]
    return rows
