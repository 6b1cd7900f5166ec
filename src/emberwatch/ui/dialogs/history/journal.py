"""The journal alone. It is read from the save, so it is whole even where the history is not."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch.model.journal import JournalLine
from emberwatch.model.text import capitalised, counted
from emberwatch.rules import journal
from emberwatch.ui.base.text import fitted, hanging, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Parts
from emberwatch.ui.dialogs.base.search_dialog import SEARCH, Filters, SearchDialog
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_list import SCROLLBAR, RowList

PAGE = 100  # lines
EARLIER = text(("↑ earlier", Tone.DIM))


class Journal(SearchDialog):
    SEARCH_LABEL, CLOSE_LABEL = "Search the journal", "back"
    WIDEST = 160
    BINDINGS: ClassVar[list[BindingType]] = [
        SEARCH,
        Shortcut("t", "told", describe=lambda it: "yours too" if it.filters.only else "only what was told"),
        Shortcut("q,J", "close", "close", show=False),
    ]

    def __init__(self, session: Session, search: str = "") -> None:
        super().__init__(session, "Journal")
        self.rows = RowList()
        self._first_search = search
        self._found: list[JournalLine] = []
        self._first = 0  # of those found, the first on show

    def parts(self) -> Parts:
        return Parts([], self.rows)

    def on_mount(self) -> None:
        self.filters = Filters(self._first_search)

    def remark(self, width: int) -> Content:
        if self.session.campaign.journal:
            return text((counted(len(self._found), "line") if self._found else "Nothing matches.", Tone.DIM))
        write, tell = map(self.session.keymap.key, ("journal", "tell"))
        return text(
            (f"It is empty. On the main screen, {write} writes a line, and {tell} tells one.", Tone.DIM)
        )

    def on_option_list_option_highlighted(self) -> None:
        if self._first and self.rows.cursor == 0:
            self._show_before(self._first)

    def action_told(self) -> None:
        self.filters = self.filters._replace(only="" if self.filters.only else "told")

    def show_matches(self) -> None:
        search, only_told = self.filters
        self._found = [it for it in journal.search(self.session.campaign, search) if it.told or not only_told]
        self._show_before(len(self._found))

    def _show_before(self, end: int) -> None:
        """Adds a page above that line, with the cursor at the foot of it."""
        self._first = max(0, end - PAGE)
        lines = self._found[self._first :]
        dates = [
            message(capitalised(self.session.campaign.calendar.moment(it.clock)), Tone.DIM) for it in lines
        ]
        widest = min(max((it.cell_length for it in dates), default=0), self.inner_width // 3)
        rows = [self._drawn(line, fitted(date, widest)) for line, date in zip(lines, dates, strict=True)]
        above = [EARLIER] if self._first else []
        self.rows.show([*above, *rows], len(above) + end - self._first - 1)

    def _drawn(self, line: JournalLine, date: Content) -> Content:
        lead = text(date, ("  told  ", Tone.ACCENT) if line.told else " " * len("  told  "))
        return hanging(lead, message(line.text), self.inner_width - SCROLLBAR)
