"""The base of every dialog: a titled box over the main screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalGroup
from textual.content import Content
from textual.geometry import NULL_SIZE
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import DataTable, Input, OptionList

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import history
from emberwatch.ui.base import clipboard, internals
from emberwatch.ui.base.text import GAP, NOTHING, Hint, hints, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.shortcuts import HintAt, Shortcut, hints_of
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.buttons import button
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.session_screen import BOTTOM, SessionScreen

FRAME = 6  # columns: the border, the padding and a scrollbar


class Parts(NamedTuple):
    head: Sequence[Widget]
    body: Widget  # which scrolls if the terminal is too short
    foot: Sequence[Widget] = ()


class Dialog(SessionScreen, ModalScreen[None]):
    WIDEST = 96
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("escape", "close", "close", place=HintAt.CORNER),
        Shortcut("enter", "accept", "accept", show=False),
        Shortcut("ctrl+c", "copy_or_close", "copy the selection, or close", show=False),
    ]

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session)
        self.box = Vertical(id="box")
        self.box.border_title = message(title, Tone.KEY)
        self._news_before = session.news
        self._fitted_to = NULL_SIZE

    @property
    def inner_width(self) -> int:
        """Returns the width inside the box.

        It is known before the first layout, for text that is wrapped by hand.
        """
        return min(self.app.size.width, self.WIDEST) - FRAME

    def compose(self) -> ComposeResult:
        self._fit()
        head, body, foot = self.parts()
        with self.box:
            if head:
                yield VerticalGroup(*head, id="head")
            yield body
            if foot:
                yield VerticalGroup(*foot, id="foot")
        yield from self.compose_bottom()

    def parts(self) -> Parts:
        raise NotImplementedError

    def buttons(self, accept: str, cancel: str = "Cancel") -> TextView:
        """Returns buttons for the mouse. They do what Enter and Esc do, so Tab passes over them."""
        both = text(button(accept, "screen.accept", is_primary=True), GAP, button(cancel, "screen.close"))
        return TextView(both, classes="buttons")

    def accept(self) -> None:
        """Does what the dialog is for. A refusal keeps it open."""

    def redraw(self) -> None:
        """Closes a dialog that cannot be drawn, and says why. The game goes on."""
        with self.session.guarded():
            super().redraw()
            return
        self.call_later(self.action_close)

    def remark(self, width: int) -> Content:
        """Returns what the status line says while there is no news."""
        return NOTHING

    def status(self, width: int) -> Content:
        news = self.session.news
        return self.remark(width) if news is self._news_before or not any(news) else super().status(width)

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        return hints_of(self, HintAt.FOOTER), hints_of(self, HintAt.CORNER)

    def box_hints(self) -> TextView:
        """Returns a line of the hints that belong in the dialog itself."""
        return TextView(partial(hints, hints_of(self, HintAt.BOX)))

    @on(OptionList.OptionHighlighted)
    @on(DataTable.RowHighlighted)
    @on(Input.Changed)
    def _update_remark_and_hints(self) -> None:
        self.show_bottom()

    def on_unmount(self) -> None:
        self.app.after_a_pause(internals.free_closed_widgets)

    def on_resize(self, event: events.Resize) -> None:
        if self._fitted_to == self.app.size:
            event.prevent_default()  # it has only opened, and both screens are already laid out
        else:
            self._fit()
            self.update()

    def _fit(self) -> None:
        self._fitted_to = self.app.size
        self.box.styles.max_width = self.WIDEST
        self.box.styles.max_height = max(1, self.app.size.height - BOTTOM)

    def action_leave_to_widget(self) -> None:
        """Does nothing: the focused widget handles this key, and the dialog only describes it."""
        raise SkipAction

    def do(self, make: Callable[[], Call]) -> None:
        """Makes a call and runs it, and shows a refusal from either."""
        with self.session.guarded():
            self.session.do(make())

    def action_undo(self) -> None:
        self.do(history.undo)

    def action_redo(self) -> None:
        self.do(history.redo)

    def action_accept(self) -> None:
        with self.session.guarded():
            self.accept()
            self.action_close()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
        self.session.notify()

    def action_copy_or_close(self) -> None:
        if selected := self.get_selected_text():
            self.session.say(clipboard.copy(self.app, selected))
        else:
            self.action_close()
