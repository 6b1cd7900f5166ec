"""The screen, which puts each canvas at its place."""

from functools import lru_cache

from rich.style import Style
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from emberwatch.ui.widgets.canvas import Canvas


@lru_cache(maxsize=1)
def _blank(width: int) -> Strip:
    return Strip.blank(width, Style())


class Placed(Layout):
    name = "placed"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        canvases = [child for child in children if isinstance(child, Canvas) and child.place]
        # Textual slices a widget at the edges of those under it, and loses any wide letter that it cuts.
        cover = next((each for each in canvases if each.solid_from is not None), None)
        placements = []
        for canvas in canvases:
            place = canvas.place
            if cover and cover.solid_from is not None and canvas is not cover and place.overlaps(cover.place):
                place = place._replace(height=max(0, min(place.height, cover.solid_from - place.y)))
            if place:
                placements.append(WidgetPlacement(place, NULL_OFFSET, NULL_SPACING, canvas, canvas.DEPTH))
        return placements


class Easel(Screen[None]):
    DEFAULT_CSS = "Easel { overflow: hidden hidden; }"
    AUTO_FOCUS = ""

    def render_lines(self, crop: Region) -> list[Strip]:
        return [_blank(crop.width)] * crop.height  # the canvases cover it all

    @property
    def layout(self) -> Layout:
        return Placed()
