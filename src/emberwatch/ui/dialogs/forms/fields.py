"""The fields of a form, and the controls that they are filled in with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Checkbox, Input, Label, Select, TextArea

from emberwatch.ui.base.text import message


@dataclass(frozen=True)
class Field:
    word: str  # of the command, and so of a refusal
    label: str
    value: str | bool = ""
    hint: str = ""
    choices: Sequence[str] = ()
    lines: bool = False  # takes several
    tab: str = "Sheet"  # shown only in a form that has more than one


def as_text(value: str | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value


class Dropdown(Select[str], inherit_bindings=False):
    """Chooses by first letters, or with ← and →. Enter, ↑ and ↓ are left to the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "show_overlay"),
        Binding("right", "turn(1)"),
        Binding("left", "turn(-1)"),
    ]

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__([(it, it) for it in choices], value=value, allow_blank=False, compact=True)
        self._choices, self._typed = choices, ""

    def action_turn(self, by: int) -> None:
        self.value = self._choices[(self._choices.index(str(self.value)) + by) % len(self._choices)]

    def on_key(self, event: events.Key) -> None:
        if self.expanded or not (event.character or "").isalpha():
            return
        for typed in f"{self._typed}{event.character}".lower(), f"{event.character}".lower():
            if found := next((it for it in self._choices if it.startswith(typed)), None):
                self.value, self._typed = found, typed
                return


class YesOrNo(Checkbox):
    """Says which it is in a word, as Textual's box differs only in colour."""

    def __init__(self, ticked: bool) -> None:
        super().__init__(value=ticked, compact=True)

    def render(self) -> Content:
        return Content("[x] yes" if self.value else "[ ] no")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return len("[x] yes")


class FieldRow(HorizontalGroup):
    def __init__(self, field: Field) -> None:
        super().__init__(classes="-lines" if field.lines else "")
        self.field, self.label = field, Label(message(field.label))
        self.control: Input | TextArea | Dropdown | Checkbox
        if isinstance(field.value, bool):
            self.control = YesOrNo(field.value)
        elif field.choices:
            self.control = Dropdown(field.choices, field.value)
        else:
            self.control = (
                TextArea(field.value, compact=True, highlight_cursor_line=False)
                if field.lines
                else Input(field.value, compact=True)
            )
            self.control.cursor_blink = False

    @property
    def value(self) -> str:
        match self.control:
            case Checkbox(value=ticked):
                return as_text(ticked)
            case TextArea():
                return self.control.text
        return str(self.control.value)

    def compose(self) -> ComposeResult:
        yield from (self.label, self.control)

    def on_mount(self) -> None:
        if isinstance(self.control, TextArea):
            self.control.move_cursor(self.control.document.end)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Label):
            self.control.focus()
