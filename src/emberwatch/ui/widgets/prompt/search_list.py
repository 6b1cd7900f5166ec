"""The one search over choices, and the list that shows what it finds."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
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
# Words that a search may have, and its match may lack.
FILLERS = {"a", "an", "the", "my", "is", "to", "of", "for", "someone"}
MOST_NEAR = 5


def matching(choices: Sequence[Choice[T]], search: str) -> list[Choice[T]]:
    """Returns the choices that the search finds, best first. Equally good ones keep their order."""
    if not (wanted := fold(search.strip())):
        return list(choices)
    abbreviated = set(shortened_to(wanted, (choice.label for choice in choices)))

    words = [word for word in wanted.split() if word not in FILLERS] or [wanted]

    def rank(choice: Choice[T]) -> int:
        label, aliases = fold(choice.label), [fold(it) for it in choice.aliases]
        everything = " ".join([label, *aliases, fold(choice.also)])
        # A group's name counts only by whole words, or "heal" would find everything under Health.
        group = re.findall(r"\w+", fold(choice.group))
        tests = (
            label == wanted,
            wanted in aliases,
            label.startswith(wanted),
            choice.label in abbreviated,
            any(it.startswith(wanted) for it in aliases),
            wanted in label,
            all(word in everything or word in group for word in words),
        )
        return tests.index(True) if any(tests) else -1

    ranked = sorted((rank(choice), at) for at, choice in enumerate(choices))
    return [choices[at] for place, at in ranked if place >= 0]


def nearest(choices: Sequence[Choice[T]], search: str) -> list[Choice[T]]:
    """Returns a few choices that have some of the search's words. A word that fewer have counts for more."""
    vocabularies = [re.findall(r"\w+", fold(" ".join([it.label, *it.aliases]))) for it in choices]
    scores = Counter[int]()
    for word in {it.removesuffix("s") for it in fold(search).split() if it not in FILLERS}:
        having = [at for at, its in enumerate(vocabularies) if any(it.startswith(word) for it in its)]
        scores.update({at: len(choices) // len(having) for at in having if len(word) > 1})
    return [choices[at] for at, _ in scores.most_common(MOST_NEAR)]


class SearchList(RowList, Generic[T]):
    """Lists choices under their groups' headings or, during a search, the best matches first."""

    def __init__(self, draw: Callable[[T, int], Content] | None = None, is_lazy: bool = False) -> None:
        """Makes a list. `draw` takes a value and its place, from 1; by default a row is its label.

        A lazy list draws its rows only as they are about to scroll into sight.
        """
        super().__init__()
        self._draw, self._is_lazy = draw, is_lazy
        self._undrawn: Iterator[Content | Option] = iter(())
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
        found = matching(choices, search)
        named = (at for at, it in enumerate(found) if on and it.label == on)
        self.show_found(found, has_headings=not search.strip(), cursor=next(named, cursor))

    def show_found(self, found: Sequence[Choice[T]], has_headings: bool, cursor: int = 0) -> None:
        """Shows these choices, in this order."""
        if not (found or self.found):
            return
        self.found, self._rows = list(found), []
        headings: dict[int, str] = {}  # by the index of the choice under each
        for at, choice in enumerate(found):
            if has_headings and choice.group != (found[at - 1].group if at else ""):
                headings[at] = choice.group
            self._rows.append(at + len(headings))
        scrolled, self._undrawn = self.scroll_y, iter(())
        self.clear_options()
        self._undrawn = self._drawn(headings)
        self._draw_from(int(scrolled))
        self.scroll_y = scrolled
        self._highlight(cursor)

    def action_move(self, by: int) -> None:
        self._highlight(self.cursor + by)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._draw_from(int(new_value))

    def _highlight(self, index: int) -> None:
        if index <= 0:
            self.scroll_y = 0  # so that the first heading shows
        if self._rows:
            row = self._rows[max(0, min(index, len(self._rows) - 1))]
            self._draw_from(row)
            self.highlighted = row

    def _draw_from(self, row: int) -> None:
        """Makes sure that the rows are drawn as far as a screenful beyond this one."""
        wanted = max(0, row + self.app.size.height - self.option_count) if self._is_lazy else None
        self.add_options(islice(self._undrawn, wanted))

    def _drawn(self, headings: dict[int, str]) -> Iterator[Content | Option]:
        keys = max((len(it.key) for it in self.found), default=0)
        labels = min(
            max((cell_len(it.label) for it in self.found if it.detail), default=0), self.app.size.width // 2
        )
        for at, it in enumerate(self.found):
            if at in headings:
                yield Option(message(headings[at], Tone.DIM), disabled=True)
            yield self._draw(it.value, at + 1) if self._draw else _row(it, keys, labels)


def _row(choice: Choice[T], key_width: int, label_width: int) -> Content:
    key = text((choice.key.ljust(key_width) + GAP, Tone.KEY)) if key_width else NOTHING
    if not choice.detail:
        return key + message(choice.label)
    return text(key, fitted(message(choice.label), label_width), GAP, message(choice.detail, choice.tone))
