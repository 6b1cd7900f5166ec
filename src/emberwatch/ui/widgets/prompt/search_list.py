"""The one search over choices, and the list that shows what it finds."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.cells import cell_len
from textual.content import Content
from textual.widgets.option_list import Option

from emberwatch.model.text import fold
from emberwatch.notation.numbering import shortened_to
from emberwatch.ui.base.text import GAP, NOTHING, fitted, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets.basic.row_list import RowList
from emberwatch.ui.widgets.prompt.question import Choice

T = TypeVar("T")


def matching(choices: Sequence[Choice[T]], search: str) -> list[Choice[T]]:
    """Returns the choices that the search finds, best first. Equally good ones keep their order."""
    if not (wanted := fold(search.strip())):
        return list(choices)
    abbreviated = set(shortened_to(wanted, (choice.label for choice in choices)))

    def rank(choice: Choice[T]) -> int:
        label, also = fold(choice.label), fold(choice.also)
        # A group's name counts only by whole words, or "heal" would find everything under Health.
        group = re.findall(r"\w+", fold(choice.group))
        tests = (
            label == wanted,
            label.startswith(wanted),
            choice.label in abbreviated,
            wanted in label,
            all(word in also or word in group for word in wanted.split()),
        )
        return tests.index(True) if any(tests) else -1

    return sorted((choice for choice in choices if rank(choice) >= 0), key=rank)


class SearchList(RowList, Generic[T]):
    """Lists choices under their groups' headings or, during a search, the best matches first."""

    def __init__(self, draw: Callable[[T, int], Content] | None = None, most: int | None = None) -> None:
        """Makes a list. `draw` takes a value and its place, from 1; by default a row is its label."""
        super().__init__()
        self._draw, self._most = draw, most
        self.found: list[Choice[T]] = []
        self._rows: list[int] = []  # the row of each choice found: headings take rows too

    @property
    def cursor(self) -> int:
        """Returns the index in `found` of the highlighted choice, or -1."""
        return -1 if self.highlighted is None else self._rows.index(self.highlighted)

    @property
    def chosen(self) -> Choice[T] | None:
        return None if self.highlighted is None else self.found[self.cursor]

    def offer(self, choices: Sequence[Choice[T]], search: str = "", on: str = "", cursor: int = 0) -> None:
        """Shows what the search finds, with the cursor on the label `on`, or else at `cursor`."""
        if not (choices or self.found):
            return
        self.found, self._rows = matching(choices, search)[: self._most], []
        options: list[Content | Option] = []
        group = ""
        for choice, row in zip(self.found, self._drawn(), strict=True):
            if choice.group != group and not search.strip():
                group = choice.group
                options.append(Option(message(group, Tone.DIM), disabled=True))
            self._rows.append(len(options))
            options.append(row)
        scrolled = self.scroll_y
        self.set_options(options)
        self.scroll_y = scrolled
        self._highlight(next((at for at, it in enumerate(self.found) if on and it.label == on), cursor))

    def action_move(self, by: int) -> None:
        self._highlight(self.cursor + by)

    def _highlight(self, index: int) -> None:
        if index <= 0:
            self.scroll_y = 0  # so that the first heading shows
        if self._rows:
            self.highlighted = self._rows[max(0, min(index, len(self._rows) - 1))]

    def _drawn(self) -> list[Content]:
        if self._draw:
            return [self._draw(it.value, place) for place, it in enumerate(self.found, start=1)]
        keys = max((len(it.key) for it in self.found), default=0)
        labels = max((cell_len(it.label) for it in self.found if it.detail), default=0)
        return [_row(it, keys, min(labels, self.app.size.width // 2)) for it in self.found]


def _row(choice: Choice[T], key_width: int, label_width: int) -> Content:
    key = text((choice.key.ljust(key_width) + GAP, Tone.KEY)) if key_width else NOTHING
    if not choice.detail:
        return key + message(choice.label)
    return text(key, fitted(message(choice.label), label_width), GAP, message(choice.detail, choice.tone))
