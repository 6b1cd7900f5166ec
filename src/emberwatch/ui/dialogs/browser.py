"""The base of the screens for preparing: a list to search, beside the whole of whatever the cursor is on."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, Generic

from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import N, names
from emberwatch.ui.base.text import NOTHING, Hint, hints, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.dialog import Dialog, Parts
from emberwatch.ui.dialogs.rows import ROW, RowList
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.text_view import TextView


class Browser(Dialog, Generic[N]):
    """It keeps no copy: each change is a command, and the list is read again after it."""

    AUTO_FOCUS = "RowList"
    DEFAULT_CLASSES = "tall"
    WIDEST = 120
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search"),
        Binding("u", "do('undo')"),
        Binding("U", "do('redo')"),
        Binding("shift+down,J", "scroll_details(1)"),
        Binding("shift+up,K", "scroll_details(-1)"),
        Binding("escape", "show_all_or_close"),
    ]
    EMPTY = ""  # what to do when the list is
    OFFERED: ClassVar[Sequence[Hint]] = ()

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session, title)
        self.rows = RowList()
        self._details = TextView()
        self._search = ""
        self._all: list[N] | None = None
        self._shown: list[N] = []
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
        if not self._shown:
            raise Refusal("Nothing matches." if self._search else self.EMPTY)
        return self._shown[self.rows.cursor]

    def parts(self) -> Parts:
        details = VerticalScroll(self._details, id="details", can_focus=False)
        keys = [*self.OFFERED, Hint("/", "search"), Hint("u", "undo")]
        return Parts([], Horizontal(self.rows, details), [TextView(partial(hints, keys))])

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        offered = [Hint("enter", self.enter_does), ROW, Hint("J", "read on"), Hint("K", "read back")]
        return offered if self._shown else [], [Hint("escape", "show all" if self._search else "close")]

    def update(self) -> None:
        """The cursor goes to whatever is new, and otherwise stays with its item."""
        try:
            items = self.items()
        except Refusal as refusal:
            self._details.show(message(str(refusal), Tone.GRAVE))
            return
        if items != self._all:
            known = set(names(items if self._all is None else self._all))
            new = next((it.name for it in items if it.name not in known), None)
            self._all = items
            self._list("" if new else self._search, new)

    def on_option_list_option_highlighted(self) -> None:
        self._show_details()

    def action_accept(self) -> None:
        """Enter may ask a question or open another dialog, so it does not close this one."""
        self.run(self.enter)

    def enter(self) -> Awaitable[None] | None:
        raise NotImplementedError

    def open(self, dialog: Callable[[], Dialog]) -> None:
        with self.session.guarded():
            self.app.push_screen(dialog())

    def do(self, line: Callable[[], str]) -> None:
        with self.session.guarded():
            self.session.do(line())

    def action_do(self, line: str) -> None:
        self.do(lambda: line)

    def action_scroll_details(self, by: int) -> None:
        pane = self.query_one("#details")
        pane.scroll_relative(y=by * max(1, pane.size.height // 2), animate=False)

    def action_search(self) -> None:
        self.run(self._ask_search)

    def action_show_all_or_close(self) -> None:
        if self._search:
            self._list("")
        else:
            self.action_close()

    async def _ask_search(self) -> None:
        remark = "In names, notes and attacks. Nothing shows them all again."
        self._list(await self.ask.text("Search", str, self._search, remark, optional=True))

    def _list(self, search: str, cursor_on: str | None = None) -> None:
        wanted = cursor_on or (self.chosen.name if self._shown and not search else None)
        stays_at = self.rows.cursor if search == self._search else 0
        self._search, self._shown = search, self._matching(fold(search))
        at = names(self._shown).index(wanted) if wanted in names(self._shown) else stays_at
        self.rows.show([self.row(it, place) for place, it in enumerate(self._shown, start=1)], at)
        self.box.border_subtitle = message(quoted(search), Tone.ACCENT) if search else NOTHING
        self._show_details()
        self.show_bottom()

    def _matching(self, search: str) -> list[N]:
        """Those with it in their name come first."""
        if not search:
            return list(self._all or ())
        found = (it for it in self._all or () if search in fold(self.details(it, self.WIDEST).plain))
        return sorted(found, key=lambda it: search not in fold(it.name))

    def _show_details(self) -> None:
        try:
            self._details.show(partial(self.details, self.chosen))
        except Refusal as nothing:
            self._details.show(message(str(nothing), Tone.DIM))
        self.query_one("#details").scroll_home(animate=False)
