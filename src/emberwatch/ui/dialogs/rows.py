"""The lists and tables of a dialog. Enter belongs to the dialog, and a click only moves the cursor."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widgets import DataTable, OptionList

from emberwatch.ui.base.text import Hint

ROW = Hint("down", "row", "↑↓")
SCROLLBAR = 1  # a RowList's takes this from a dialog's inner width
ROW_KEYS: list[BindingType] = [
    Binding("enter", "screen.accept"),
    Binding("down,j", "move(1)"),
    Binding("up,k", "move(-1)"),
]


class RowList(OptionList):
    """For rows of several lines."""

    BINDINGS: ClassVar[list[BindingType]] = ROW_KEYS

    def __init__(self) -> None:
        super().__init__(compact=True)

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    def show(self, rows: Sequence[Content], cursor: int | None = None) -> None:
        at, scrolled = self.cursor if cursor is None else cursor, self.scroll_y
        self.set_options(rows)
        self.scroll_y = scrolled
        self.highlighted = at if rows else None

    def action_move(self, by: int) -> None:
        """It stops at each end."""
        if self.options:
            self.highlighted = max(0, self.cursor + by)


class RowTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *ROW_KEYS,
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
    ]

    def __init__(self, *headings: str) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable")
        self._headings = headings
        self._cells: Sequence[Sequence[Content]] = ()

    def show(self, rows: Sequence[Sequence[Content]], cursor: int | None = None) -> None:
        at = self.cursor_row if cursor is None else cursor
        if not self.columns:
            self.add_columns(*self._headings)
        if len(rows) != len(self._cells):
            self.clear().add_rows([list(map(_cell, row)) for row in rows])
        else:
            for y, (new, old) in enumerate(zip(rows, self._cells, strict=True)):
                for x, cell in enumerate(new):
                    if not cell.is_same(old[x]):
                        self.update_cell_at(Coordinate(y, x), _cell(cell), update_width=True)
        self._cells = rows
        self.move_cursor(row=at)

    def action_move(self, by: int) -> None:
        self.move_cursor(row=max(0, self.cursor_row + by))


def _cell(content: Content) -> Text:
    """A table measures only Rich's text."""
    return Text.assemble(*((it.text, it.style or "") for it in content.render_segments()), no_wrap=True)
