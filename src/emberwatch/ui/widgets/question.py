"""What the prompt bar asks, and the choices that it offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from textual import events
from textual.content import Content

from emberwatch.model.text import fold
from emberwatch.notation.numbering import shortened_to
from emberwatch.ui.base.text import Hint
from emberwatch.ui.base.theme import Tone

T = TypeVar("T")


class Cancelled(Exception):
    """The referee backed out of a question, which ends the flow that asked it."""


class Choice(NamedTuple, Generic[T]):
    value: T
    label: str
    detail: str = ""
    tone: Tone = Tone.DIM
    key: str = ""  # in a menu, the key that chooses it
    also: str = ""  # another name by which typing finds it

    @staticmethod
    def plain(words: Iterable[str]) -> "list[Choice[str]]":
        return [Choice(word, word) for word in words]


@dataclass(eq=False)
class Question:
    label: Content
    hints: Sequence[Hint]
    remark: str = ""
    choices: Sequence[Choice[Any]] = ()
    read: Callable[[str], object] | None = None  # takes typed text as the answer, or refuses it
    keys: Callable[[events.Key], None] | None = None  # takes every key, in place of a text field
    title: str = ""  # of the list
    warning: str = ""  # goes before the remark
    otherwise: Callable[[str], Choice[Any]] | None = None  # offered for typed text that matches no choice
    begun: str = ""  # typed already, so that the next key adds to it


def narrowed(choices: Sequence[Choice[T]], typed: str) -> list[Choice[T]]:
    """The exact match, then those that start so, then those that it is short for or that hold it.

    Last come those that it fits only by their other name.
    """
    wanted = fold(typed.strip())
    meant = set(shortened_to(wanted, (choice.label for choice in choices)))

    def rank(choice: Choice[T]) -> int:
        label, also = fold(choice.label), fold(choice.also)
        tests = (
            label == wanted,
            label.startswith(wanted),
            choice.label in meant,
            wanted in label,
            wanted in also,
        )
        return next((at for at, passed in enumerate(tests) if passed), -1)

    return sorted((choice for choice in choices if rank(choice) >= 0), key=rank) if wanted else list(choices)
