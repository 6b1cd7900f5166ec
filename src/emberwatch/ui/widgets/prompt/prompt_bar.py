"""Where questions are asked. It is always mounted, so a question opens as fast as a key acts."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import Input, OptionList

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.ui.base.input_gate import GatedApp
from emberwatch.ui.base.text import CANCEL, LIST_HINTS, Hint, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Cancelled, CharacterClicked, Choice, Question
from emberwatch.ui.widgets.prompt.search_list import SearchList

T = TypeVar("T")
U = TypeVar("U")
PAGE = 10
LIST_SHARE = 0.55  # of the screen's height, at most


class PromptBar(VerticalGroup, can_focus=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c", "cancel"),
        Binding("enter", "submit"),
        Binding("down,tab", "step(1)"),
        Binding("up,shift+tab", "step(-1)"),
        Binding("pagedown", f"step({PAGE})"),
        Binding("pageup", f"step(-{PAGE})"),
    ]
    app = getters.app(GatedApp)
    MOST_ROWS = 100  # of its list
    question: var[Question | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._answer: asyncio.Future[Any] | None = None
        self._narrowed_by = ""
        self._list = SearchList[Any](is_lazy=True)
        self._label, self._remark = TextView(classes="label"), TextView(classes="remark")
        self._input = Input(compact=True, select_on_focus=False)
        self._input.cursor_blink = self._list.can_focus = False
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._list
        yield Horizontal(self._label, self._input)
        yield self._remark

    async def text(
        self,
        label: str,
        read: Callable[[str], T],
        default: str = "",
        remark: str = "",
        suggestions: Sequence[Choice[U]] = (),
        optional: bool = False,
    ) -> T | U:
        """Asks until `read` accepts what is typed, or a suggestion is chosen."""

        def read_or_cancel(typed: str) -> T:
            if not (typed or optional):
                raise Cancelled
            return read(typed)

        hints = [Hint("enter", "accept"), CANCEL]
        if suggestions:
            hints.insert(1, Hint("down", "used before", "↑↓"))
        question = Question(message(f"{label}:", Tone.KEY), hints, remark, suggestions, read_or_cancel)
        answer: T | U = await self.ask(question, default)
        return answer

    async def pick(
        self,
        title: str,
        choices: Iterable[Choice[T]],
        remark: str = "",
        warning: str = "",
        otherwise: Callable[[str], Choice[T]] | None = None,
    ) -> T:
        """Asks for one of the choices. Give the likely answer first."""
        label = text(("Type to narrow:", Tone.DIM))
        question = Question(
            label, LIST_HINTS, remark, list(choices), title=title, warning=warning, otherwise=otherwise
        )
        answer: T = await self.ask(question)
        return answer

    async def ask(self, question: Question, default: str = "", cursor: int = 0) -> Any:
        if self.question:
            self.action_cancel()
        self.question, self._answer = question, asyncio.get_running_loop().create_future()
        answer, was_focused = self._answer, self.screen.focused
        self._open(question, default)
        if cursor:
            self.action_step(cursor)
        try:
            return await answer
        finally:
            if self._answer is answer and self.is_attached:
                self.display = False
                self.screen.set_focus(was_focused, scroll_visible=False)
                self.question = None

    @property
    def cursor(self) -> int:
        """Returns the place of the highlighted choice, in the open question or else in the last."""
        return self._list.cursor

    def answer(self, value: object) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(value)

    def action_cancel(self) -> None:
        self._fail(Cancelled())

    def cancel_for_click(self, name: str, marks: bool) -> None:
        self._fail(CharacterClicked(name, marks))

    def action_step(self, by: int) -> None:
        """Moves through the list. Up from the first suggestion returns to what was typed."""
        if self.question and self.question.read and self._list.cursor + by < 0:
            self._list.highlighted = None
        else:
            self._list.action_move(by)

    def action_submit(self) -> None:
        question, typed = self.question, self._input.value.strip()
        if question is None:
            return
        try:
            if chosen := self._list.chosen:
                self.answer(chosen.value)
            elif question.read:
                self.answer(question.read(typed))
            else:
                raise Refusal(f"Nothing here matches {quoted(typed)}.")
        except Refusal as refusal:
            self._remark.show(message(refusal.cause if refusal.field else str(refusal), Tone.DANGER))
            self._input.select_all()
        except Exception as error:  # backing out, or a bug: either is for the flow that asked
            self._fail(error)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _submitted(self, event: Message) -> None:
        event.stop()
        if not self.app.is_right_click:  # which asks for a menu, and is no answer
            self.action_submit()

    @on(OptionList.OptionHighlighted)
    def _keep_from_the_screen(self, event: Message) -> None:
        event.stop()

    @on(Input.Changed)
    def _input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.question and event.value == self._input.value:
            self._typed(self.question, event.value)

    def _typed(self, question: Question, typed: str) -> None:
        """Narrows the list to what is typed."""
        if self._is_a_move(question, typed):
            self._input.value = ""
            self.action_step(1 if typed == "j" else -1)
        elif typed != self._narrowed_by:
            self._narrowed_by = typed
            self._remark.show(_remark(question))
            self._offer(question, typed)

    def on_key(self, event: events.Key) -> None:
        if self.question and self.question.keys:
            self.question.keys(event)

    def _fail(self, error: Exception) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(error)

    def _open(self, question: Question, default: str) -> None:
        self._narrowed_by = self._input.value = question.begun or default
        if question.begun:
            self._input.action_end()
        else:
            self._input.select_all()
        self._input.display, self.can_focus = question.keys is None, question.keys is not None
        self.set_class(question.keys is not None, "-keys")
        self._label.styles.width = question.label.cell_length + 1
        self._label.show(question.label)
        self._remark.show(_remark(question))
        self._list.border_title = message(question.title, Tone.KEY)
        self._list.display = bool(question.choices)
        # It keeps its height as it is narrowed, so that nothing jumps.
        room = min(self.MOST_ROWS, int(self.app.size.height * LIST_SHARE))
        self._list.styles.height = 1 + min(len(question.choices), room)
        self._offer(question, "")
        self.display = True
        self.screen.set_focus(self if question.keys else self._input, scroll_visible=False)

    def _offer(self, question: Question, search: str) -> None:
        self._list.offer(question.choices, search)
        if question.otherwise and search and not self._list.found:
            self._list.offer([question.otherwise(search.strip())])
        if question.read and self._input.value:  # a suggestion stands in for typed text only if moved to
            self._list.highlighted = None

    def _is_a_move(self, question: Question, typed: str) -> bool:
        """Returns whether this is j or k moving through a list, and could not be the start of an answer."""
        if question.read or self._narrowed_by or typed not in ("j", "k"):
            return False
        return not any(
            fold(name).startswith(typed) for it in question.choices for name in (it.label, it.also)
        )


def _remark(question: Question) -> Content:
    return joined([message(question.warning, Tone.DANGER), message(question.remark, Tone.DIM)], " ")
