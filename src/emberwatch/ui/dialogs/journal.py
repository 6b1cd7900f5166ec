"""The journal alone. It is read from the save, so it is whole even where the history is not."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from emberwatch.model.journal import JournalLine
from emberwatch.model.text import capitalised, counted, quoted
from emberwatch.rules import journal
from emberwatch.ui.base.text import Hint, fitted, hanging, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.dialog import Dialog, Parts
from emberwatch.ui.dialogs.rows import SCROLLBAR, RowList
from emberwatch.ui.state.session import Session

PAGE = 100  # lines
EARLIER = text(("↑ earlier", Tone.DIM))


class Journal(Dialog):
    AUTO_FOCUS = "RowList"
    DEFAULT_CLASSES = "tall"
    WIDEST = 160
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search"),
        Binding("t", "told"),
        Binding("escape", "show_all_or_close"),
        Binding("q,J", "close"),
    ]

    def __init__(self, session: Session, search: str = "") -> None:
        super().__init__(session, "Journal")
        self.rows = RowList()
        self._search, self._only_told = search, False
        self._found: list[JournalLine] = []
        self._first = 0  # of those found, the first on show

    def parts(self) -> Parts:
        return Parts([], self.rows)

    def on_mount(self) -> None:
        self._filter(self._search, only_told=False)

    def remark(self, width: int) -> Content:
        if self.session.campaign.journal:
            return text((counted(len(self._found), "line") if self._found else "Nothing matches.", Tone.DIM))
        write, tell = map(self.session.keymap.key, ("journal", "tell"))
        return text(
            (f"It is empty. On the main screen, {write} writes a line, and {tell} tells one.", Tone.DIM)
        )

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        offered = [Hint("/", "search"), Hint("t", "yours too" if self._only_told else "only what was told")]
        return offered, [Hint("escape", "show all" if self._search or self._only_told else "back")]

    def on_option_list_option_highlighted(self) -> None:
        if self._first and self.rows.cursor == 0:
            self._show_before(self._first)

    def action_search(self) -> None:
        self.run(self._ask_search)

    def action_told(self) -> None:
        self._filter(self._search, not self._only_told)

    def action_show_all_or_close(self) -> None:
        if self._search or self._only_told:
            self._filter("", only_told=False)
        else:
            self.action_close()

    async def _ask_search(self) -> None:
        search = await self.ask.text(
            "Search the journal", str, self._search, "Nothing shows it all again.", optional=True
        )
        self._filter(search, self._only_told)

    def _filter(self, search: str, only_told: bool) -> None:
        self._search, self._only_told = search, only_told
        self._found = [it for it in journal.search(self.session.campaign, search) if it.told or not only_told]
        shown = "told" if only_told else "", search and quoted(search)
        self.box.border_subtitle = joined(message(it, Tone.ACCENT) for it in shown)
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
        self.show_bottom()

    def _drawn(self, line: JournalLine, date: Content) -> Content:
        lead = text(date, ("  told  ", Tone.ACCENT) if line.told else " " * len("  told  "))
        return hanging(lead, message(line.text), self.inner_width - SCROLLBAR)
