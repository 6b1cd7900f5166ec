"""Finding the blocks of a note that could be random tables, each as a grid of cells."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from emberwatch.model.note import Note
from emberwatch.notation.notes import markdown, table_dice

if TYPE_CHECKING:
    from markdown_it.token import Token

# A line such as `3-4. Wolves` or `**5:** Bandits`.
NUMBERED = re.compile(
    r"[*_]{0,2}(\d{1,4}(?: ?[-–—] ?\d{1,4}|\+)?)(?:[.):][*_]{0,2}|[*_]{1,2}[.):]?| [-–—])\s+(.*)"
)


class Cell(NamedTuple):
    source: str
    line: int

    @property
    def text(self) -> str:
        return markdown.prose(self.source).text.strip()


class Grid(NamedTuple):
    rows: list[list[Cell]]
    lead: str  # the paragraph just above it
    is_list: bool = False


def grids(note: Note) -> list[Grid]:
    """Returns each table, numbered list, and run of lines that start with numbers."""
    found, lead = [], ""
    for block in _blocks(markdown.tokens(note.text)):
        is_list = block[0].type != "table_open"
        rows = (_list_rows if is_list else _table_rows)(block, note.text_line)
        if block[0].type == "paragraph_open":
            opening = markdown.prose(block[1].content.partition("\n")[0] if rows else block[1].content).text
            lead = lead if rows and NUMBERED.match(block[1].content) else opening
        if rows:
            found.append(Grid(rows, lead, is_list))
        if rows or block[0].type != "paragraph_open":
            lead = ""
    return found


def count_blocks(note: Note) -> int:
    return len(list(_blocks(markdown.tokens(note.text))))


def _blocks(tokens: "Sequence[Token]") -> "Iterator[Sequence[Token]]":
    """Yields the tokens of each outermost block, looking inside quotes and callouts."""
    start = depth = 0
    tokens = [it for it in tokens if not it.type.startswith("blockquote")]
    for end, token in enumerate(tokens, start=1):
        depth += token.nesting
        if depth == 0:
            yield tokens[start:end]
            start = end


def _table_rows(block: "Sequence[Token]", first_line: int) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for token in block:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline" and token.map:
            rows[-1].append(Cell(token.content, first_line + token.map[0]))
    return [row for row in rows if any(cell.text for cell in row)]


def _list_rows(block: "Sequence[Token]", first_line: int) -> list[list[Cell]]:
    """Returns a number and its text for each item. A line with no number belongs to the item above."""
    items = [it for it in block if it.type == "list_item_open" and it.level == block[0].level + 1]
    numbers = [it.info for it in items]
    if numbers and numbers[0] and len(set(numbers)) == 1:  # Markdown counts on from the first
        numbers = [str(int(numbers[0]) + at) for at in range(len(numbers))]
    written = {item.map[0]: number for item, number in zip(items, numbers, strict=True) if item.map}
    rows: list[list[Cell]] = []
    for at, text in _lines(block):
        own, line = NUMBERED.fullmatch(text), first_line + at
        if written.get(at):
            rows.append([Cell(written[at], line), Cell(text, line)])
        elif own and table_dice.ranges(own[1]):
            rows.append([Cell(own[1], line), Cell(own[2], line)])
        elif at in written:
            return []  # a bullet with no number
        elif rows:
            rows[-1][1] = Cell(f"{rows[-1][1].source} {text}", rows[-1][1].line)
    return rows if len(rows) > 1 or (rows and any(numbers)) else []


def _lines(block: "Sequence[Token]") -> Iterator[tuple[int, str]]:
    for token in block:
        if token.type == "inline" and token.map:
            yield from enumerate(map(str.strip, token.content.split("\n")), start=token.map[0])
