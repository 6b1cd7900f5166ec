"""Choosing between cards and rows, and how tall each is. The stylesheet does the placing."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Size

from emberwatch.ui.widgets.roster import crowds
from emberwatch.ui.widgets.roster.crowds import Crowd, CrowdLine
from emberwatch.ui.widgets.roster.sizes import MARKERS, Columns, Shape, columns

NARROWEST_CARD, WIDEST_CARD = 38, 72
CARD_FRAME = Size(4, 2)  # its border and padding
MOST_SPARE_ROWS = 2  # given to each row when there is room over
MOST_EXTRA_ROWS = 8  # given to a card for its facts and note


class Room(NamedTuple):
    width: int
    height: int
    shared: int = 0  # rows that the panes could use, so not to be spent on gaps
    is_squeezed: bool = False  # by a note, for which even the party may lose its Abilities
    rows_only: bool = False  # above a note, which needs the height that cards would take


class Brief(Enum):
    """Whose rows leave out the line of Abilities."""

    NOBODY = auto()
    FOES = auto()
    EVERYONE = auto()


class ShapedSection(NamedTuple):
    title: str  # none for the first, which needs no heading
    shapes: tuple[Shape | Crowd, ...]


class Heading(NamedTuple):
    title: str
    names: tuple[str, ...] = ()
    height: int = 1


class Cards(NamedTuple):
    """One row of the grid of cards."""

    names: tuple[str, ...]
    height: int
    width: int


class Row(NamedTuple):
    names: tuple[str]
    height: int
    columns: Columns
    one_line: bool  # has no line of Abilities
    gap: bool = False  # its last line stays empty


Line = Heading | Cards | Row | CrowdLine


@lru_cache(maxsize=2)
def arrange(
    sections: tuple[ShapedSection, ...], room: Room, cards: bool, scores: int = 0
) -> tuple[Line, ...]:
    """Returns cards if they are wanted and all fit; else rows, with as much of each foe as fits.

    `scores` is the width of the column of initiative numbers.
    """
    shapes = [shape for section in sections for shape in section.shapes if isinstance(shape, Shape)]
    if not sections:
        return ()
    if cards and not room.rows_only and len(shapes) <= room.width * room.height // NARROWEST_CARD:
        most = room.width // NARROWEST_CARD
        for across in range(min(most, ceil(room.width / WIDEST_CARD)), most + 1) if most else ():
            if height(lines := _cards(sections, room.width, across)) <= room.height:
                return _grown(lines, shapes, room)
    ways = [(Brief.NOBODY, True), (Brief.FOES, True), (Brief.FOES, False)]
    for brief, bars in [*ways, (Brief.EVERYONE, False)] if room.is_squeezed else ways:
        if height(lines := _rows(sections, shapes, room.width, scores, brief, bars)) <= room.height:
            break
    return _grown(lines, shapes, room)


def height(lines: Sequence[Line]) -> int:
    return sum(line.height for line in lines)


def _cards(sections: Sequence[ShapedSection], width: int, across: int) -> list[Line]:
    lines: list[Line] = []
    for title, shapes in sections:
        if title:
            lines.append(Heading(title))
        alone = [shape for shape in shapes if isinstance(shape, Shape) and not shape.fallen]
        for start in range(0, len(alone), across):
            abreast = alone[start : start + across]
            tallest = max(_card_height(shape, width // across) for shape in abreast)
            lines.append(Cards(tuple(shape.name for shape in abreast), tallest, width // across))
        fallen = [shape for shape in shapes if isinstance(shape, Shape) and shape.fallen]
        shared = columns(fallen, width, one_line_rows=True)  # a card each would leave holes in the grid
        lines += [Row((shape.name,), 1, shared, one_line=True) for shape in fallen]
        groups = [shape for shape in shapes if isinstance(shape, Crowd)]
        for crowd in groups:
            lines += crowds.lines_of(crowd, MARKERS + crowds.name_width(groups), width, bars=True)
    return lines


def _card_height(shape: Shape, width: int) -> int:
    """Returns a card's height, with one line for tags."""
    rows = CARD_FRAME.height + 1
    if shape.hp_figures:
        rows += 1
    if shape.abilities:  # and so Stamina
        rows += 1 + shape.ability_rows(width - CARD_FRAME.width)
    return rows + 1 if shape.dice else rows


def _rows(
    sections: Sequence[ShapedSection],
    shapes: list[Shape],
    width: int,
    scores: int,
    brief: Brief,
    bars: bool,
) -> list[Line]:
    def is_brief(shape: Shape) -> bool:
        return not shape.abilities or brief is Brief.EVERYONE or (brief is Brief.FOES and shape.foe)

    shared = columns(shapes, width - scores, any(map(is_brief, shapes)))
    shared = shared._replace(width=width, name=scores + shared.name)
    groups = [shape for section in sections for shape in section.shapes if isinstance(shape, Crowd)]
    indent = MARKERS + max(scores + crowds.name_width(groups), shared.name - crowds.CELL_MARKERS)
    lines: list[Line] = []
    for title, members in sections:
        if title:
            lines.append(Heading(title))
        for shape in members:
            if isinstance(shape, Crowd):
                lines += crowds.lines_of(shape, indent, width, bars)
                continue
            one_line = shape.fallen or is_brief(shape)
            rows = 1 if one_line else 1 + shape.ability_rows(shared.abilities - 1)
            lines.append(Row((shape.name,), rows, shared, one_line))
    return lines


def _grown(lines: list[Line], shapes: list[Shape], room: Room) -> tuple[Line, ...]:
    """Gives spare rows first to tags that would be cut, then to every row, or to cards with more to say."""
    spare = room.height - height(lines)
    named = {shape.name: shape for shape in shapes}
    growing = [at for at, line in enumerate(lines) if _can_grow(line, named)]
    if spare <= 0 or not growing:
        return tuple(lines)
    lacking = [_most_rows_lacking(lines[at], named) for at in growing]
    usable = [_most_rows_usable(lines[at], named) for at in growing]
    for share in range(max(usable), -1, -1):
        # A row's first spare line is the gap under it, which its tags cannot use.
        gap = 1 if share and not isinstance(lines[growing[0]], Cards) else 0
        wanted = [max(min(share, most), lack + gap) for lack, most in zip(lacking, usable, strict=True)]
        if sum(wanted) <= spare - room.shared:
            break
    for at, more in zip(growing, wanted, strict=True):
        line, given = lines[at], min(more, spare)
        spare -= given
        line = line._replace(height=line.height + given)
        lines[at] = line._replace(gap=bool(gap)) if isinstance(line, Row) else line
    return tuple(lines)


def _can_grow(line: Line, named: dict[str, Shape]) -> bool:
    return line.last if isinstance(line, CrowdLine) else any(not named[name].fallen for name in line.names)


def _most_rows_usable(line: Line, named: dict[str, Shape]) -> int:
    if not isinstance(line, Cards):
        return MOST_SPARE_ROWS
    inside = line.width - CARD_FRAME.width
    shapes = (named[name] for name in line.names)
    return min(
        MOST_EXTRA_ROWS, max(_rows_lacking(line, it) + len(it.details.extra_rows(inside)) for it in shapes)
    )


def _most_rows_lacking(line: Line, named: dict[str, Shape]) -> int:
    return max((_rows_lacking(line, named[name]) for name in line.names if name in named), default=0)


def _rows_lacking(line: Line, shape: Shape) -> int:
    if isinstance(line, Cards):
        return shape.tag_rows(line.width - CARD_FRAME.width) - 1
    if isinstance(line, Row):
        if line.one_line:
            return shape.tag_rows(line.columns.tags_beside) - line.height
        return max(0, shape.tag_rows(line.columns.tags_below) - (line.height - 1))
    return 0
