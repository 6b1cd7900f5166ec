"""One character on the roster: a card, or a row."""

from enum import Enum
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message

from emberwatch.model.character import Character
from emberwatch.ui.base.input_gate import RIGHT_BUTTON
from emberwatch.ui.base.text import NOTHING, fitted, joined, lines, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint, parts
from emberwatch.ui.widgets.basic.cached import Box, CachedWidget
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.roster.arrangement import CARD_FRAME, Cards, Row
from emberwatch.ui.widgets.roster.gauges import AbilityDice, DiceTray, HpBar, StaminaBar
from emberwatch.ui.widgets.roster.sizes import MARKERS, SPACE, Shape
from emberwatch.ui.widgets.roster.tags import CardTags, Tags


class TurnMark(Enum):
    UP = "►"
    NEXT = "▹"
    WAITING = " "


class EntryState(NamedTuple):
    """What an entry shows, apart from its gauges."""

    character: Character
    label: str  # the name, shortened if it must be
    selected: bool
    marked: bool
    turn: TurnMark
    rests: Content
    shape: Shape
    score: str = ""  # their initiative, as wide as its column


class RosterEntry(CachedWidget):
    class Clicked(Message):
        def __init__(self, name: str, event: events.Click, on_group: bool = False) -> None:
            super().__init__()
            self.name = name
            self.on_group = on_group  # on the name of their group
            self.wants_menu = event.button == RIGHT_BUTTON
            self.wants_mark = event.ctrl or event.shift
            self.wants_details = event.chain == 2
            self.is_repeat = event.chain > 1
            self.part = parts.under(event)

    def __init__(self, tags: Tags) -> None:
        super().__init__()
        self._who = ""
        self._hp, self._stamina = HpBar(), StaminaBar()
        self._abilities, self._tray = AbilityDice(), DiceTray()
        self._tags = tags

    def on_click(self, event: events.Click) -> None:
        self.screen.clear_selection()  # a double click means the details, not its text
        self.post_message(self.Clicked(self._who, event))

    def _set_gauges(self, state: EntryState) -> None:
        self._who = state.character.name
        self._tags.details = state.shape.details
        for gauge in self._hp, self._stamina, self._abilities, self._tray:
            gauge.character = state.character


class Card(RosterEntry):
    _shown: tuple[EntryState, Cards] | None = None

    def __init__(self) -> None:
        super().__init__(CardTags())

    def compose(self) -> ComposeResult:
        self._hp.label = "HP "  # as wide as Stamina's
        yield from (self._hp, self._stamina, self._abilities, self._tray, self._tags)

    def show(self, state: EntryState, cards: Cards) -> None:
        if self._shown == (state, cards):
            return
        self._shown = state, cards
        self._set_gauges(state)
        character, shape = state.character, state.shape
        self.styles.width = cards.width
        self.set_class(state.selected, "-selected")
        self._hp.display = bool(shape.hp_figures)
        self._stamina.display = self._abilities.display = bool(shape.abilities)
        self._abilities.styles.height = shape.ability_rows(cards.width - CARD_FRAME.width)
        self._tray.display = bool(shape.dice)
        mark = text(("●", Tone.KEY)) if state.marked else NOTHING
        self.border_title = joined([mark, paint.name(character, state.label)], " ")
        self.border_subtitle = state.rests.rstrip()


class OneLineRow(RosterEntry):
    _shown: tuple[EntryState, Row] | None = None
    _sized: tuple[Row, bool] | None = None

    def __init__(self) -> None:
        super().__init__(Tags())
        self._label = TextView(classes="name")

    def compose(self) -> ComposeResult:
        yield from (self._label, self._hp, self._stamina, self._tray, self._tags)

    def show(self, state: EntryState, row: Row) -> None:
        if self._sized != (row, state.character.is_out):
            self._sized = row, state.character.is_out
            self._size_columns(*self._sized)
        if self._shown != (state, row):
            self._shown = state, row
            self._set_gauges(state)
            self._label.show(_label(state, row))
            self._tags.rests = state.rests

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
    """A row with the Abilities and tags on a line of their own."""

    def compose(self) -> ComposeResult:
        yield self._label
        yield Box(self._hp, self._stamina, self._tray, classes="gauges")
        yield Box(self._abilities, self._tags, classes="details")


def turn_marker(turn: TurnMark) -> Content:
    return text((turn.value, Tone.KEY if turn is TurnMark.UP else Tone.DIM))


def _label(state: EntryState, row: Row) -> Content:
    """Draws the markers, the name and the selection. Restyling a whole row would double a turn's cost."""
    name = paint.name(state.character, state.label)
    first = text(
        ("●" if state.marked else " ", Tone.KEY),
        turn_marker(state.turn),
        " ",
        (state.score, Tone.DIM),
        name.stylize(Tone.KEY) if state.turn is TurnMark.UP else name,
    )
    if not state.selected:
        return " " + first
    rows = [first, *(NOTHING for _ in range(1, row.height))]
    width = MARKERS + row.columns.name - SPACE
    return lines(text(("▌", Tone.ACCENT), fitted(each, width)).stylize(Tone.CHOSEN) for each in rows)
