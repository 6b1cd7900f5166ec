"""One line of editable text."""

import re

from rich.cells import cell_len

from emberwatch.model.text import printable
from emberwatch.ui.lines import Line


class Editor:
    """Text that it starts with is a suggestion: typing replaces it, and an editing key keeps it."""

    def __init__(self, text: str = "") -> None:
        self.text, self.caret, self.suggested = text, len(text), bool(text)

    def set(self, text: str) -> None:
        self.text, self.caret, self.suggested = text, len(text), False

    def insert(self, text: str) -> None:
        if self.suggested:
            self.set("")
        self._edit(self.text[: self.caret] + printable(text), self.text[self.caret :])

    def press(self, key: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", self.text),
            "ctrl+a": ("", self.text),
            "end": (self.text, ""),
            "ctrl+e": (self.text, ""),
            "ctrl+u": ("", after),
            "ctrl+k": (before, ""),
        }
        if len(key) == 1:
            self.insert(key)
        elif key == "ctrl+w":
            self._edit(re.sub(r"(?<!\S)\S*\s*$", "", before), after)
        elif key in edits:
            self._edit(*edits[key])

    def line(self, width: int) -> Line:
        """Scrolled so that the caret shows."""
        before, after = self.text[: self.caret][-width:], self.text[self.caret :]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        return [
            (before, "accent underline" if self.suggested else ""),
            (after[:1] or " ", "flash"),
            (after[1:], ""),
        ]

    def _edit(self, before: str, after: str) -> None:
        self.text, self.caret, self.suggested = before + after, len(before), False
