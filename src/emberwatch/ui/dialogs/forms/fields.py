"""The fields of a form, and the widgets that edit them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input, TextArea

from emberwatch.ui.base.text import fitted, message, spread, text
from emberwatch.ui.base.theme import Tone

YES, NO = "yes", "no"


@dataclass(frozen=True)
class Field:
    word: str  # of the command, and so of a refusal
    label: str
    value: str | bool = ""
    hint: str = ""
    choices: Sequence[str] = ()
    lines: bool = False  # takes several
    tab: str = "Sheet"  # shown only in a form that has more than one

    @property
    def is_yes_or_no(self) -> bool:
        return isinstance(self.value, bool)

    def drawn(self, line: str, width: int) -> Content:
        """Returns one line of a value of this field, at exactly this width."""
        if self.choices:
            return spread(message(line), text(("▼", Tone.DIM)), width)
        if self.is_yes_or_no:
            line = f"[x] {YES}" if line == YES else f"[ ] {NO}"
        return fitted(message(line), width)


def as_text(value: str | bool) -> str:
    if isinstance(value, bool):
        return YES if value else NO
    return value


class Chooser(Widget, can_focus=True):
    """Edits a yes or no, or one of a list. A list is chosen from by first letters, or with ← and →."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("right", "turn(1)"), Binding("left", "turn(-1)")]
    value = reactive("")

    def __init__(self, field: Field, value: str) -> None:
        super().__init__()
        self._field, self._typed = field, ""
        self.value = value

    def render(self) -> Content:
        return self._field.drawn(self.value, self.size.width)

    def action_turn(self, by: int) -> None:
        if choices := self._field.choices:
            self.value = choices[(choices.index(self.value) + by) % len(choices)]

    def on_key(self, event: events.Key) -> None:
        if not (event.character or "").isalpha():
            return
        for typed in f"{self._typed}{event.character}".lower(), f"{event.character}".lower():
            if found := next((it for it in self._field.choices if it.startswith(typed)), None):
                self.value, self._typed = found, typed
                return

    async def on_click(self) -> None:
        await self.run_action("screen.change")


class NoteArea(TextArea):
    """Edits several lines, starting at their end."""

    def __init__(self, value: str) -> None:
        super().__init__(value, compact=True, highlight_cursor_line=False)

    @property
    def value(self) -> str:
        return self.text

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)


Editor = Input | NoteArea | Chooser


def editor_for(field: Field, value: str) -> Editor:
    if field.choices or field.is_yes_or_no:
        return Chooser(field, value)
    editor = NoteArea(value) if field.lines else Input(value, compact=True)
    editor.cursor_blink = False
    return editor
