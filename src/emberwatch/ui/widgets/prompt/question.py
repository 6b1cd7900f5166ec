"""What the prompt bar asks, and the choices that it offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from textual import events
from textual.content import Content

from emberwatch.ui.base.text import Hint
from emberwatch.ui.base.theme import Tone

T = TypeVar("T", covariant=True)


class Cancelled(Exception):
    """The referee backed out of a question, which ends the flow that asked it."""


class CharacterClicked(Cancelled):
    """The referee clicked a character instead of answering. A flow that wants a target may catch it."""

    def __init__(self, name: str, marks: bool) -> None:
        super().__init__()
        self.name, self.marks = name, marks


class Choice(NamedTuple, Generic[T]):
    value: T
    label: str
    detail: str = ""
    tone: Tone = Tone.DIM
    key: str = ""  # shown before the label
    also: str = ""  # other words by which a search finds it
    aliases: tuple[str, ...] = ()  # other names for it, which count nearly as much as its label
    group: str = ""  # the heading that it is listed under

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
