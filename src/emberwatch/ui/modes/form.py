"""A form: a column of fields that becomes one command."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from emberwatch.model.refusal import Refusal
from emberwatch.ui import paint
from emberwatch.ui.lines import Line, fit, window
from emberwatch.ui.modes.editor import Editor
from emberwatch.ui.modes.mode import Mode, Page

STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
TURNS = {" ": 1, "right": 1, "left": -1}


class Field:
    def __init__(
        self, word: str, label: str, value: object = "", hint: str = "", choices: Sequence[str] = ()
    ) -> None:
        self.word, self.label, self.hint, self.choices = word, label, hint, choices
        self.was = str(value)
        self.editor = Editor(self.was)

    @property
    def value(self) -> str:
        return self.editor.text.strip()

    def press(self, key: str) -> None:
        if not self.choices:
            self.editor.press(key)
        elif key in TURNS:
            self.editor.set(self.choices[(self.choices.index(self.value) + TURNS[key]) % len(self.choices)])
        elif not self.editor.suggested and len(key) == 1 and key.lower() in self.value[1:]:
            pass  # the rest of a word whose first letter has already chosen it
        else:
            self.editor.set(next((it for it in self.choices if it[0] == key.lower()), self.value))

    def line(self, width: int, focused: bool) -> Line:
        if self.choices and focused:
            return paint.tabs(self.choices, self.value)
        return self.editor.line(width) if focused else [(self.value, "")]


def texts(fields: list[Field]) -> tuple[dict[str, str], dict[str, str]]:
    """As they were, and as they are now."""
    return {it.word: it.was for it in fields}, {it.word: it.editor.text for it in fields}


class Form(Mode):
    """Stays open when its command is refused, so that nothing has to be typed again."""

    def __init__(self, title: str, fields: list[Field], submit: Callable[[list[Field]], object]) -> None:
        self._title, self._fields, self._submit = title, fields, submit
        self._place = 0

    def press(self, key: str) -> None:
        if key == "enter":
            self._enter()
        elif key in STEPS:
            self._go_to((self._place + STEPS[key]) % len(self._fields))
        else:
            self._fields[self._place].press(key)

    def _enter(self) -> None:
        try:
            self._submit(self._fields)
        except Refusal as refusal:
            blamed = (place for place, it in enumerate(self._fields) if it.word == refusal.field)
            if (place := next(blamed, self._place)) != self._place:
                self._go_to(place)
            raise
        self.close()

    def _go_to(self, place: int) -> None:
        self._place = place
        editor = self._fields[place].editor
        editor.suggested = bool(editor.text)

    def paste(self, text: str) -> None:
        if not (field := self._fields[self._place]).choices:
            field.editor.insert(text.strip())

    def page(self, width: int, height: int) -> Page:
        column = max(cell_len(field.label) for field in self._fields) + 3
        shown = window(len(self._fields), self._place, height)
        lines = []
        for place in shown:
            field, focused = self._fields[place], place == self._place
            label = fit([(f" {field.label}", "bold" if focused else "dim")], column)
            lines.append(paint.row(label + field.line(width - column - 2, focused), focused, width))
        return Page(self._title, lines, [("↓ more", "dim")] * (shown.stop < len(self._fields)))

    def pending(self) -> Line:
        return [] if self.stage.message_is_trouble else [(self._fields[self._place].hint, "dim")]

    def keys(self) -> list[tuple[str, str]]:
        change = [("space", "change")] * bool(self._fields[self._place].choices)
        return [("tab ↑↓", "field"), *change, ("enter", "save"), ("esc", "cancel")]
