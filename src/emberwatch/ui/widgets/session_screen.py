"""The base of the main screen and of every dialog: questions, news and a footer, under one session."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from inspect import isawaitable

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from emberwatch.ui.base.terminal_app import TerminalApp
from emberwatch.ui.base.text import Hint
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import bars
from emberwatch.ui.widgets.bars import Footer
from emberwatch.ui.widgets.cached import Box
from emberwatch.ui.widgets.passage import Passage
from emberwatch.ui.widgets.prompt_bar import PromptBar
from emberwatch.ui.widgets.question import Cancelled

BOTTOM = 3  # rows: the status and the footer
Flow = Callable[[], Awaitable[object] | None]


class SessionScreen(Screen[None]):
    app = getters.app(TerminalApp)
    AUTO_FOCUS = ""
    # As Textual declares it, a move of the focus repaints the whole screen.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = False
        self.ask = PromptBar(self.show_bottom)
        self._status, self._footer = Passage(id="status"), Footer()

    def compose_bottom(self, *prompts: PromptBar) -> ComposeResult:
        yield Box(self._status, self.ask, *prompts, self._footer, id="bottom")

    def update(self) -> None:
        """Brings the widgets up to date with the session."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # it was styled as it was mounted

    def update_safely(self) -> None:
        self.update()

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        """For the footer: those to show as far as they fit, and those always shown."""
        raise NotImplementedError

    def status(self, width: int) -> Content:
        return bars.news(self.session)

    @property
    def asking(self) -> PromptBar | None:
        return self.ask if self.ask.question else None

    def run(self, flow: Flow) -> None:
        """Runs what a key does. If it has questions, it goes on in a worker while they are answered."""
        with self.session.guarded():
            if isawaitable(rest := flow()):
                self.run_worker(self._finish(rest))
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While a question is open, its keys are its own."""
        return self.asking is None or action == "copy_text"

    def on_mount(self) -> None:
        self._unsubscribe = self.session.subscribe(self._session_changed)
        self._stale = True
        self._show()

    def on_unmount(self) -> None:
        self._unsubscribe()

    def _session_changed(self) -> None:
        """One key may change the session several times, and it is drawn once."""
        if not self._stale:
            self._stale = True
            self.app.call_soon(self._show)

    def _show(self) -> None:
        if self._stale and self.is_attached:
            self._stale = False
            self.update_safely()
            self.show_bottom()

    def show_bottom(self) -> None:
        asking = self.asking
        self._status.display = asking is None
        self._status.show(self.status)
        if asking and asking.question:
            self._footer.offer(asking.question.hints)
        else:
            self._footer.offer(*self.hints())

    async def _finish(self, flow: Awaitable[object]) -> None:
        with self.session.guarded(), suppress(Cancelled):
            await flow
        self.session.notify()
        self._show()
