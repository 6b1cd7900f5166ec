"""The roster. Only the characters on screen have widgets, so a long list costs no more than a short one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from textual import events
from textual.content import Content
from textual.widget import Widget

from emberwatch.model import limits
from emberwatch.model.character import Character
from emberwatch.ui.base.text import NOTHING, clickable, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.cached import Box
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.roster.arrangement import (
    Cards,
    Heading,
    Line,
    Room,
    Row,
    ShapedSection,
    arrange,
    height,
)
from emberwatch.ui.widgets.roster.crowd_row import CrowdRow, Summary
from emberwatch.ui.widgets.roster.crowds import CrowdLine, shapes_of
from emberwatch.ui.widgets.roster.entries import Card, EntryState, FullRow, OneLineRow, TurnMark
from emberwatch.ui.widgets.roster.margin import ScoreColumn, turns_in
from emberwatch.ui.widgets.roster.names import shortened
from emberwatch.ui.widgets.roster.sizes import SPACE, Shape, shape_of

W = TypeVar("W", bound=Widget)
CARD_TITLE_FRAME = len("╭─ ●  ─╮")
WHEEL = 2  # lines for each notch


class CardRow(Box):
    def __init__(self, cards: list[Card]) -> None:
        super().__init__(*cards)
        self.cards = cards


class Roster(Box):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._room = Room(0, 0)
        self._lines: Sequence[Line] = ()
        self._scores = ScoreColumn.of(())
        self._window = range(0)
        self._widgets: list[Widget] = []  # one for each line in the window
        self._spare: list[Widget] = []  # while drawing: those that may be used again
        self._footnote = TextView(classes="footnote")

    def on_mount(self) -> None:
        self.mount(self._footnote)

    def show(self, room: Room) -> None:
        """Draws the roster. It scrolls by whole pages to reach the selection, so that rows seldom move."""
        session = self._session
        sections = tuple(
            ShapedSection(it.title, tuple(shapes_of(it.members, self._shape_of))) for it in session.sections
        )
        battle = session.campaign.fight
        self._scores = ScoreColumn.of(battle.initiative if battle else ())
        self._room, self._lines = room, arrange(sections, room, battle is None, self._scores.width)
        window, at = self._window_from(self._window.start), self._selected_line()
        if at < window.start:
            window = self._window_from(self._window_up_to(at).start)
        elif at >= window.stop:
            window = self._window_from(at)
        self._draw(window)

    def neighbour(self, across: int, down: int) -> str | None:
        """Returns the name in that direction from the selection. One row of cards leads on to the next."""
        grid = [line.names for line in self._lines if line.names]
        name = self._session.selected_name
        row = next((at for at, names in enumerate(grid) if name in names), None)
        if name is None or row is None:
            return None
        if across:
            order = [each for names in grid for each in names]
            return order[max(0, min(len(order) - 1, order.index(name) + across))]
        names = grid[max(0, min(len(grid) - 1, row + down))]
        return names[min(len(names) - 1, grid[row].index(name))]

    @property
    def page(self) -> int:
        return max(1, len(self._window) - 1)

    def action_scroll_lines(self, by: int) -> None:
        self._draw(self._window_from(self._window.start + by))

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_scroll_lines(WHEEL)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_scroll_lines(-WHEEL)

    def _shape_of(self, character: Character) -> Shape:
        session = self._session
        return shape_of(character, session.mouse.before.get(character.id), session.campaign.setup.vitals)

    def _selected_line(self) -> int:
        name = self._session.selected_name
        return next((at for at, line in enumerate(self._lines) if name in line.names), 0)

    def _window_from(self, first: int) -> range:
        if height(self._lines) <= self._room.height:
            return range(len(self._lines))
        first = max(0, min(first, self._window_up_to(len(self._lines) - 1).start))
        return range(first, first + self._fitting(self._lines[first:]))

    def _window_up_to(self, last: int) -> range:
        return range(last + 1 - self._fitting(self._lines[last::-1]), last + 1)

    def _fitting(self, lines: Sequence[Line]) -> int:
        room = self._room.height - 1  # the last line says how many more there are
        for count, line in enumerate(lines):
            if (room := room - line.height) < 0:
                return max(1, count)
        return len(lines)

    def _draw(self, window: range) -> None:
        self._window = window
        lines = self._lines[window.start : window.stop]
        names = [name for line in lines for name in line.names]
        campaign = self._session.campaign
        turns = turns_in(campaign)

        def state(name: str, width: int) -> EntryState:
            character = campaign.named[name]
            return EntryState(
                character,
                shortened(name, width, names),
                selected=name == self._session.selected_name,
                marked=name in self._session.marks,
                turn=turns.get(name, TurnMark.WAITING),
                rests=NOTHING
                if campaign.fight
                else paint.rests(character, campaign.clock, campaign.setup.rest_rules),
                shape=self._shape_of(character),
                score=self._scores.shown(name),
            )

        self._spare = list(self._widgets)
        widgets = [self._drawn(line, state, turns) for line in lines]
        if widgets != self._widgets:
            self._put_in_order(widgets)
        self._footnote.show(self._remark())

    def _drawn(
        self, line: Line, state: Callable[[str, int], EntryState], turns: dict[str, TurnMark]
    ) -> Widget:
        match line:
            case Heading(title):
                heading = self._reused(TextView, lambda: TextView(classes="heading"))
                heading.show(partial(paint.rule, title))
                return heading
            case Cards(names):
                card_row = self._reused(
                    CardRow, lambda: CardRow([Card() for _ in names]), lambda it: len(it.cards) == len(names)
                )
                card_row.styles.height = line.height
                for card, name in zip(card_row.cards, names, strict=True):
                    card.show(state(name, line.width - CARD_TITLE_FRAME), line)
                return card_row
            case Row(names):
                kind = OneLineRow if line.one_line else FullRow
                row = self._reused(kind, kind)
                row.show(state(names[0], line.columns.name - self._scores.width - SPACE), line)
                return row
            case CrowdLine(crowd):
                named = self._session.campaign.named
                turn = next((it for it in TurnMark if it in map(turns.get, crowd.members)), TurnMark.WAITING)
                up = sum(not named[name].is_out for name in crowd.members)
                cells = [state(name, limits.NAME) for name in line.names]
                crowd_row = self._reused(CrowdRow, CrowdRow)
                crowd_row.show_line(line, Summary(turn, self._scores.shown(crowd.members[0]), up), cells)
                return crowd_row

    def _reused(self, kind: type[W], new: Callable[[], W], suits: Callable[[W], bool] = lambda it: True) -> W:
        for widget in self._spare:
            if type(widget) is kind and suits(widget):
                self._spare.remove(widget)
                return widget
        return new()

    def _put_in_order(self, widgets: list[Widget]) -> None:
        for widget in self._spare:
            widget.display = False  # at once: removing takes a moment
        self.remove_children(self._spare)
        self.mount_all([widget for widget in widgets if widget not in self._widgets])
        self._widgets = widgets
        order = {widget: at for at, widget in enumerate(widgets)}
        self.sort_children(key=lambda child: order.get(child, len(order)))

    def _remark(self) -> Content:
        """Says how many have scrolled out of sight or, with nobody here, how to begin."""
        if not self._lines:
            add, help_ = (
                clickable(text((self._session.keymap.key(name), Tone.KEY)), f"screen.key({name!r})")
                for name in ("add", "help")
            )
            return text(
                "\nNobody is here yet. Press ", add, " to add the first character, or ", help_, " for help."
            )
        hidden = {"↑": self._lines[: self._window.start], "↓": self._lines[self._window.stop :]}
        parts = []
        for (arrow, lines), by in zip(hidden.items(), (-self.page, self.page), strict=True):
            if count := sum(len(line.names) for line in lines):
                parts.append(
                    clickable(text((f"{arrow} {count} more", Tone.DIM)), f"screen.scroll_roster({by})")
                )
        return joined(parts)
