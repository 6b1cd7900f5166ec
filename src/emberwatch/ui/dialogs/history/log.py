"""The full log, a page at a time: scroll, search, filter by character, rewind and revert."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands.topics.history import revert, rewind
from emberwatch.model.entry import Logged
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.reports import words
from emberwatch.reports.log import fate
from emberwatch.rules import journal
from emberwatch.ui.base.text import NOTHING, hanging, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Parts
from emberwatch.ui.dialogs.base.search_dialog import SEARCH, SearchDialog
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.dialogs.history.journal import Journal
from emberwatch.ui.dialogs.history.revert import RevertPreview
from emberwatch.ui.drawing import events
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_list import SCROLLBAR, RowList
from emberwatch.ui.widgets.prompt.question import Choice

PAGE = 80  # rows, and then the rest of the last entry
NARROWEST_MOMENT = len("day 100 00:00")
EARLIER, LATER = text(("↑ earlier", Tone.DIM)), text(("↓ later", Tone.DIM))


class LogRow(NamedTuple):
    logged: Logged
    event: Event
    is_first: bool  # of its entry


class Log(SearchDialog):
    SEARCH_LABEL = "Search the log"
    WIDEST = 160
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", "rewind"),
        Shortcut("r", "revert", "revert"),
        SEARCH,
        Shortcut("c", "character", "who"),
        Shortcut("b", "checkpoints", "checkpoints"),
        Shortcut("J", "journal", "journal", when=lambda it: it.session.campaign.journal),
        Shortcut("g,home", "oldest", "oldest", show=False, priority=True),
        Shortcut("G,end", "newest", "newest", show=False, priority=True),
        Shortcut("q,L", "close", "close", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Log")
        self.rows = RowList()
        self._moment_width = NARROWEST_MOMENT
        self._marks = {entry: name for name, entry in session.store.checkpoints().items()}
        self._who_id = ""  # of the character that the filters name
        self._rows: list[LogRow | Content] = []  # with EARLIER or LATER at an end that has more

    @property
    def _row(self) -> LogRow | None:
        row = self._rows[self.rows.cursor] if self._rows else None
        return row if isinstance(row, LogRow) else None

    def parts(self) -> Parts:
        return Parts([], self.rows, [self.buttons("Rewind to here", "Close")])

    def on_mount(self) -> None:
        self.action_newest()

    def remark(self, width: int) -> Content:
        if (row := self._row) is None:
            return NOTHING if self._rows else text((self._nothing_found(), Tone.DIM))
        entry = row.logged.entry
        return joined([text((f"Entry {entry.id}", Tone.STRONG)), message(entry.line)], ": ").truncate(
            2 * width, ellipsis=True
        )

    def accept(self) -> None:
        self.session.do(rewind(str(self._chosen())))

    def action_revert(self) -> None:
        position = self.session.store.position

        def close_if_out_of_date(_: None) -> None:
            if self.session.store.position != position:
                self.action_close()

        with self.session.guarded():
            self.app.push_screen(
                RevertPreview(self.session, revert(str(self._chosen()))), close_if_out_of_date
            )

    def _chosen(self) -> int:
        if (row := self._row) is None:
            raise Refusal("There is no entry under the cursor.")
        return row.logged.entry.id

    def on_option_list_option_highlighted(self) -> None:
        """Turns the page when the cursor reaches the mark at either end."""
        at = self._rows[self.rows.cursor] if self._rows else None
        ids = [row.logged.entry.id for row in self._rows if isinstance(row, LogRow)]
        with self.session.guarded():
            if at is EARLIER:
                self._page_back(ids[0] - 1)
            elif at is LATER:
                self._page_on(ids[-1] + 1)

    def action_newest(self) -> None:
        with self.session.guarded():
            self._page_back(None)

    def action_oldest(self) -> None:
        with self.session.guarded():
            self._page_on(1)

    def show_matches(self) -> None:
        self.action_newest()

    def action_character(self) -> None:
        self.run(self._ask_who)

    def action_checkpoints(self) -> None:
        self.run(self._ask_checkpoint)

    def action_journal(self) -> None:
        self.app.push_screen(Journal(self.session, self.filters.search))

    def _nothing_found(self) -> str:
        """Says that nothing matches, or that the journal does, as it may go back further than the log."""
        search, who = self.filters
        if search and not who and journal.search(self.session.campaign, search):
            return "Nothing in the log matches, but the journal does: press J."
        return "Nothing matches."

    async def _ask_who(self) -> None:
        events = (row.event for row in self._rows if isinstance(row, LogRow))
        ids = {each.name: each.id for each in self.session.campaign.characters}
        ids |= {it.who: it.who_id for it in events if it.who and it.who not in self.session.campaign.named}
        who = await self.ask.pick("Show only", [Choice("", "Everyone"), *Choice.plain(ids)])
        self._who_id = ids.get(who, "")
        self.filters = self.filters._replace(only=who)

    async def _ask_checkpoint(self) -> None:
        if not (marks := self.session.store.checkpoints()):
            key = self.session.keymap.key("checkpoint")
            raise Refusal(f"There are no checkpoints. On the main screen, {key} makes one.")
        choices = [Choice(entry, name, f"entry {entry}") for name, entry in reversed(marks.items())]
        entry = await self.ask.pick("Return to a checkpoint", choices, "Undo takes it back.")
        self.session.do(rewind(str(entry)))
        self.action_close()

    def _page_back(self, start: int | None) -> None:
        page, more = _first_page(self._matching(self.session.store.timeline.log_backwards(start)))
        rows = [row for entry in reversed(page) for row in entry]
        self._show_page(rows, earlier=more, later=start is not None, at=len(rows) - 1)

    def _page_on(self, start: int) -> None:
        page, more = _first_page(self._matching(self.session.store.timeline.log_forwards(start)))
        self._show_page([row for entry in page for row in entry], earlier=start > 1, later=more, at=0)

    def _show_page(self, rows: list[LogRow], earlier: bool, later: bool, at: int) -> None:
        self._rows = list(rows)
        times = {row.logged.entry.clock if row.event.at is None else row.event.at for row in rows}
        moments = map(self.session.campaign.calendar.moment, times)
        self._moment_width = max([NARROWEST_MOMENT, *map(len, moments)])
        if earlier and rows:
            self._rows.insert(0, EARLIER)
            at += 1
        if later and rows:
            self._rows.append(LATER)
        self.rows.show([self._drawn(row) if isinstance(row, LogRow) else row for row in self._rows], at)
        self.show_bottom()

    def _matching(self, log: Iterable[Logged]) -> Iterator[list[LogRow]]:
        wanted, campaign = fold(self.filters.search), self.session.campaign
        for logged in log:
            entry, found = logged.entry, []
            for event in reversed(entry.events):
                if self.filters.only and event.who_id != self._who_id:
                    continue
                if not wanted or wanted in fold(
                    f"{entry.line} {words.report(event, campaign)} {self._marks.get(entry.id, '')}"
                ):
                    found.append(event)
            if found:
                yield [LogRow(logged, event, at == 0) for at, event in enumerate(reversed(found))]

    def _drawn(self, row: LogRow) -> Content:
        entry = row.logged.entry
        calendar, at = self.session.campaign.calendar, row.event.at
        number, moment = entry.id if row.is_first else "", calendar.moment(entry.clock if at is None else at)
        heading = f"{number:>5} {moment:>{self._moment_width}}  "
        line = events.event(row.event, calendar)
        if gone := fate(row.logged):
            line = text((line.plain + gone, Tone.DIM))
        if row.is_first and entry.id in self._marks:
            line += message(f"  ◆ {self._marks[entry.id]}", Tone.KEY)
        return hanging(
            text((heading, Tone.DIM)) if row.is_first or at is not None else " " * len(heading),
            line,
            self.inner_width - SCROLLBAR,
        )


def _first_page(entries: Iterator[list[LogRow]]) -> tuple[list[list[LogRow]], bool]:
    """Returns the entries that fill a page, and whether there are more."""
    page: list[list[LogRow]] = []
    for entry in entries:
        if sum(map(len, page)) >= PAGE:
            return page, True
        page.append(entry)
    return page, False
