"""A table in a dialog. Enter is left to the dialog, and a click only moves the cursor."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from emberwatch.ui.widgets.basic.row_list import MOVE_KEYS


class RowTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_KEYS,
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select_cursor"

    def action_move(self, by: int) -> None:
        self.move_cursor(row=max(0, self.cursor_row + by))


def _cell(content: Content) -> Text:
    """Converts to Rich's text, the only kind that a table measures."""
    return Text.assemble(*((it.text, it.style or "") for it in content.render_segments()), no_wrap=True)
