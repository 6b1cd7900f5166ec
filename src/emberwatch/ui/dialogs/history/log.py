"""The full log, a page at a time: scroll, search, filter by character, rewind, and fix a mistake."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.events import Click

from emberwatch.commands.topics.history import revert, rewind
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.reports import words
from emberwatch.reports.log import fate
from emberwatch.rules import journal
from emberwatch.ui.base.input_gate import RIGHT_BUTTON
from emberwatch.ui.base.text import NOTHING, hanging, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Parts
from emberwatch.ui.dialogs.base.search_dialog import SEARCH, SearchDialog
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.dialogs.history.correcting import preview_of_a_fix
from emberwatch.ui.dialogs.history.journal import Journal
from emberwatch.ui.dialogs.history.log_page import LogPage, LogRow
from emberwatch.ui.dialogs.history.revert import RevertPreview
from emberwatch.ui.drawing import events
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_list import SCROLLBAR, RowList
from emberwatch.ui.widgets.prompt.question import Choice

READ_AT_ONCE = 1000  # entries, before the next key is taken
READ_BETWEEN_KEYS = 20
SEARCHING = "searching"  # the group of the worker that does it
NARROWEST_MOMENT = len("day 100 00:00")
EARLIER, LATER = text(("↑ earlier", Tone.DIM)), text(("↓ later", Tone.DIM))


class Log(SearchDialog):
    SEARCH_LABEL = "Search the log"
    WIDEST = 160
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", "rewind"),
        Shortcut("f,semicolon", "fix", "fix a mistake"),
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
        self._is_searching = False

    @property
    def _row(self) -> LogRow | None:
        row = self._rows[self.rows.cursor] if self._rows else None
        return row if isinstance(row, LogRow) else None

    def parts(self) -> Parts:
        return Parts([], self.rows, [self.buttons("Rewind to here", "Close")])

    def on_mount(self) -> None:
        self.action_newest()

    def remark(self, width: int) -> Content:
        if self._is_searching and not self._rows:
            return text(("Searching… Esc stops it.", Tone.DIM))
        if (row := self._row) is None:
            return NOTHING if self._rows else text((self._nothing_found(), Tone.DIM))
        entry = row.logged.entry
        said = joined([text((f"Entry {entry.id}", Tone.STRONG)), message(entry.line)], ": ")
        searching = text(("Still searching…", Tone.DIM)) if self._is_searching else NOTHING
        return joined([searching, said]).truncate(2 * width, ellipsis=True)

    def accept(self) -> None:
        self.session.do(rewind(str(self._chosen())))

    def action_revert(self) -> None:
        with self.session.guarded():
            self._open_preview(RevertPreview(self.session, revert(str(self._chosen()))))

    def action_fix(self) -> None:
        self.run(self._fix)

    def on_click(self, event: Click) -> None:
        if event.button == RIGHT_BUTTON and event.widget is self.rows:
            self.action_fix()

    async def _fix(self) -> None:
        self._open_preview(await preview_of_a_fix(self, self._chosen()))

    def _open_preview(self, preview: RevertPreview) -> None:
        position = self.session.store.position

        def close_if_out_of_date(_: None) -> None:
            if self.session.store.position != position:
                self.action_close()

        self.app.push_screen(preview, close_if_out_of_date)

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
        log = self.session.store.timeline.log_backwards(start)
        self._turn_to(LogPage(log, self._matcher(), is_backwards=True, is_from_an_end=start is None))

    def _page_on(self, start: int) -> None:
        log = self.session.store.timeline.log_forwards(start)
        self._turn_to(LogPage(log, self._matcher(), is_backwards=False, is_from_an_end=start == 1))

    def _turn_to(self, page: LogPage) -> None:
        """Shows the page at once. If a search has not filled it yet, the search goes on between keys."""
        self.workers.cancel_group(self, SEARCHING)
        page.read(READ_AT_ONCE)
        self._show(page, page.first_read)
        if not page.is_complete:
            self.run_worker(self._read_on(page), group=SEARCHING)

    async def _read_on(self, page: LogPage) -> None:
        with self.session.guarded():
            while not page.is_complete:
                await asyncio.sleep(0)
                found = len(page.rows)
                page.read(READ_BETWEEN_KEYS)
                if page.is_complete or len(page.rows) > found:
                    self._show(page, self._row or page.first_read)

    def _show(self, page: LogPage, cursor_on: LogRow | None) -> None:
        rows = page.rows
        times = {row.logged.entry.clock if row.event.at is None else row.event.at for row in rows}
        moments = map(self.session.campaign.calendar.moment, times)
        self._moment_width = max([NARROWEST_MOMENT, *map(len, moments)])
        self._is_searching, self._rows = not page.is_complete, list(rows)
        if page.has_earlier and rows:
            self._rows.insert(0, EARLIER)
        if page.has_later and rows:
            self._rows.append(LATER)
        cursor = next((at for at, row in enumerate(self._rows) if row is cursor_on), 0)
        self.rows.show([self._drawn(row) if isinstance(row, LogRow) else row for row in self._rows], cursor)
        self.show_bottom()

    def _matcher(self) -> Callable[[Entry, Event], bool]:
        """Returns the test of whether an event passes the filters."""
        wanted, only, campaign = fold(self.filters.search), self.filters.only, self.session.campaign

        def matches(entry: Entry, event: Event) -> bool:
            if only and event.who_id != self._who_id:
                return False
            return not wanted or wanted in fold(
                f"{entry.line} {words.report(event, campaign)} {self._marks.get(entry.id, '')}"
            )

        return matches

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
