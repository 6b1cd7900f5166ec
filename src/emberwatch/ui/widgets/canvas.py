"""The base of every widget."""

from typing import Generic, TypeVar

from textual.geometry import NULL_REGION, Region
from textual.reactive import Reactive, reactive
from textual.strip import Strip
from textual.widget import Widget

from emberwatch.ui.lines import Line
from emberwatch.ui.look import Look

Slice = TypeVar("Slice")


class Canvas(Widget, Generic[Slice]):
    """Draws again only when its reactive `slice` changes, and repaints only where it then differs."""

    DEPTH = 0  # the higher covers the lower

    slice: Reactive[Slice | None] = reactive(None, repaint=False, init=False)
    ground = reactive("", repaint=False, init=False)  # the ink under everything

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.place = NULL_REGION
        self.solid_from: int | None = None  # the row from which it needs nothing laid out beneath it
        self._look = look
        self._lines: list[Line] = []
        self._strips: list[Strip] = []

    def draw(self, value: Slice, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def strip(self, line: Line) -> Strip:
        return self._look.strip(line, self.place.width, self.ground)

    def put(self, place: Region, look: Look) -> None:
        moved = place != self.place
        if moved or look != self._look:
            self.place, self._look, self._strips = place, look, []
            self.redraw()
            self.refresh(layout=moved)

    def watch_ground(self) -> None:
        if self._strips:
            self._strips = list(map(self.strip, self._lines))
            self._repaint(range(self.place.height))

    def watch_slice(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.place.size
        lines = self.draw(self.slice, width, height)[:height] if self.slice is not None and self.place else []
        lines += [[] for _ in range(height - len(lines))]
        changed = [y for y, line in enumerate(lines) if self._lines[y : y + 1] != [line]]
        self._lines = lines
        if changed and self._strips:
            for y in changed:
                self._strips[y] = self.strip(lines[y])
            self._repaint(range(changed[0], changed[-1] + 1))

    def _repaint(self, rows: range) -> None:
        """Tells the screen directly, so that all of one key's changes land in one frame."""
        self.screen.refresh(Region(self.place.x, self.place.y + rows.start, self.place.width, len(rows)))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget for all its lines on every frame, so they are kept ready.
        if not self._strips:
            self._strips = list(map(self.strip, self._lines))
        if crop[2:] == self.place[2:]:
            return self._strips
        strips = self._strips[crop.y : crop.bottom]  # between a move and the layout that follows it
        strips += [self._look.strip([], crop.right, self.ground)] * (crop.height - len(strips))
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
