"""The panel that rises over the roster for a list, a form or a preview."""

from textual.reactive import reactive

from emberwatch.ui.lines import Line, rule
from emberwatch.ui.modes.mode import Page
from emberwatch.ui.widgets.canvas import Canvas


class Panel(Canvas[Page]):
    ground = reactive("raised", init=False)
    DEPTH = 3

    def draw(self, value: Page, width: int, height: int) -> list[Line]:
        return [rule([(value.title, "key")], width, value.corner, "accent"), *value.lines][:height]
