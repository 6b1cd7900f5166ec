"""The `:` line, with completion and history. As the palette it also lists the commands."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from emberwatch.commands import registry
from emberwatch.commands.completion import command_in, complete
from emberwatch.ui.base.text import CANCEL, GAP, Hint, clickable, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice, Question

MOST_COMPLETIONS = 40


class CommandLine(PromptBar):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._history: list[str] = []
        self._back = 0  # how far back in it
        self._completions: dict[str, str] = {}  # each word, and the line that it would give
        self._chosen = -1  # the one that Tab has reached

    async def command(self, listing: bool) -> str:
        commands = registry.commands_for(self._session.campaign) if listing else []
        choices = [Choice(it.word, it.word, it.help.replace("`", ""), also=it.help) for it in commands]
        arrows = Hint("up", "move" if listing else "history", "↑↓")
        hints = [Hint("tab", "complete"), arrows, Hint("enter", "run"), CANCEL]
        self._back, self._completions = 0, {}
        line: str = await self.ask(Question(text((":", Tone.KEY)), hints, "", choices, str, title="Commands"))
        if line:
            self._history = [*(old for old in self._history if old != line), line]
        return line

    def action_step(self, by: int) -> None:
        if self._list.found:
            super().action_step(by)
        else:
            self._back = max(0, min(len(self._history), self._back - by))
            self._write(self._history[-self._back] if self._back else "")

    def action_submit(self) -> None:
        if (word := self._highlighted_word()) and word != self._input.value.lower():
            self._write(f"{word} ")
        else:
            self.answer(self._input.value.strip())

    def action_complete(self, by: int) -> None:
        if word := self._highlighted_word():
            self._write(f"{word} ")
            return
        if not self._is_cycling():
            self._find_completions()
            self._chosen = -1 if by > 0 else 0
        if self._completions:
            self.action_choose((self._chosen + by) % len(self._completions))

    def action_choose(self, at: int) -> None:
        self._chosen = at
        self._write(list(self._completions.values())[at])

    def _typed(self, question: Question, typed: str) -> None:
        """Lists commands while the first word is being typed, and offers completions."""
        self._list.offer(() if " " in typed else question.choices, typed)
        if not self._is_cycling():
            self._find_completions()
        self._remark.show(self._advice())

    def _advice(self) -> Content:
        command = command_in(self._input.value, self._session.campaign)
        if command and self._chosen < 0 and (not self._completions or self._input.value.endswith(" ")):
            return message(command.usage, Tone.DIM)
        first = max(0, self._chosen - 3)
        words = list(enumerate(self._completions))[first : first + MOST_COMPLETIONS]
        row = (
            clickable(message(it, Tone.FLASH if at == self._chosen else Tone.DIM), f"screen.complete({at})")
            for at, it in words
        )
        return joined(row, GAP).truncate(self._remark.size.width or self.screen.size.width, ellipsis=True)

    def _find_completions(self) -> None:
        self._completions, self._chosen = complete(self._input.value, self._session.store.context()), -1

    def _is_cycling(self) -> bool:
        lines = list(self._completions.values())
        return len(lines) > 1 and self._chosen >= 0 and lines[self._chosen] == self._input.value

    def _highlighted_word(self) -> str | None:
        return chosen.label if (chosen := self._list.chosen) else None

    def _write(self, line: str) -> None:
        self._input.value = line
        self._input.cursor_position = len(line)
