"""Questions that one key answers, in place of typed text."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from textual import events
from textual.content import Content

from emberwatch.ui.base.text import LIST_HINTS, Hint
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice, Question

T = TypeVar("T")


async def any_key(ask: PromptBar, label: Content, hints: Sequence[Hint], remark: str = "") -> str:
    """Returns the next key that is pressed, even Esc."""

    def take(event: events.Key) -> None:
        event.stop()
        ask.answer(_pressed(event))

    pressed: str = await ask.ask(Question(label, hints, remark, keys=take))
    return pressed


async def pick_by_key(
    ask: PromptBar, title: str, label: Content, choices: Sequence[Choice[T]], remark: str = ""
) -> T:
    """Returns one of a list, in which each choice has a key."""
    keys = answer_keys(ask, {choice.key: choice.value for choice in choices})
    chosen: T = await ask.ask(Question(label, LIST_HINTS, remark, choices, keys=keys, title=title))
    return chosen


def answer_keys(ask: PromptBar, answers: Mapping[str, object]) -> Callable[[events.Key], None]:
    """Returns a handler by which each of these keys gives its answer. Otherwise j and k move."""

    def take(event: events.Key) -> None:
        if (pressed := _pressed(event)) in answers:
            event.stop()
            ask.answer(answers[pressed])
        elif pressed in ("j", "k"):
            ask.action_step(1 if pressed == "j" else -1)

    return take


def _pressed(event: events.Key) -> str:
    """Returns the key as the settings and the hints spell it."""
    return event.character if event.character and event.is_printable and event.key != "space" else event.key
