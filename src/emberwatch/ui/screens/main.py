"""The referee's main screen: the roster, its panes, and the keys that act on the selection."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size

from emberwatch.rules import due
from emberwatch.ui.base import clipboard, key_names
from emberwatch.ui.base.terminal_app import POLL
from emberwatch.ui.base.text import Hint
from emberwatch.ui.drawing.parts import Part
from emberwatch.ui.screens import actions, clicks, corrections, due_list, footer, live, menus, notes
from emberwatch.ui.screens.keys import KEYS
from emberwatch.ui.screens.note_watcher import NoteWatcher
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import status
from emberwatch.ui.widgets.bars import TopBar
from emberwatch.ui.widgets.basic.cached import Box
from emberwatch.ui.widgets.next_event import NextEvent
from emberwatch.ui.widgets.prompt.command_line import CommandLine
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.roster.entries import RosterEntry
from emberwatch.ui.widgets.roster.roster import Roster
from emberwatch.ui.widgets.session_screen import BOTTOM, SessionScreen
from emberwatch.ui.widgets.side import SidePanes

BARS = 1 + BOTTOM
IN_A_NUMBER = tuple(".,+-*/")  # after a digit these are typed, and are not keys
FAR = 10**6


class MainScreen(SessionScreen, inherit_bindings=False):
    BLANK = True  # its widgets cover it
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            # One with no key still needs a binding, for the settings to move.
            Binding(key_names.for_binding(key.default or f"unbound_{name}"), f"key({name!r})", id=name)
            for name, key in KEYS.items()
        ),
        *(Binding(digit, f"digit({digit!r})") for digit in "0123456789"),
        Binding("backspace", "erase"),
        Binding("escape", "clear"),
        Binding("enter", "settle"),
        Binding("up", "step(0, -1)"),
        Binding("down", "step(0, 1)"),
        Binding("left", "step(-1, 0)"),
        Binding("right", "step(1, 0)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("home", f"page(-{FAR})"),
        Binding("end", f"page({FAR})"),
        Binding("ctrl+c,super+c", "copy_or_quit"),
        Binding("ctrl+q", "key('quit')"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.command_line = CommandLine(session)
        self._top_bar, self._roster, self._side = TopBar(session), Roster(session), SidePanes(session)
        self._next_event = NextEvent(session)
        self._note_watcher = NoteWatcher(self)
        self._drawn_size = Size(0, 0)
        self._clicked_part: Part | None = None

    def compose(self) -> ComposeResult:
        yield from (self._top_bar, self._next_event)
        yield Box(self._roster, self._side, id="body")
        yield from self.compose_bottom(self.command_line)

    @property
    def asking(self) -> PromptBar | None:
        return self.command_line if self.command_line.question else super().asking

    @property
    def is_at_rest(self) -> bool:
        """Whether no dialog or question is open, so that keys act on the game."""
        return self.is_active and self.asking is None

    def close_all(self) -> None:
        """Backs out of every dialog and question."""
        while isinstance(screen := self.app.screen, SessionScreen):
            if screen.asking:
                screen.asking.action_cancel()
            if not screen.is_modal:
                break
            self.app.pop_screen()

    def update(self) -> None:
        """Gives the roster the room that the bars and panes have left."""
        if (size := self.app.size) != self._drawn_size:
            self._drawn_size = size
            self.query_one("#body").set_class(self._side.is_beside, "-side-by-side")
        covered = self.rows_under_status() if due.due_list(self.session.campaign) else 0
        self._side.show_due(due_list.for_enter(self.session), covered)
        bars_height = (BARS + 1 if self._next_event.display else BARS) + (
            0 if self._side.is_beside else covered
        )
        self._roster.show(self._side.room_beside(Size(size.width, max(1, size.height - bars_height))))

    def status(self, width: int) -> Content:
        return status.of_main_screen(self.session, width, footer.passing(self.session))

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        return footer.hints(self.session)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "complete" or super().check_action(action, parameters)

    def on_mount(self) -> None:
        self.set_interval(POLL, self.poll)
        self.watch(self.app, "app_focus", partial(self._note_watcher.poll, everything=True), init=False)
        self.call_after_refresh(self._after_first_frame)

    def _after_first_frame(self) -> None:
        self._note_watcher.poll()
        if self.is_at_rest:
            self.run(partial(notes.after_a_break, self))

    def on_resize(self) -> None:
        if self.app.size != self._drawn_size:
            self.session.notify()

    def poll(self) -> None:
        with self.session.guarded():
            self.session.poll()
            self._note_watcher.poll()

    def on_mouse_up(self) -> None:
        """Shows the row of amounts. Any sooner, it could move what is being clicked."""
        if not self.session.mouse.is_used:
            self.session.mouse.is_used = True
            self.session.notify()

    def on_key(self, event: events.Key) -> None:
        if self.asking:
            return
        if not event.key.isdigit():
            self.session.mouse.selected = None
            self.session.mouse.before.clear()
        if self.session.number and event.character in IN_A_NUMBER:
            event.stop()
            self.action_digit(event.character)
        elif not self.is_bound(event.key):
            self._refuse(event)

    def is_bound(self, key: str) -> bool:
        return key in self._keys_at_rest if self.asking is None else super().is_bound(key)

    @cached_property
    def _keys_at_rest(self) -> frozenset[str]:
        """Returns the keys that are bound. Textual would ask each of a hundred bindings, on every press."""
        return frozenset(self.active_bindings)

    def _refuse(self, event: events.Key) -> None:
        self.session.number = ""
        pressed = event.character if event.is_printable else event.key
        self.session.complain(
            f"{pressed} does nothing here. {self.session.keymap.key('help')} lists the keys."
        )

    @on(RosterEntry.Clicked)
    def _character_clicked(self, click: RosterEntry.Clicked) -> None:
        if click.is_repeat and click.part != self._clicked_part:
            return  # the first click used up what was here
        self._clicked_part = click.part
        if asking := self.asking:
            asking.cancel_for_click(click.name, click.wants_mark)
        elif click.part:
            clicks.use(self, click.name, click.part)
            return
        if click.wants_mark:
            clicks.mark(self.session, click.name)
            return
        clicks.select(self.session, click.name)
        if click.wants_menu:
            if click.name not in self.session.marks:
                self.session.select_only(click.name)
            self.call_later(self.run, partial(menus.of_group if click.on_group else menus.of_selection, self))
        elif click.wants_details and not asking:
            self.call_later(self.action_key, "details")

    def on_click(self, event: events.Click) -> None:
        if self.app.is_right_click and event.widget in (self._roster, self._top_bar) and self.is_at_rest:
            self.run(partial(menus.of_table, self))

    def action_key(self, name: str) -> None:
        self.run(partial(actions.act, self, KEYS[name]))

    def action_digit(self, digit: str) -> None:
        self.session.number += digit
        self.session.notify()

    def action_erase(self) -> None:
        self.session.number = self.session.number[:-1]
        self.session.notify()

    def action_clear(self) -> None:
        self.session.number, self.session.marks = "", set()
        self.session.reading.close()
        self.session.notify()

    def action_settle(self) -> None:
        self.run(partial(due_list.settle_selected, self, self.session.take_number()))

    def action_live(self, kind: str, fields: list[str]) -> None:
        self.run(partial(live.use_clicked, self, kind, fields))

    def action_due(self, at: int) -> None:
        self.run(partial(menus.of_due_item if self.app.is_right_click else due_list.settle_at, self, at))

    def action_fix(self, *entries: int) -> None:
        self.run(partial(corrections.fix_one_of, self, entries))

    def action_step(self, across: int, down: int) -> None:
        self.session.take_number()
        self.session.select(self._roster.neighbour(across, down))

    def action_page(self, pages: int) -> None:
        self.session.take_number()
        self.session.move(pages * self._roster.page)

    def action_scroll_roster(self, by: int) -> None:
        self._roster.action_scroll_lines(by)

    def action_complete(self, at: int) -> None:
        self.command_line.action_choose(at)

    def action_copy_or_quit(self) -> None:
        if selected := self.get_selected_text():
            self.clear_selection()
            self.session.say(clipboard.copy(self.app, selected))
        else:
            self.action_key("quit")
