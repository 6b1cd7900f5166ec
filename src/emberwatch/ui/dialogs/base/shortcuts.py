"""A dialog's keys: each is declared once, and its hint is made from that."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from textual.binding import Binding
from textual.screen import Screen

from emberwatch.ui.base.text import Hint


class HintAt(Enum):
    FOOTER = auto()  # in the order declared, as far as they fit
    CORNER = auto()  # always shown, at the right of the footer
    BOX = auto()  # in the dialog itself


@dataclass(frozen=True)
class Shortcut(Binding):
    """A binding that says where and when its hint shows. Each function is given the dialog."""

    place: HintAt = HintAt.FOOTER
    when: Callable[[Any], object] = lambda dialog: True  # only the hint depends on it, not the key
    describe: Callable[[Any], str] | None = None  # for a description that changes


CANCEL = Shortcut("escape", "close", "cancel", place=HintAt.CORNER)
ROW = Shortcut("down", "leave_to_widget", "row", key_display="↑↓")


def hints_of(dialog: Screen[None], place: HintAt) -> list[Hint]:
    """Returns the hints that show there now: the dialog's own, then those that it inherits."""
    declared: dict[str, Shortcut] = {}
    for base in type(dialog).__mro__:
        for it in vars(base).get("BINDINGS", ()):
            if isinstance(it, Shortcut):
                declared.setdefault(it.key.split(",")[0], it)
    return [
        Hint(key, it.describe(dialog) if it.describe else it.description, it.key_display or "")
        for key, it in declared.items()
        if it.place is place and it.show and it.when(dialog)
    ]
