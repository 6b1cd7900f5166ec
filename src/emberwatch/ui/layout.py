"""Where everything goes. It depends on the terminal and on who is listed, never on a value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from emberwatch.model.character import Character
from emberwatch.ui.paint import FIGURES, ability_width, tray_width

STATUS_ROWS = 3
SIDEBAR_FROM = 110  # columns
LEAST_NOTES = 2  # rows under the roster, where there is no sidebar
CARD_WIDTHS = range(38, 61)
GUTTER = 4  # of a row: the selection, the mark and the turn
ALARM = len("UNCONSCIOUS")
RESTS = len("Short 18:00 Long in 10h")
BRIEF_RESTS = len("S 18:00 L 10h")


class Shape(NamedTuple):
    """All that layout needs to know of a character."""

    name: int  # cells
    abilities: int  # how many; 0 without a Health sheet
    cell: int  # the width of one Ability
    dice: int  # 0 without a Vitality sheet
    foe: bool

    @classmethod
    def of(cls, character: Character) -> "Shape":
        cell = max(map(ability_width, character.abilities), default=0)
        dice = character.vitality.max_vit if character.vitality else 0
        return cls(cell_len(character.name), len(character.abilities), cell, dice, character.is_foe)


@dataclass(frozen=True)
class Seat:
    """One character's place. Its parts are relative to the screen, and absent where they do not show."""

    region: Region
    framed: bool
    parts: dict[str, Region] = field(default_factory=dict)
    packed: bool = False  # its dice have no spaces between them, like everyone else's


@dataclass(frozen=True)
class Plan:
    top_bar: Region
    roster: Region
    notes: Region
    status: Region
    seats: dict[int, Seat]  # by place in the roster; only those on screen

    @property
    def has_sidebar(self) -> bool:
        return self.notes.x > 0


def plan(shapes: Sequence[Shape], width: int, height: int, first: int = 0) -> Plan:
    """Cards if they all fit; else rows; else rows with foes on one line, scrolled to start at `first`."""
    body = max(1, height - 1 - STATUS_ROWS)
    side = min(64, width * 3 // 10) if width >= SIDEBAR_FROM else 0
    room = Region(0, 1, width - side, body if side else max(1, body - LEAST_NOTES))
    seats = _cards(shapes, room) or _rows(shapes, room, first)
    if side:
        roster, notes = room, Region(room.right, 1, side, body)
    else:
        scrolls = len(seats) < len(shapes) or not shapes
        used = room.height if scrolls else max(seat.region.bottom for seat in seats.values()) - 1
        roster, notes = Region(0, 1, width, used), Region(0, 1 + used, width, body - used)
    return Plan(Region(0, 0, width, 1), roster, notes, Region(0, 1 + body, width, STATUS_ROWS), seats)


def _cards(shapes: Sequence[Shape], room: Region) -> dict[int, Seat]:
    """As few columns as will do, so that the cards are as wide as they can be."""
    most = room.width // CARD_WIDTHS[0]
    fewest = max(1, min(most, ceil(room.width / CARD_WIDTHS[-1])))
    for columns in range(fewest, most + 1) if len(shapes) * 3 <= most * room.height else ():
        width, y, seats = min(room.width // columns, CARD_WIDTHS[-1]), room.y, {}
        for start in range(0, len(shapes), columns):
            band = shapes[start : start + columns]
            height = 2 + max(sum(_card_rows(shape, width).values()) for shape in band)
            for column, shape in enumerate(band):
                seats[start + column] = _card(shape, Region(column * width, y, width, height))
            y += height
        if y <= room.bottom:
            return seats
    return {}


def _card_rows(shape: Shape, width: int) -> dict[str, int]:
    health = bool(shape.abilities)
    abilities = ceil(shape.abilities / max(1, (width - 3) // shape.cell)) if health else 0
    rows = {"hp": health, "stamina": health, "abilities": abilities, "tray": bool(shape.dice)}
    return {part: int(count) for part, count in (rows | {"rests": health and not shape.foe}).items() if count}


def _card(shape: Shape, region: Region) -> Seat:
    rows = _card_rows(shape, region.width)
    tops = accumulate(rows.values(), initial=region.y + 1)
    parts = {
        part: Region(region.x + 2, y, region.width - 4, rows[part])
        for part, y in zip(rows, tops, strict=False)
    }
    return Seat(region, True, parts)


def _rows(shapes: Sequence[Shape], room: Region, first: int) -> dict[int, Seat]:
    heights = [2 if shape.abilities else 1 for shape in shapes]
    if sum(heights) > room.height:
        heights = [1 if shape.foe else height for shape, height in zip(shapes, heights, strict=True)]
    rows, bottom = _columns(shapes, room.width - 1), room.bottom
    if sum(heights) > room.height:
        bottom -= 1  # for the line that says how many more there are
        last_page = sum(1 for used in accumulate(reversed(heights)) if used < room.height)
        first = min(first, len(shapes) - max(1, last_page))
    else:
        first = 0
    airy = 2 in heights and sum(heights) + len(shapes) + LEAST_NOTES <= room.height  # room for gaps
    seats: dict[int, Seat] = {}
    y, most_dice = room.y + airy, max((shape.dice for shape in shapes), default=0)
    for place in range(first, len(shapes)):
        if y + heights[place] > bottom and seats:
            break
        seats[place] = _row(shapes[place], rows, Region(0, y, room.width, heights[place]), most_dice)
        y += heights[place] + airy
    return seats


def _columns(shapes: Sequence[Shape], width: int) -> dict[str, range]:
    """The columns that all rows share. Spare width goes to spacing the dice, and then to the bars."""
    abilities = max((shape.abilities * shape.cell for shape in shapes), default=0)
    dice = max((shape.dice for shape in shapes), default=0)
    name = min(max((shape.name for shape in shapes), default=0), width // 7 if abilities else width // 4)
    widths = {"name": name}
    widths |= {"hp": len("HP") + FIGURES, "stamina": len("STA") + FIGURES} if abilities else {}
    widths |= {"tray": tray_width(dice + 1, spaced=False)} if dice else {}

    def spare() -> int:
        return width - GUTTER - sum(widths.values()) - 2 * len(widths) - ALARM

    if dice and spare() + len(widths) >= dice:  # even if the columns must then close up
        widths["tray"] = tray_width(dice + 3 * (spare() > 50))
    gap = 2 if spare() >= 0 else 1
    if abilities and (bars := min(spare(), 40, 14 + spare() // 3)) >= 9:
        widths |= {"hp": widths["hp"] + bars * 3 // 5, "stamina": widths["stamina"] + bars * 2 // 5}
    columns, x = {}, GUTTER
    for part, size in widths.items():
        columns[part], x = range(x, x + size), x + size + gap
    under = columns["name"].stop + gap
    if under + abilities + RESTS > width:
        under = GUTTER + 1
    # The rests give way to many Abilities, down to their brief form if the Abilities can pack that tight.
    room = width - under - BRIEF_RESTS
    columns["abilities"] = range(under, min(width, under + max(min(abilities, room), abilities * 3 // 4)))
    return columns | {"alarms": range(min(x, width), width), "rests": range(columns["abilities"].stop, width)}


def _row(shape: Shape, columns: dict[str, range], region: Region, most_dice: int) -> Seat:
    lines = {"name": 0, "alarms": 0}
    lines |= {"hp": 0, "stamina": 0} if shape.abilities else {}
    lines |= {"tray": 0} if shape.dice else {}
    lines |= {"abilities": 1, "rests": 1} if region.height > 1 else {}
    parts = {
        part: Region(columns[part].start, region.y + y, len(columns[part]), 1) for part, y in lines.items()
    }
    return Seat(region, False, parts, len(columns.get("tray", ())) < tray_width(most_dice))
