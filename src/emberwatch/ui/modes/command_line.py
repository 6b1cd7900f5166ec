"""The `:` line, with completion and history. As the palette it also lists the commands."""

from emberwatch.commands.completion import command_in, complete
from emberwatch.commands.language.spec import Command
from emberwatch.commands.registry import COMMANDS
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line, fit, joined, window
from emberwatch.ui.modes.mode import Page, moved
from emberwatch.ui.modes.questions import Offer, Typing

CYCLE = {"tab": 1, "shift+tab": -1}
STEP = {"up": -1, "down": 1}


class CommandLine(Typing):
    def __init__(self, desk: Desk, listing: bool = False) -> None:
        super().__init__(":")
        self._desk, self._listing = desk, listing
        self._place = 0  # in the list of commands
        self._back = 0  # how far back in history
        self._cycle: tuple[dict[str, str], int] | None = None  # the completions that tab is going round

    def press(self, key: str) -> None:
        cycle, self._cycle = self._cycle, None
        listed = self._listed()
        if listed and (
            key == "tab" or (key == "enter" and listed[self._place].word != self.editor.text.lower())
        ):
            self.editor.set(f"{listed[self._place].word} ")
        elif key == "enter":
            self._run(self.editor.text.strip())
        elif key in CYCLE:
            self._complete(cycle, CYCLE[key])
        elif key in STEP and listed:
            self._place = moved(self._place, STEP[key], len(listed))
        elif key in STEP:
            self._back = moved(self._back, -STEP[key], len(self.stage.typed) + 1)
            self.editor.set(self.stage.typed[-self._back] if self._back else "")
        else:
            self.editor.press(key)
            self._place = 0

    def page(self, width: int, height: int) -> Page | None:
        if not self._listing:
            return None
        if listed := self._listed():
            rows = window(len(listed), self._place, height)
            lines = [paint.row(_summary(listed[place]), place == self._place, width) for place in rows]
            return Page("Commands", lines)
        command = command_in(self.editor.text)
        return Page(command.word, paint.manual(command, width)[:height]) if command else None

    def detail(self) -> Line:
        if listed := self._listed():
            return [(listed[self._place].usage, "dim")]
        options, chosen = self._cycle or (self._completions(), -1)
        command = command_in(self.editor.text)
        if command and chosen < 0 and (not options or self.editor.text.endswith(" ")):
            return [(command.usage, "dim")]
        start = max(0, chosen - 3)
        words = list(enumerate(options))[start : start + 40]
        return joined(([(word, "flash" if place == chosen else "dim")] for place, word in words), ("  ", ""))

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("tab", "complete"),
            ("↑↓", "move" if self._listed() else "history"),
            ("enter", "run"),
            ("esc", "cancel"),
        ]

    def _listed(self) -> list[Command]:
        """While the first word is being typed: the commands that it starts, then those it describes."""
        typed = self.editor.text.lower()
        if not self._listing or " " in typed:
            return []
        found = (it for it in COMMANDS.values() if typed in it.word or typed in it.help.lower())
        return sorted(found, key=lambda it: (it.word != typed, not it.word.startswith(typed)))

    def _completions(self) -> dict[str, str]:
        return complete(self.editor.text, self._desk.store.context())

    def _complete(self, cycle: tuple[dict[str, str], int] | None, by: int) -> None:
        options, chosen = cycle or (self._completions(), -1 if by > 0 else 0)
        if options:
            chosen = (chosen + by) % len(options)
            self.editor.set(list(options.values())[chosen])
            self._cycle = (options, chosen) if len(options) > 1 else None

    def _run(self, line: str) -> None:
        self.close()
        if not line:
            return
        self.stage.typed = [*(old for old in self.stage.typed if old != line), line]
        before = self._desk.store.timeline.cursor
        events = self._desk.do(line)
        is_answer = self._desk.store.timeline.cursor == before  # so the log will not show it
        if is_answer and len(events) > 1:
            self.stage.say([])
            self.stage.open(Offer(page=Page(line, [[("  ", ""), *paint.event(each)] for each in events])))


def _summary(command: Command) -> Line:
    return [*fit([(f" {command.word}", "bold")], 14), (command.help.replace("`", ""), "dim")]
