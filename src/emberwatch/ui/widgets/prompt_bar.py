"""Where questions are asked. It is always mounted, so a question opens as fast as a key acts."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Input, OptionList

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.ui.base.text import CANCEL, NOTHING, Hint, fitted, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets.question import Cancelled, Choice, Question, narrowed
from emberwatch.ui.widgets.text_view import TextView

T = TypeVar("T")
U = TypeVar("U")
MOST_LISTED = 200  # typing narrows a longer list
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
    question: var[Question | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._answer: asyncio.Future[Any] | None = None
        self._shown: list[Choice[Any]] = []
        self._narrowed_by = ""
        self._list = OptionList(compact=True)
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
        """One of a list, which has the likely answer first."""
        hints = [Hint("down", "move", "↑↓"), Hint("enter", "choose"), CANCEL]
        label = text(("Type to narrow:", Tone.DIM))
        question = Question(
            label, hints, remark, list(choices), title=title, warning=warning, otherwise=otherwise
        )
        answer: T = await self.ask(question)
        return answer

    async def ask(self, question: Question, default: str = "") -> Any:
        if self.question:
            self.action_cancel()
        self.question, self._answer = question, asyncio.get_running_loop().create_future()
        answer, was_focused = self._answer, self.screen.focused
        self._open(question, default)
        try:
            return await answer
        finally:
            if self._answer is answer and self.is_attached:
                self.display = False
                self.screen.set_focus(was_focused, scroll_visible=False)
                self.question = None

    def answer(self, value: object) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(value)

    def action_cancel(self) -> None:
        self._fail(Cancelled())

    def action_step(self, by: int) -> None:
        """Moving up from the first suggestion returns to what was typed."""
        if self.question and self._shown:
            at = (-1 if self._list.highlighted is None else self._list.highlighted) + by
            self._list.highlighted = None if at < 0 and self.question.read else max(0, at)

    def action_submit(self) -> None:
        question, typed = self.question, self._input.value.strip()
        if question is None:
            return
        try:
            if self._list.highlighted is not None:
                self.answer(self._shown[self._list.highlighted].value)
            elif question.read:
                self.answer(question.read(typed))
            else:
                raise Refusal(f"Nothing here matches {quoted(typed)}.")
        except Refusal as refusal:
            self._remark.show(message(refusal.cause if refusal.field else str(refusal), Tone.DANGER))
            self._input.select_all()
        except Exception as error:  # backing out, or a bug: either is for the flow that asked
            self._fail(error)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.action_submit()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if (question := self.question) is None or event.value != self._input.value:
            return
        if self._is_a_move(event.value):
            self._input.value = ""
            self.action_step(1 if event.value == "j" else -1)
        elif event.value != self._narrowed_by:
            self._narrowed_by = event.value
            self._remark.show(_remark(question))
            found = narrowed(question.choices, event.value)
            self._offer(
                [question.otherwise(event.value.strip())] if question.otherwise and not found else found
            )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_submit()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()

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
        self._list.styles.height = 1 + min(len(question.choices), int(self.app.size.height * LIST_SHARE))
        self._offer(list(question.choices))
        self.display = True
        self.screen.set_focus(self if question.keys else self._input, scroll_visible=False)

    def _offer(self, choices: list[Choice[Any]]) -> None:
        if not (choices or self._shown):
            return
        self._shown = choices[:MOST_LISTED]
        width = max((cell_len(it.label) for it in self._shown if it.detail), default=0)
        key_width = max((len(it.key) for it in self._shown), default=0)
        self._list.set_options(
            [_option(it, min(width, self.screen.size.width // 2), key_width) for it in self._shown]
        )
        # A suggestion never stands in for what was typed, unless it is moved to.
        takes_text = self.question is not None and self.question.read is not None
        self._list.highlighted = 0 if self._shown and not (takes_text and self._input.value) else None

    def _is_a_move(self, typed: str) -> bool:
        """In a list, j and k move too, unless they could be the start of an answer."""
        if self.question is None or self.question.read or self._narrowed_by or typed not in ("j", "k"):
            return False
        return not any(
            fold(name).startswith(typed) for it in self.question.choices for name in (it.label, it.also)
        )


def _remark(question: Question) -> Content:
    return joined([message(question.warning, Tone.DANGER), message(question.remark, Tone.DIM)], " ")


def _option(choice: Choice[Any], width: int, key_width: int) -> Content:
    key = text((choice.key.ljust(key_width + 2), Tone.KEY)) if key_width else NOTHING
    if not choice.detail:
        return key + message(choice.label)
    return text(key, fitted(message(choice.label), width), "  ", message(choice.detail, choice.tone))
