"""The panel that rises over the roster for a list, a form or a preview."""

from rich.cells import cell_len
from textual.reactive import reactive

from emberwatch.ui.lines import Line, rule
from emberwatch.ui.modes.mode import Page
from emberwatch.ui.widgets.canvas import Canvas


class Panel(Canvas[Page]):
    ground = reactive("raised", init=False)
    DEPTH = 3

    def watch_slice(self) -> None:
        super().watch_slice()
        # Taking the widgets below out of the layout costs a frame, so it is done only where it matters.
        text = (
            "".join(text for line in self.slice.lines for text, _ in line) + self.slice.title
            if self.slice
            else ""
        )
        if (wide := cell_len(text) != len(text)) != self.hides_others:
            self.hides_others = wide
            self.refresh(layout=True)

    def draw(self, value: Page, width: int, height: int) -> list[Line]:
        return [rule([(value.title, "key")], width, value.corner, "accent"), *value.lines][:height]
