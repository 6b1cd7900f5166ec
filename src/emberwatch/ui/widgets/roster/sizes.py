"""How much room each character needs, and the columns that rows share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from emberwatch.model import limits
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import DICE
from emberwatch.reports.sheets import Tag
from emberwatch.ui.base.text import GAP, flowed, text
from emberwatch.ui.drawing import paint
from emberwatch.ui.widgets.roster.tags import Details

MARKERS = len("▌●► ")  # selected, marked and up
SPACE = len(GAP)
SHORTEST_NAME = 12
LEAST_TAGS = len("UNCONSCIOUS ")
SHORTEST_BARS, LONGEST_BARS = 10, 48  # of HP and Stamina together


class Shape(NamedTuple):
    """All that the arrangement needs to know of a character."""

    name: str
    foe: bool
    fallen: bool
    abilities: tuple[str, ...]  # as they read
    ability_width: int  # at the most
    hp_figures: int  # their width; 0 with no HP
    dice: int
    details: Details

    def ability_rows(self, width: int) -> int:
        return _rows_of_words(self.abilities, width)

    def tag_rows(self, width: int) -> int:
        return _rows_of_tags(self.details.brief, width)


@lru_cache(maxsize=256)
def _rows_of_words(words: tuple[str, ...], width: int) -> int:
    return len(flowed(map(text, words), width, " "))


@lru_cache(maxsize=256)
def _rows_of_tags(tags: tuple[Tag, ...], width: int) -> int:
    return max(1, len(flowed(map(paint.tag, tags), width)))


@lru_cache(maxsize=2 * limits.CHARACTERS)
def shape_of(character: Character, before: Character | None, vitals: tuple[str, ...]) -> Shape:
    return Shape(
        character.name,
        character.is_foe,
        character.is_out,
        tuple(it.plain for it in paint.abilities(character)),
        max(map(paint.ability_width, character.abilities), default=0),
        paint.figures(character.health.max_hp) if character.health else 0,
        character.vitality.max_vit if character.vitality else 0,
        Details.of(character, before, vitals),
    )


class Columns(NamedTuple):
    """Widths, each with the gap that follows it. A gauge that nobody has gets none."""

    width: int
    name: int
    hp: int
    stamina: int
    tray: int
    spaced_dice: bool
    abilities: int

    @property
    def tags_beside(self) -> int:
        """Returns the width left for tags on a row of one line."""
        return max(1, self.width - MARKERS - self.name - self.hp - self.stamina - self.tray)

    @property
    def tags_below(self) -> int:
        return max(1, self.width - MARKERS - self.name - self.abilities)


def columns(shapes: Sequence[Shape], width: int, one_line_rows: bool) -> Columns:
    """Shares out the width: first to short bars, then to whole names, spaced dice and long bars."""
    longest = max((cell_len(shape.name) for shape in shapes), default=0)
    dice = max((shape.dice for shape in shapes), default=0)
    hp_figures = max((shape.hp_figures for shape in shapes), default=0)
    name = min(longest, SHORTEST_NAME) + SPACE
    hp = len("HP") + hp_figures + SPACE if hp_figures else 0
    stamina = len("STA") + paint.figures(max(DICE)) + SPACE if any(it.abilities for it in shapes) else 0
    tray = paint.tray_width(dice, spaced=False) + SPACE if dice else 0
    spare = width - MARKERS - name - hp - stamina - tray - (LEAST_TAGS if one_line_rows else 0)

    bars = SHORTEST_BARS if hp and spare >= SHORTEST_BARS else 0
    more_name = max(0, min(min(longest, width // 3) + SPACE - name, spare - bars))
    spare -= bars + more_name
    spacing = dice - 1 if 0 < dice - 1 <= spare else 0
    if bars:
        left = spare - spacing
        bars = min(LONGEST_BARS, bars + (left // 3 if one_line_rows else left))
    name += more_name

    room = width - MARKERS - name - LEAST_TAGS
    abilities = max((_abilities_width(it, room) for it in shapes if it.abilities), default=0)
    hp_bar = bars * 3 // 5 if stamina else bars
    return Columns(
        width, name, hp + hp_bar, stamina + bars - hp_bar, tray + spacing, bool(spacing), abilities
    )


def _abilities_width(shape: Shape, room: int) -> int:
    """Returns the width of their columns, unless only closing them up would keep them on one line."""
    across = max(1, room // shape.ability_width)
    if across < len(shape.abilities) and cell_len(" ".join(shape.abilities)) < room:
        return room
    return min(len(shape.abilities), across) * shape.ability_width
