"""A short list of choices that floats over the screen."""

from rich.cells import cell_len
from textual.geometry import Region

from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Question

BORDER = 2  # rows or columns
TITLE_FRAME = len("╭─  ─╮")


class Menu(PromptBar):
    """Opens at the pointer after a click, and after a key in the corner above the status line."""

    def __init__(self, rows_below: int) -> None:
        super().__init__()
        self._rows_below = rows_below  # which it leaves in sight

    def _open(self, question: Question, default: str) -> None:
        super()._open(question, default)
        size, click = self.app.size, self.app.click
        room = Region(0, 0, size.width, max(BORDER + 1, size.height - self._rows_below))
        width = max(self._list.get_content_width(size, size) + BORDER, cell_len(question.title) + TITLE_FRAME)
        x, y = click.screen_offset if click else room.bottom_left
        wanted = Region(x, y, min(width, room.width), min(len(question.choices) + BORDER, room.height))
        place = wanted.translate_inside(room)
        self.styles.offset, self.styles.width = place.offset, place.width
        self._list.styles.height = place.height
