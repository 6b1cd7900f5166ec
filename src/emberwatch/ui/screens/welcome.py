"""The first screen, when there is no campaign to reopen. It stays until one opens."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import Screen

from emberwatch.model.refusal import Refusal
from emberwatch.ui.base.text import NOTHING, Hint, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts import campaigns
from emberwatch.ui.widgets.bars import Footer
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Cancelled, Question

BANNER = lines(
    [
        text(("░", Tone.HP)),
        text(("░█░", Tone.HP)),
        text(("░█", Tone.HP), ("█", Tone.ACCENT), ("█░", Tone.HP)),
        text(("█", Tone.HP), ("███", Tone.ACCENT), ("█", Tone.HP)),
        NOTHING,
        text(("E M B E R W A T C H", Tone.KEY)),
        text(("a party tracker for the referee", Tone.DIM)),
    ]
)
HINTS = Hint("down", "move", "↑↓"), Hint("enter", "open"), Hint("q", "quit")


class Welcome(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "app.quit")]

    def __init__(self, trouble: str) -> None:
        super().__init__()
        self._trouble = trouble
        self._ask, self._footer = PromptBar(), Footer()

    def compose(self) -> ComposeResult:
        yield TextView(BANNER, id="banner")
        yield VerticalGroup(self._ask, self._footer, id="bottom")

    def on_mount(self) -> None:
        self.watch(self._ask, "question", self._show_hints)
        self.run_worker(self._choose())

    def _show_hints(self) -> None:
        if self._ask.question:
            self._footer.offer(self._ask.question.hints)

    async def _choose(self) -> None:
        while True:
            label = message(self._trouble, Tone.DANGER)
            question = Question(
                label, HINTS, "", list(campaigns.openings()), keys=self._take, title="Welcome"
            )
            try:
                opening = await self._ask.ask(question)
                self.post_message(campaigns.CampaignOpened(await opening(self._ask)))
                return
            except Cancelled:
                self._trouble = ""
            except Refusal as refusal:
                self._trouble = str(refusal)

    def _take(self, event: events.Key) -> None:
        if event.key in ("q", "ctrl+c"):
            self.app.exit()
        elif event.key in ("j", "k"):
            self._ask.action_step(1 if event.key == "j" else -1)
