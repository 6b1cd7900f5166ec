"""A list of rows with a cursor."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

SCROLLBAR = 1  # columns
MOVE_KEYS = Binding("down,j", "move(1)"), Binding("up,k", "move(-1)")


class RowList(OptionList):
    """Lists rows of any height. Enter is left to the dialog, and a click only moves the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [*MOVE_KEYS]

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select"

    def action_move(self, by: int) -> None:
        """Moves the cursor, stopping at each end."""
        if self.options:
            self.highlighted = max(0, self.cursor + by)
