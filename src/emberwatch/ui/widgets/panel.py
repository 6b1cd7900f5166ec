"""The panel that rises over the roster for a list, a form or a preview."""

from rich.cells import cell_len
from textual.reactive import reactive
from textual.strip import Strip

from emberwatch.ui.lines import Line, rule
from emberwatch.ui.modes.mode import Page
from emberwatch.ui.widgets.canvas import Canvas

CLEAR = Strip([], 0)  # lets whatever is underneath show


class Panel(Canvas[Page]):
    """Always in place, and clear above its page, so that opening one needs no layout."""

    DEPTH = 3

    ground = reactive("raised", repaint=False, init=False)

    def draw(self, value: Page, width: int, height: int) -> list[Line]:
        lines = [rule([(value.title, "key")], width, value.corner, "accent"), *value.lines][:height]
        return [*([] for _ in range(height - len(lines))), *(line or [(" ", "")] for line in lines)]

    def strip(self, line: Line) -> Strip:
        return super().strip(line) if line else CLEAR

    def redraw(self) -> None:
        super().redraw()
        # Taking the widgets below out of the layout costs a frame, so it is done only where it matters.
        texts = (text for line in self._lines for text, _ in line)
        wide = any(cell_len(text) != len(text) for text in texts if not text.isascii())
        if (solid_from := self.place.y + self._lines.count([]) if wide else None) != self.solid_from:
            self.solid_from = solid_from
            self.refresh(layout=True)
