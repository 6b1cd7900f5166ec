"""The base of the screens for preparing: a list to search, beside the whole of whatever the cursor is on."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic

from textual import on
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from emberwatch.model.refusal import Refusal
from emberwatch.model.value import N, names
from emberwatch.ui.base.text import message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.search_dialog import SEARCH, Filters, SearchDialog
from emberwatch.ui.dialogs.base.shortcuts import ROW, HintAt, Shortcut
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.prompt.search_list import SearchList


class Browser(SearchDialog, Generic[N]):
    """A list beside the details of one item. Each change is a command, after which it is read again."""

    WIDEST = 120
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", describe=lambda it: it.enter_does, when=lambda it: it.rows.found),
        replace(ROW, when=lambda it: it.rows.found),
        Shortcut("J,shift+down", "scroll_details(1)", "read on", when=lambda it: it.rows.found),
        Shortcut("K,shift+up", "scroll_details(-1)", "read back", when=lambda it: it.rows.found),
        replace(SEARCH, place=HintAt.BOX),
        Shortcut("u", "undo", "undo", place=HintAt.BOX),
        Shortcut("U", "redo", "redo", show=False),
    ]
    EMPTY = ""  # shown in place of an empty list
    SEARCH_REMARK = "In names, notes and attacks. Nothing shows them all again."

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session, title)
        self.rows = SearchList[N](self.row)
        self._details = TextView()
        self._all: list[N] | None = None
        self.items()  # a bestiary that will not open is refused before the dialog does

    def items(self) -> list[N]:
        raise NotImplementedError

    def row(self, item: N, place: int) -> Content:
        raise NotImplementedError

    def details(self, item: N, width: int) -> Content:
        raise NotImplementedError

    @property
    def enter_does(self) -> str:
        return "edit"

    @property
    def chosen(self) -> N:
        if (chosen := self.rows.chosen) is None:
            raise Refusal("Nothing matches." if self.filters.search else self.EMPTY)
        return chosen.value

    def parts(self) -> Parts:
        details = VerticalScroll(self._details, id="details", can_focus=False)
        return Parts([], Horizontal(self.rows, details), [self.box_hints()])

    def update(self) -> None:
        """Reads the items again. The cursor goes to whatever is new, or else stays with its item."""
        try:
            items = self.items()
        except Refusal as refusal:
            self._details.show(message(str(refusal), Tone.GRAVE))
            return
        if items != self._all:
            known = set(names(items if self._all is None else self._all))
            new = next((it.name for it in items if it.name not in known), "")
            self._all = items
            if new and self.filters.search:
                self.filters = Filters()
            self._list(new, self.rows.cursor)

    def show_matches(self) -> None:
        self._list("", 0)

    def action_accept(self) -> None:
        """Does what Enter does, and stays open, as that may ask a question or open another dialog."""
        self.run(self.enter)

    def enter(self) -> Awaitable[None] | None:
        raise NotImplementedError

    def open(self, dialog: Callable[[], Dialog]) -> None:
        with self.session.guarded():
            self.app.push_screen(dialog())

    def action_scroll_details(self, by: int) -> None:
        pane = self.query_one("#details")
        pane.scroll_relative(y=by * max(1, pane.size.height // 2), animate=False)

    def _list(self, cursor_on: str, cursor: int) -> None:
        search, chosen = self.filters.search, self.rows.chosen
        choices = [
            Choice(it, it.name, also=self.details(it, self.WIDEST).plain if search else "")
            for it in self._all or ()
        ]
        self.rows.offer(choices, search, cursor_on or (chosen.label if chosen and not search else ""), cursor)
        self._show_details()

    @on(OptionList.OptionHighlighted)
    def _show_details(self) -> None:
        try:
            self._details.show(partial(self.details, self.chosen))
        except Refusal as nothing:
            self._details.show(message(str(nothing), Tone.DIM))
        self.query_one("#details").scroll_home(animate=False)
