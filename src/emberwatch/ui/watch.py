"""The players' screen. It draws only from the players' view, and writes nothing."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from emberwatch.model.refusal import Refusal
from emberwatch.reports.players import lately, players_view
from emberwatch.storage import read_only, save_files, settings
from emberwatch.storage.history import database
from emberwatch.storage.save.document import Document
from emberwatch.ui.base.terminal_app import POLL, TerminalApp
from emberwatch.ui.base.text import lines
from emberwatch.ui.drawing import players_board
from emberwatch.ui.widgets.basic.cached import Box
from emberwatch.ui.widgets.basic.text_view import TextView

MOST_EVENTS = 60  # enough for a tall terminal
BARS = 2  # rows: the heading and the legend
MARGINS = 2  # columns


class WatchApp(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, path: Path, document: Document) -> None:
        super().__init__(settings.load())
        self._path, self._document = path, document
        self._lately: tuple[lately.Happening, ...] = ()
        self._history_read: int | None = None  # when the history that they came from was written
        self._heading, self._legend = TextView(classes="bar"), TextView(classes="bar")

    def compose(self) -> ComposeResult:
        yield self._heading
        with Box(id="board"):
            yield from (TextView(id="order"), TextView(id="party"))
            for name in "foes", "supplies", "lately":
                section = TextView(id=name, classes="titled")
                section.border_title = name.title()
                yield section
        yield self._legend

    def on_mount(self) -> None:
        self._read_events()
        self._show()
        self.set_interval(POLL, self.poll)

    def on_resize(self) -> None:
        self.call_later(self._show)

    def poll(self) -> None:
        # The last good view stays up while the save is being edited: the message could give a secret away.
        with suppress(Refusal):
            document = save_files.load(self._path, unless=self._document)
            if document is not self._document or self._history_written() != self._history_read:
                self._document = document
                self._read_events()
                self._show()

    def _history_written(self) -> int | None:
        """Returns when the history last changed: a step can be logged and leave the save as it was."""
        with suppress(OSError):
            return database.path_for(self._path).stat().st_mtime_ns
        return None

    def _read_events(self) -> None:
        """Reads the events afresh, or drops them if it cannot: old ones might name someone now hidden."""
        self._lately, self._history_read = (), self._history_written()
        with suppress(Refusal), read_only.opened(self._path) as reading:
            self._document, timeline = reading
            self._lately = lately.happenings(timeline.campaign, timeline.story_backwards(), MOST_EVENTS)

    def _show(self) -> None:
        view = players_view.view(self._document.campaign)
        self._heading.show(partial(players_board.heading, view))
        self._legend.show(partial(players_board.legend, view))
        for name, rows in players_board.sections(view, self._lately, *(self.size - (MARGINS, BARS))).items():
            section = self.query_one(f"#{name}", TextView)
            section.display = bool(rows)
            section.show(lines(rows))
