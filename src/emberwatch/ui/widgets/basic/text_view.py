"""Text that changes with every key, at the least cost."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Size

from emberwatch.ui.base.text import NOTHING
from emberwatch.ui.widgets.basic.cached import CachedWidget

Draw = Callable[[int], Content]  # is given the width


class TextView(CachedWidget):
    """Repaints only if its text has changed, and lays the screen out again only if its height has."""

    def __init__(self, content: Content | Draw = NOTHING, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._source = content
        self._drawn = -1, NOTHING  # at which width, and how

    def show(self, content: Content | Draw) -> None:
        width, before = self._drawn
        self._source, self._drawn = content, (-1, NOTHING)
        if width < 0:
            self.refresh(layout=True)
        elif not (after := self._at(width)).is_same(before):
            grows = self.styles.is_auto_height and self._rows(before, width) != self._rows(after, width)
            self.refresh(layout=grows)

    def render(self) -> Content:
        return self._at(self.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height_of(self._at(width), width)

    def _at(self, width: int) -> Content:
        if width != self._drawn[0]:
            self._drawn = width, self._source(width) if callable(self._source) else self._source
        return self._drawn[1]

    def _rows(self, content: Content, width: int) -> int:
        least = int(self.styles.min_height.value) - self.gutter.height if self.styles.min_height else 0
        return max(least, self._height_of(content, width))

    def _height_of(self, content: Content, width: int) -> int:
        return content.get_height({"text_wrap": self.styles.text_wrap}, max(1, width)) if content else 0
