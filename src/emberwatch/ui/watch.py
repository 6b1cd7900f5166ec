"""The players' screen. It draws only from the players' view, and writes nothing."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from emberwatch.model.refusal import Refusal
from emberwatch.reports.players import players_view
from emberwatch.storage import save_files, settings
from emberwatch.storage.document import Document
from emberwatch.ui.base.terminal_app import POLL, TerminalApp
from emberwatch.ui.widgets import players_board
from emberwatch.ui.widgets.passage import Passage


class WatchApp(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, path: Path, document: Document) -> None:
        super().__init__(settings.load())
        self._path, self._document = path, document
        self._heading, self._board = Passage(classes="bar"), Passage(id="board")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._board)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(POLL, self.poll)

    def on_resize(self) -> None:
        self.call_later(self._show)

    def poll(self) -> None:
        # The last good view stays up while the save is being edited: the message could give a secret away.
        with suppress(Refusal):
            if (document := save_files.load(self._path, unless=self._document)) is not self._document:
                self._document = document
                self._show()

    def _show(self) -> None:
        view = players_view.view(self._document.campaign)
        self._heading.show(partial(players_board.heading, view))
        self._board.show(partial(players_board.board, view, self.size.height - 1))
