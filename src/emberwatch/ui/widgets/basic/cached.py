"""The base of the widgets that the main screen has many of."""

from typing import Self

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class CachedWidget(Widget):
    """Keeps its lines until it is refreshed. Textual asks every widget for them again on every frame."""

    _cached: tuple[Region, Size, list[Strip]] | None = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._cached = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def notify_style_update(self) -> None:
        self._cached = None
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._cached is None or self._cached[:2] != (crop, self.outer_size):
            self._cached = crop, self.outer_size, super().render_lines(crop)
        return self._cached[2]


class Box(CachedWidget):
    """A plain container. The stylesheet gives it its layout."""
