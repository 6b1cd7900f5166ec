"""One character on the roster: a card, or a row."""

from enum import Enum
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message

from emberwatch.model.character import Character
from emberwatch.ui.base.text import NOTHING, fitted, joined, lines, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint
from emberwatch.ui.widgets.cached import Box, CachedWidget
from emberwatch.ui.widgets.gauges import AbilityDice, DiceTray, HpBar, StaminaBar
from emberwatch.ui.widgets.roster.arrangement import CARD_FRAME, Cards, Row
from emberwatch.ui.widgets.roster.sizes import MARKERS, SPACE, shape_of
from emberwatch.ui.widgets.roster.tags import Details, Tags
from emberwatch.ui.widgets.text_view import TextView

RIGHT_BUTTON = 3


class Turn(Enum):
    UP = "►"
    NEXT = "▹"
    WAITING = " "


class Standing(NamedTuple):
    """What an entry shows, apart from its gauges."""

    character: Character
    label: str  # the name, shortened if it must be
    selected: bool
    marked: bool
    turn: Turn
    rests: Content
    score: str = ""  # their initiative, as wide as its column


class Entry(CachedWidget):
    class Clicked(Message):
        def __init__(self, name: str, event: events.Click) -> None:
            super().__init__()
            self.name = name
            self.wants_menu = event.button == RIGHT_BUTTON
            self.wants_mark = event.ctrl or event.shift
            self.wants_details = event.chain == 2

    def __init__(self) -> None:
        super().__init__()
        self._who = ""
        self._hp, self._stamina = HpBar(), StaminaBar()
        self._abilities, self._tray = AbilityDice(), DiceTray()
        self._tags = Tags()

    def on_click(self, event: events.Click) -> None:
        self.screen.clear_selection()  # a double click means the details, not its text
        self.post_message(self.Clicked(self._who, event))

    def _set_gauges(self, standing: Standing) -> None:
        self._who = standing.character.name
        for gauge in self._hp, self._stamina, self._abilities, self._tray:
            gauge.character = standing.character


class Card(Entry):
    _shown: tuple[Standing, Cards] | None = None

    def compose(self) -> ComposeResult:
        self._hp.label = "HP "  # as wide as Stamina's
        yield from (self._hp, self._stamina, self._abilities, self._tray, self._tags)

    def show(self, standing: Standing, band: Cards) -> None:
        if self._shown == (standing, band):
            return
        self._shown = standing, band
        self._set_gauges(standing)
        character, shape = standing.character, shape_of(standing.character)
        self.styles.width = band.width
        self.set_class(standing.selected, "-selected")
        self.set_class(shape.fallen, "-fallen")
        self._hp.display = bool(shape.hp_figures) and not shape.fallen
        self._stamina.display = self._abilities.display = bool(shape.abilities) and not shape.fallen
        self._abilities.styles.height = shape.ability_rows(band.width - CARD_FRAME.width)
        self._tray.display = bool(shape.dice) and not shape.fallen
        self._tags.details = Details.of(character)
        mark = text(("●", Tone.KEY)) if standing.marked else NOTHING
        self.border_title = joined([mark, paint.name(character, standing.label)], " ")
        self.border_subtitle = standing.rests.rstrip()


class OneLineRow(Entry):
    _shown: tuple[Standing, Row] | None = None
    _sized: tuple[Row, bool] | None = None

    def __init__(self) -> None:
        super().__init__()
        self._label = TextView(classes="name")

    def compose(self) -> ComposeResult:
        yield from (self._label, self._hp, self._stamina, self._tray, self._tags)

    def show(self, standing: Standing, row: Row) -> None:
        if self._sized != (row, standing.character.is_out):
            self._sized = row, standing.character.is_out
            self._size_columns(*self._sized)
        if self._shown != (standing, row):
            self._shown = standing, row
            self._set_gauges(standing)
            self._label.show(_label(standing, row))
            self._tags.details = Details.of(standing.character, standing.rests)

    def _size_columns(self, row: Row, fallen: bool) -> None:
        columns = row.columns
        self.styles.height = row.height - 1 if row.gap else row.height
        self.styles.margin = (0, 0, 1 if row.gap else 0, 0)
        self._label.styles.width = MARKERS + columns.name
        self._abilities.styles.width = columns.abilities
        self._tray.spaced = columns.spaced_dice
        for gauge, width in (
            (self._hp, columns.hp),
            (self._stamina, columns.stamina),
            (self._tray, columns.tray),
        ):
            gauge.styles.width = width
            gauge.display = width > 0 and not fallen


class FullRow(OneLineRow):
    """With the Abilities and tags on a line of their own."""

    def compose(self) -> ComposeResult:
        yield self._label
        yield Box(self._hp, self._stamina, self._tray, classes="gauges")
        yield Box(self._abilities, self._tags, classes="details")


def turn_marker(turn: Turn) -> Content:
    return text((turn.value, Tone.KEY if turn is Turn.UP else Tone.DIM))


def _label(standing: Standing, row: Row) -> Content:
    """The selection is drawn here, as restyling a whole row would double the cost of a turn."""
    name = paint.name(standing.character, standing.label)
    first = text(
        ("●" if standing.marked else " ", Tone.KEY),
        turn_marker(standing.turn),
        " ",
        (standing.score, Tone.DIM),
        name.stylize(Tone.KEY) if standing.turn is Turn.UP else name,
    )
    if not standing.selected:
        return " " + first
    rows = [first, *(NOTHING for _ in range(1, row.height))]
    width = MARKERS + row.columns.name - SPACE
    return lines(text(("▌", Tone.ACCENT), fitted(each, width)).stylize(Tone.CHOSEN) for each in rows)
