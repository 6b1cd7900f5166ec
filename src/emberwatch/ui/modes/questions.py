"""Asking for a word, for one of a list, or for a yes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.cells import cell_len

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.notation.numbering import shortened_to
from emberwatch.ui import paint
from emberwatch.ui.lines import Line, clip, column, width_of, window
from emberwatch.ui.modes.editor import Editor
from emberwatch.ui.modes.mode import ARROWS, MOVES, Mode, Page, Question, moved

TALLEST = 12  # rows of a list, so that most of the roster stays in view


class Typing(Mode):
    """A mode with a line to type on."""

    def __init__(self, label: str, text: str = "") -> None:
        self.label, self.editor = label, Editor(text)

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())

    def typing(self, width: int) -> Line:
        label = [*clip([(self.label, "key")], width * 2 // 3), (" ", "")]
        return label + self.editor.line(width - width_of(label))


class Prompt(Typing, Question):
    def __init__(self, label: str, suggested: str = "", hint: str = "", optional: bool = False) -> None:
        super().__init__(f"{label}:", suggested)
        self._hint, self._optional = hint, optional

    def press(self, key: str) -> None:
        if key != "enter":
            self.editor.press(key)
        elif self.editor.text.strip() or self._optional:
            self.answer(self.editor.text.strip())
        else:
            self.cancel()

    def ask_again(self) -> bool:
        self.editor.suggested = True
        return True

    def detail(self) -> Line:
        return [(self._hint, "dim")]

    def keys(self) -> list[tuple[str, str]]:
        return [("enter", "accept"), ("esc", "cancel")]


class Choice(NamedTuple):
    value: str
    label: str = ""  # otherwise its value
    detail: str = ""
    ink: str = "dim"


class Picker(Typing, Question):
    """A list, with the likely answer first. Typing narrows it."""

    def __init__(self, title: str, choices: Iterable[Choice], hint: str = "") -> None:
        super().__init__("Type to narrow:")
        self._title, self._hint, self._place = title, hint, 0
        self._choices = [choice._replace(label=choice.label or choice.value) for choice in choices]

    @property
    def shown(self) -> list[Choice]:
        typed = fold(self.editor.text.strip())
        meant = set(shortened_to(typed, (choice.label for choice in self._choices)))
        found = [choice for choice in self._choices if typed in fold(choice.label) or choice.label in meant]
        if not typed:
            return found
        return sorted(found, key=lambda it: (fold(it.label) != typed, not fold(it.label).startswith(typed)))

    def press(self, key: str) -> None:
        shown = self.shown
        if key == "enter":
            if not shown:
                raise Refusal(f"Nothing here matches {quoted(self.editor.text)}.")
            self.answer(shown[moved(self._place, 0, len(shown))].value)
        elif by := self._movement(key):
            self._place = moved(self._place, by, len(shown))
        else:
            self.editor.press(key)
            self._place = 0

    def page(self, width: int, height: int) -> Page:
        shown, room = self.shown, min(len(self._choices), height, TALLEST)
        name_width = min(width * 2 // 3, max(cell_len(choice.label) for choice in self._choices) + 2)
        lines = []
        for place in window(len(shown), self._place, room):
            _, label, detail, ink = shown[place]
            name = column([(label, "")], name_width) if detail else [(label, "")]
            lines.append(paint.row([(" ", ""), *name, (detail, ink)], place == self._place, width))
        more = [(f"{self._place + 1} of {len(shown)}", "dim")] * (len(shown) > room)
        return Page(self._title, lines + [[] for _ in range(room - len(lines))], more)

    def detail(self) -> Line:
        return [(self._hint, "dim")]

    def keys(self) -> list[tuple[str, str]]:
        return [("↑↓", "move"), ("enter", "choose"), ("esc", "cancel")]

    def _movement(self, key: str) -> int:
        """j and k move too, unless they could be the start of an answer."""
        spelling = self.editor.text or any(fold(choice.label).startswith(key) for choice in self._choices)
        return ({"tab": 1, "shift+tab": -1} | (ARROWS if spelling else MOVES)).get(key, 0)


class Confirm(Question):
    """The one question that undo does not replace: a key that kills."""

    def __init__(self, warning: str) -> None:
        self._warning = warning

    def press(self, key: str) -> None:
        if key in ("y", "Y"):  # not Enter, which has only just chosen the Injury
            self.answer("yes")
        else:
            self.cancel()
            self.stage.say([("Cancelled: nobody died.", "")])

    def pending(self) -> Line:
        return [(f" {self._warning} ", "alarm")]

    def keys(self) -> list[tuple[str, str]]:
        return [("y", "yes"), ("any other key", "no")]


class Offer(Mode):
    """Never blocks play: any key but its own dismisses it, and then acts as usual."""

    shows_news = True

    def __init__(
        self, label: str = "", accept: Callable[[], object] | None = None, page: Page | None = None
    ) -> None:
        self._label, self._accept, self._page = label, accept, page

    def press(self, key: str) -> None:
        self.close()
        if key == "y" and self._accept:
            self._accept()
        elif key != "enter":
            self.stage.press(key)

    def page(self, width: int, height: int) -> Page | None:
        if self._page and len(lines := self._page.lines) > height:
            return self._page._replace(
                lines=[*lines[: height - 1], [(f" and {len(lines) - height + 1} more", "dim")]]
            )
        return self._page

    def detail(self) -> Line:
        return [("Press ", "accent"), ("y", "key"), (f" to {self._label}.", "accent")] if self._accept else []

    def keys(self) -> list[tuple[str, str]]:
        return [*[("y", self._label)] * bool(self._accept), ("any other key", "plays on")]
