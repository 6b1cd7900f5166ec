"""Asking with the short menu."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from emberwatch.ui.base.text import LIST_HINTS, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.keypress import answer_keys
from emberwatch.ui.widgets.prompt.question import Choice, Question
from emberwatch.ui.widgets.session_screen import SessionScreen

T = TypeVar("T")
MORE = "More…"  # the last row of a menu


async def pick_from_menu(
    screen: SessionScreen, title: str, choices: Sequence[Choice[T]], unlisted: Mapping[str, T] | None = None
) -> T:
    """Returns the choice that is clicked or whose key is pressed. `unlisted` keys answer too."""
    answers = {**(unlisted or {}), **{it.key: it.value for it in choices if it.key}}
    question = Question(
        message("Choose one, or press its key.", Tone.DIM),
        LIST_HINTS,
        choices=choices,
        keys=answer_keys(screen.menu, answers),
        title=title,
    )
    chosen: T = await screen.menu.ask(question)
    return chosen
