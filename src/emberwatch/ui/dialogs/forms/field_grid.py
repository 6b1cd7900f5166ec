"""The body of a form: the fields of one tab, in columns."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Input

from emberwatch.ui.base.text import GAP, NOTHING, clickable, fitted, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.forms.fields import Field, as_text, editor_for
from emberwatch.ui.widgets.basic.text_view import TextView

NARROWEST_FIELD = 34
LABEL = 16  # columns
NOTE_HEIGHT = 4


class FieldGrid(VerticalScroll, can_focus=False):
    """Draws the fields as text, and puts an editor over the current one.

    Widgets for every field would make a form several times slower to open.
    """

    def __init__(self, fields: Sequence[Field], first: Field) -> None:
        super().__init__()
        self._fields = fields
        self._values = {field.word: as_text(field.value) for field in fields}
        self.current = first
        self.editor = editor_for(first, self._values[first.word])
        self._faulty: Field | None = None
        self._width, self._is_roomy = NARROWEST_FIELD, False
        self._view = TextView()

    @property
    def values(self) -> dict[str, str]:
        return self._values | {self.current.word: self.editor.value}

    def compose(self) -> ComposeResult:
        yield from (self._view, self.editor)

    def fit(self, width: int, is_roomy: bool) -> None:
        """Lays the fields out at this width, with a gap between rows if there is room."""
        self._width, self._is_roomy = max(width, LABEL + 1), is_roomy
        self.styles.min_height = None
        self._draw()

    def mark(self, faulty: Field | None) -> None:
        self._faulty = faulty
        self._draw()

    async def go_to(self, field: Field, was_clicked: bool = False) -> None:
        """Gives the field a new editor, and shows its tab. A click puts the cursor under the mouse."""
        if field.tab != self.current.tab:
            self.styles.min_height = self.size.height  # so that the tabs stay under the mouse
        self._values, previous = self.values, self.editor
        self.current, self.editor = field, editor_for(field, self._values[field.word])
        with self.app.batch_update():
            self._draw()
            await self.mount(self.editor)
            if was_clicked and isinstance(self.editor, Input):
                left = self.content_region.x + int(self.editor.styles.offset.x.value)
                self.editor.select_on_focus = False
                self.editor.cursor_position = self.app.mouse_position.x - left
            self.screen.set_focus(self.editor, scroll_visible=False)
            await previous.remove()

    def _rows(self) -> Iterator[list[Field]]:
        """Yields the rows of the current tab. An empty one is a gap."""
        shown = [it for it in self._fields if it.tab == self.current.tab]
        short, columns = [it for it in shown if not it.lines], max(1, self._width // NARROWEST_FIELD)
        rows = [short[at : at + columns] for at in range(0, len(short), columns)]
        for at, row in enumerate(rows + [[it] for it in shown if it.lines]):
            if at and (self._is_roomy or row[0].lines):
                yield []
            yield row

    def _value_size(self, field: Field) -> tuple[int, int]:
        if field.lines:
            return self._width - LABEL, NOTE_HEIGHT
        columns = max(1, self._width // NARROWEST_FIELD)
        return (self._width + len(GAP)) // columns - len(GAP) - LABEL, 1

    def _draw(self) -> None:
        drawn: list[Content] = []
        for row in self._rows():
            if self.current in row:
                width, height = self._value_size(self.current)
                x = row.index(self.current) * (LABEL + width + len(GAP)) + LABEL
                self._place_editor(Region(x, len(drawn), width, height))
            drawn += [text(GAP).join(line) for line in zip(*map(self._cell, row), strict=True)] or [NOTHING]
        self._view.show(lines(drawn))

    def _place_editor(self, region: Region) -> None:
        styles = self.editor.styles
        styles.offset, styles.width, styles.height = region.offset, region.width, region.height
        self.call_after_refresh(self.scroll_to_region, region, animate=False)

    def _cell(self, field: Field) -> list[Content]:
        """Returns the lines of a field's label and value. The form handles a click on either."""
        width, height = self._value_size(field)
        tone = Tone.KEY if field is self.current else Tone.DIM
        label = message(field.label, Tone.DANGER if field is self._faulty else tone)
        label = label.stylize("bold underline") if field is self._faulty else label
        value = self._values[field.word]
        rows = [it.plain for it in Content(value).wrap(width)] if field.lines else [value]
        box = "underline" if self.app.no_color else "on $paper"
        return [
            clickable(fitted(NOTHING if at else label, LABEL), f"screen.go_to({field.word!r})")
            + clickable(field.drawn(row, width).stylize(box), f"screen.click_value({field.word!r})")
            for at, row in enumerate((rows + [""] * height)[:height])
        ]
