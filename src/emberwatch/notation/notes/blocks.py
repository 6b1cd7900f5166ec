"""Laying a note out as a list of paragraphs, each of which can be drawn, marked or told."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from emberwatch.model.note import Note
from emberwatch.model.text import printable
from emberwatch.notation.notes import markdown
from emberwatch.notation.notes.markdown import Prose

if TYPE_CHECKING:
    from markdown_it.token import Token

SHOWN_WHOLE = 4000  # letters. A longer note only lists its subheadings.
MOST_SHOWN = 50_000  # letters under one heading
CUT_SHORT = "The rest is too long to show here. It is in {}."
CALLOUT = re.compile(r"\[!([\w-]+)[^\]\n]*\][+-]? *(.*)\n?")  # as in Obsidian's `> [!note] Title`
BETWEEN_CELLS = " · "


class Kind(Enum):
    TEXT = auto()
    QUOTE = auto()
    HEADING = auto()  # of one of the note's parts


class Block(NamedTuple):
    prose: Prose
    note: Note  # in which it stands
    kind: Kind = Kind.TEXT
    lead: str = ""  # its indent, and its bullet or number
    is_tight: bool = False  # no blank line comes before it


def of(note: Note) -> list[Block]:
    blocks = list(_own(note))
    is_whole = sum(len(it.text) for it in note.walk()) <= SHOWN_WHOLE
    for at, part in enumerate(list(note.walk())[1:] if is_whole else note.parts):
        blocks.append(Block(Prose(part.heading), part, Kind.HEADING, is_tight=at > 0 and not is_whole))
        if is_whole:
            blocks += (it._replace(is_tight=it.is_tight or not n) for n, it in enumerate(_own(part)))
    return blocks


def _own(note: Note) -> Iterator[Block]:
    indents: list[int] = []  # of each open list item
    bullet, quotes, is_tight = "", 0, False
    for token, prose in _with_prose(note.text[:MOST_SHOWN]):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
            indents.append(len(bullet))
        elif token.type == "list_item_close":
            bullet = ""
            indents.pop()
        elif token.tag == "blockquote":
            quotes += token.nesting
        elif prose.text.strip():
            yield Block(
                prose, note, Kind.QUOTE if quotes else Kind.TEXT, bullet.rjust(sum(indents)), is_tight
            )
            bullet, is_tight = "", bool(indents) or token.type == "tr_close" or _is_a_title(prose)
        if token.level == 0 and token.nesting < 0:
            is_tight = False
    if len(note.text) > MOST_SHOWN:
        yield Block(Prose(CUT_SHORT.format(printable(note.file))), note)


def _with_prose(source: str) -> "Iterator[tuple[Token, Prose]]":
    """Yields each token with the text that it completes, if any. A table's row is one text."""
    cells: list[Prose] | None = None
    for token in markdown.tokens(source):
        prose = Prose("")
        if token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            prose, cells = _joined(cells or []), None
        elif token.type == "inline" and cells is not None:
            cells.append(markdown.prose_of(token))
        elif token.type == "inline" and (callout := CALLOUT.match(token.content)):
            yield token, _title(callout[1], markdown.prose(callout[2]))
            prose = markdown.prose(token.content[callout.end() :])
        elif token.type == "inline":
            prose = markdown.prose_of(token)
        elif token.type == "html_block":
            prose = markdown.prose(token.content.strip())
        elif token.type in ("fence", "code_block"):
            prose = markdown.verbatim("\n".join(map(printable, token.content.rstrip().split("\n"))))
        yield token, prose


def _title(kind: str, title: Prose) -> Prose:
    """Returns a callout's first line, as in `secret: GM only`."""
    label = f"{kind}:" if title.text else kind
    return _joined([Prose(label, (markdown.Mark(0, len(label), "label"),)), title], " ")


def _is_a_title(prose: Prose) -> bool:
    return any(it.kind == "label" for it in prose.marks)


def _joined(cells: list[Prose], between: str = BETWEEN_CELLS) -> Prose:
    text, marks = "", list[markdown.Mark]()
    for cell in (it for it in cells if it.text):
        text += between if text else ""
        marks += (it._replace(start=it.start + len(text), end=it.end + len(text)) for it in cell.marks)
        text += cell.text
    return Prose(text, tuple(marks))
