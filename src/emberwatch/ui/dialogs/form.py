"""A form: labelled fields that become one command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, ItemGrid, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Label, Select, TextArea

from emberwatch.model.refusal import Refusal
from emberwatch.ui.base.text import NOTHING, Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.dialog import CANCEL, Dialog, Parts
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.passage import Passage

NARROWEST_FIELD = 34
ROOMY_FROM = 36  # rows of the terminal, for a gap between fields


@dataclass(frozen=True)
class Field:
    word: str  # of the command, and so of a refusal
    label: str
    value: str | bool = ""
    hint: str = ""
    choices: Sequence[str] = ()
    lines: bool = False  # takes several


def _as_text(value: str | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value


class Menu(Select[str], inherit_bindings=False):
    """Enter and the arrows belong to the form, and a first letter chooses without opening the list."""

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
        self.control: Input | TextArea | Menu | Checkbox
        if isinstance(field.value, bool):
            self.control = YesOrNo(field.value)
        elif field.choices:
            self.control = Menu(field.choices, field.value)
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
                return _as_text(ticked)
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


class Form(Dialog):
    """Stays open when its command is refused, with the field at fault marked and selected."""

    DEFAULT_CLASSES = "form"
    WIDEST = 84
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", priority=True),
        Binding("ctrl+s", "accept"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, session: Session, title: str, fields: Sequence[Field], first: str = "") -> None:
        super().__init__(session, title)
        self.fields = {field.word: FieldRow(field) for field in fields}
        self._first = self.fields.get(first) or next(iter(self.fields.values()))
        self.values_at_first = {field.word: _as_text(field.value) for field in fields}
        self._error = Passage(classes="error")

    @property
    def values(self) -> dict[str, str]:
        return {word: row.value for word, row in self.fields.items()}

    def parts(self) -> Parts:
        rows = self.fields.values()
        roomy = "-roomy" if self.app.size.height >= ROOMY_FROM else ""
        grid = ItemGrid(
            *(it for it in rows if not it.field.lines), min_column_width=NARROWEST_FIELD, classes=roomy
        )
        body = VerticalScroll(grid, *(it for it in rows if it.field.lines), can_focus=False)
        return Parts([], body, [self._error, self.buttons("Save")])

    def remark(self, width: int) -> Content:
        row = self._row_of(self.focused)
        return message(row.field.hint, Tone.DIM) if row else NOTHING

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        offered = [Hint("tab", "next field")]
        if isinstance(self.focused, TextArea):
            return [*offered, Hint("enter", "new line"), Hint("ctrl+s", "save")], [CANCEL]
        if isinstance(self.focused, Menu | Checkbox):
            offered.append(Hint("space", "change"))
        return [*offered, Hint("enter", "save")], [CANCEL]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """In a note, and in a list that has dropped down, Enter is theirs."""
        if action == "enter":
            return isinstance(self.focused, Input | Menu | Checkbox)
        return super().check_action(action, parameters)

    def on_mount(self) -> None:
        self.set_focus(self._first.control)

    def on_descendant_focus(self) -> None:
        current = self._row_of(self.focused)
        for row in self.fields.values():
            row.label.set_class(row is current, "-current")
        self.show_bottom()

    def action_enter(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        with self.session.guarded():
            try:
                self.accept()
            except Refusal as refusal:
                self._mark(refusal)
            else:
                self.action_close()

    def field_at_fault(self, refusal: Refusal) -> str | None:
        return refusal.field

    def _mark(self, refusal: Refusal) -> None:
        faulty = self.fields.get(self.field_at_fault(refusal) or "")
        for row in self.fields.values():
            row.set_class(row is faulty, "-faulty")
        self._error.show(message(refusal.cause))
        if faulty:
            self.set_focus(faulty.control)
            if isinstance(faulty.control, Input):
                faulty.control.select_all()

    def _row_of(self, widget: Widget | None) -> FieldRow | None:
        return next((it for it in widget.ancestors if isinstance(it, FieldRow)), None) if widget else None
