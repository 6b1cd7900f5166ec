"""The `:` line, with completion and history. As the search it also lists what is found."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content

from emberwatch.commands.completion import command_in, complete
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.ui.base.text import CANCEL, GAP, LIST_HINTS, Hint, clickable, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice, Question

T = TypeVar("T")
MOST_COMPLETIONS = 40
INVITATION = "Type what you want to do, a name, a rule or a whole command."
GUESSED = "Nothing has all those words. Move down to one that has some."


class Found(NamedTuple):
    matches: Sequence[Choice[Any]]
    guesses: Sequence[Choice[Any]] = ()  # which Enter takes only once they are moved to


Find = Callable[[str], Found]


class CommandLine(PromptBar):
    MOST_ROWS = 14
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
        self._find: Find | None = None  # while it is the search

    async def command(self) -> str:
        """Asks for a command line."""
        hints = [Hint("tab", "complete"), Hint("up", "history", "↑↓"), Hint("enter", "run"), CANCEL]
        self._back, self._completions, self._find = 0, {}, None
        line: str = await self.ask(Question(text((":", Tone.KEY)), hints, read=str))
        return line

    async def search(self, rows: Sequence[Choice[T | str]], find: Find, begun: str = "") -> T | str:
        """Returns the value chosen or, if nothing is found, the line. A choice of text is only written.

        `rows` are shown until something is typed, and from then on what `find` returns.
        """
        hints = [*LIST_HINTS, Hint("tab", "complete")]
        self._back, self._completions, self._find = 0, {}, find
        whom = listed(names(self._session.targets), "and", most=4)
        title = f"Actions go to {whom}" if whom else ""
        question = Question(text(("Find:", Tone.KEY)), hints, INVITATION, rows, str, title=title, begun=begun)
        chosen: T | str = await self.ask(question)
        return chosen

    def remember(self, line: str) -> None:
        self._history = [*(old for old in self._history if old != line), line]

    def action_step(self, by: int) -> None:
        if self._list.found:
            self._list.action_move(by)
        else:
            self._back = max(0, min(len(self._history), self._back - by))
            self._write(self._history[-self._back] if self._back else "")

    def action_submit(self) -> None:
        chosen = self._list.chosen
        if chosen is None:
            self.answer(self._input.value.strip())
        elif not isinstance(chosen.value, str):
            self.answer(chosen.value)
        elif self._input.value.lower().startswith(chosen.value):  # its word is written already
            self.answer(self._input.value.strip())
        else:
            self._write(chosen.value)

    def action_complete(self, by: int) -> None:
        if (chosen := self._list.chosen) and isinstance(chosen.value, str) and " " not in self._input.value:
            self._write(chosen.value)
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
        """Lists what is found, and offers completions."""
        if typed != self._narrowed_by:
            self._narrowed_by = typed
            self._offer(question, typed)
        if not self._is_cycling():
            self._find_completions()
        self._remark.show(self._advice())

    def _offer(self, question: Question, search: str) -> None:
        typed = self._input.value.strip()
        matches, guesses = self._find(typed) if self._find and typed else Found(question.choices)
        self._list.show_found([*matches, *guesses], not typed)
        if not matches:
            self._list.highlighted = None

    def _advice(self) -> Content:
        command = command_in(self._input.value, self._session.campaign)
        if command and self._chosen < 0 and (not self._completions or self._input.value.endswith(" ")):
            return message(command.usage, Tone.DIM)
        if self._find and not command and self._chosen < 0:
            nothing = GUESSED if self._list.found else "Nothing is found."
            return message(INVITATION if self._list.chosen else nothing, Tone.DIM)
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

    def _write(self, line: str) -> None:
        self._input.value = line
        self._input.cursor_position = len(line)
