"""The base of the main screen and of every dialog: questions, news and a footer, under one session."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from inspect import isawaitable

from textual import events, getters, on
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive, var
from textual.screen import Screen
from textual.widget import Widget

from emberwatch.ui.base.terminal_app import TerminalApp
from emberwatch.ui.base.text import Hint
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import status
from emberwatch.ui.widgets.bars import Footer
from emberwatch.ui.widgets.basic.cached import Box
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.menu import Menu
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Cancelled, CharacterClicked

BOTTOM = 3  # rows: the status and the footer
STATUS_ROWS, MOST_STATUS_ROWS, STATUS_PADDING = 2, 6, 2  # as in the stylesheet
Flow = Callable[[], Awaitable[object] | None]


class Bottom(Box):
    # As Textual declares it, each change of height lays the whole screen out a second time.
    virtual_size = Reactive(Size(0, 0), repaint=False)


class SessionScreen(Screen[None]):
    """Draws one session. Its widgets watch `revision`, and read the session again when that changes."""

    app = getters.app(TerminalApp)
    AUTO_FOCUS = ""
    # As Textual declares it, a move of the focus repaints the whole screen.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    virtual_size = Reactive(Size(0, 0), repaint=False)  # as in `Bottom`, for the menu
    revision = var(0, init=False)  # of the session, as last drawn

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.set_reactive(SessionScreen.revision, session.revision)
        self.ask = PromptBar()
        self.menu = self.ask if self.is_modal else Menu(BOTTOM)  # a dialog opens faster without its own
        self._status, self._footer = TextView(id="status"), Footer()

    def compose_bottom(self, *prompts: PromptBar) -> ComposeResult:
        for prompt in self.ask, *prompts:
            self.watch(prompt, "question", self.show_bottom, init=False)
        yield Bottom(self._status, self.ask, *prompts, self._footer, id="bottom")
        if self.menu is not self.ask:
            self.watch(self.menu, "question", self.show_bottom, init=False)
            yield self.menu

    def update(self) -> None:
        """Brings the widgets up to date with the session."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # it was styled as it was mounted

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        """Returns the footer's hints: those to show as far as they fit, and those always shown."""
        raise NotImplementedError

    def status(self, width: int) -> Content:
        return status.news(self.session, width)

    def rows_under_status(self) -> int:
        """Returns how many rows of the page a long status covers."""
        width = max(1, self.app.size.width - STATUS_PADDING)
        return max(0, min(MOST_STATUS_ROWS, self.status(width).get_height({}, width)) - STATUS_ROWS)

    @property
    def asking(self) -> PromptBar | None:
        return next((it for it in (self.ask, self.menu) if it.question), None)

    def run(self, flow: Flow) -> None:
        """Runs what a key does. If it has questions, it goes on in a worker while they are answered."""
        with self.session.guarded():
            if isawaitable(rest := flow()):
                self.run_worker(self._finish(rest))
        self.sync()

    def is_bound(self, key: str) -> bool:
        return key in self.active_bindings

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disables the screen's keys while a question is open."""
        return self.asking is None or action == "copy_text"

    def on_mount(self) -> None:
        # Its widgets were mounted first, so they are updated first.
        self.watch(self, "revision", self.redraw)

    @on(events.MouseDown)
    def _close_menu_on_a_click_elsewhere(self, event: events.MouseDown) -> None:
        """Spares the footer, whose hints are the menu's own."""
        is_inside = any(it.region.contains_point(event.screen_offset) for it in (self.menu, self._footer))
        if isinstance(self.asking, Menu) and not is_inside:
            self.menu.action_cancel()

    def sync(self) -> None:
        """Draws the session if it has changed. One key may change it several times, and it is drawn once."""
        self.revision = self.session.revision

    def redraw(self) -> None:
        self.update()
        self.show_bottom()

    def show_bottom(self) -> None:
        asking = self.asking
        self._status.display = asking is None or isinstance(asking, Menu)
        self._status.show(self.status)
        if asking and asking.question:
            self._footer.offer(asking.question.hints)
        else:
            self._footer.offer(*self.hints())

    async def _finish(self, flow: Awaitable[object]) -> None:
        with self.session.guarded(), suppress(Cancelled):
            try:
                await flow
            except CharacterClicked:
                self.session.say("That click closed the question, and left it unanswered.")
        self.session.notify()
        self.sync()
