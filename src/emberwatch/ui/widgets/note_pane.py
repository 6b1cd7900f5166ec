"""The pane that shows one note. Only the paragraphs that have come into sight are drawn."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from textual import events
from textual.content import Content

from emberwatch.model.note import Place
from emberwatch.notation.notes import live
from emberwatch.notation.notes.blocks import Block, Kind
from emberwatch.ui.base.text import GAP, NOTHING, Hint, flowed, hint, joined, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import live_text
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.panes import Pane

MARKED, QUOTED, MARGIN = text(("►", Tone.KEY)), text(("│", Tone.FAINT)), text(" ")
WHEEL = 3  # rows
FRAME = 6  # columns that a border takes from its title


class Row(NamedTuple):
    block: int | None  # none for the blank one between two
    content: Content = NOTHING


class NotePane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "note")
        self.display = False
        self._reading = session.reading
        self._place: Place | None = None
        self._drawn_from: object = None
        self._drawn_rows: list[Row] = []
        self._undrawn: Iterator[Row] = iter(())
        self._top = 0
        self._painted: object = None

    def on_mount(self) -> None:
        self.watch(self.screen, "revision", self._update)

    def on_resize(self) -> None:
        self._update()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self._show_from(self._top + WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self._show_from(self._top - WHEEL)

    def action_mark(self, at: int) -> None:
        self._reading.mark(at)
        self._session.notify()

    def step(self, by: int) -> None:
        """Marks the next paragraph or the one before, once all of the marked one has been in sight."""
        self._update()
        at, height = self._reading.marked, max(1, self.size.height)
        if not self._rows_of(at or 0):
            return None
        if at is None:
            at = next((row.block for row in self._drawn_rows[self._top :] if row.block is not None), 0)
        elif by > 0 and self._rows_of(at)[-1] >= self._top + height:
            return self._show_from(min(self._top + height, self._rows_of(at)[-1] + 1 - height))
        elif by < 0 and self._rows_of(at)[0] < self._top:
            return self._show_from(max(self._top - height, self._rows_of(at)[0]))
        else:
            at = max(0, min(len(self._reading.blocks) - 1, at + by))
        rows = self._rows_of(at)
        self._top = min(rows[0], max(self._top, rows[-1] + 1 - height))
        return self.action_mark(at)

    def _update(self) -> None:
        reading = self._reading
        self.display = reading.shown is not None
        if reading.shown != self._place:
            self._place, self._top = reading.shown, 0
        if reading.shown is None:
            return
        if self._drawn_from != (now := (self.size.width, reading.shown, reading.sources)):
            self._drawn_from, self._painted = now, None
            self._drawn_rows = []
            self._undrawn = self._all_rows(reading.shown, self.size.width - MARGIN.cell_length)
        self._show_from(self._top)

    def _show_from(self, top: int) -> None:
        height, marked = self.size.height, self._reading.marked
        self._drawn_rows += islice(self._undrawn, max(0, top + height + 1 - len(self._drawn_rows)))
        self._top = max(0, min(top, len(self._drawn_rows) - height))
        now = self._top, height, marked, self._session.campaign.place, self._reading.opened
        if self._painted != now:
            self._painted = now
            in_sight = self._drawn_rows[self._top : self._top + height]
            self.show(lines(self._with_margin(it, marked) for it in in_sight))
            self._label(has_more=len(self._drawn_rows) > self._top + height)

    def _rows_of(self, block: int) -> list[int]:
        while (not self._drawn_rows or (self._drawn_rows[-1].block or 0) <= block) and (
            row := next(self._undrawn, None)
        ):
            self._drawn_rows.append(row)
        return [at for at, row in enumerate(self._drawn_rows) if row.block == block]

    def _all_rows(self, place: Place, width: int) -> Iterator[Row]:
        reading = self._reading
        if width < 1 or self._session.store.note_files.latest is None:
            return
        if reading.note is None:
            lost = [f"This is no longer in {place.file or 'the notes'}.", *reading.notebook.troubles[:1]]
            yield from (Row(None, row) for row in message(" ".join(lost), Tone.DANGER).wrap(width))
        for at, block in enumerate(reading.blocks):
            if at and not block.is_tight:
                yield Row(None)
            indent = len(block.lead)
            for number, row in enumerate(self._drawn_block(block, at).wrap(max(1, width - indent))):
                yield Row(at, text(" " * indent if number else (block.lead, Tone.DIM), row))

    def _drawn_block(self, block: Block, at: int) -> Content:
        spans = live.in_block(block, self._reading.known(block.note))
        drawn = live_text.paragraph(block.prose, spans, self._reading, f"mark({at})")
        return drawn.stylize(Tone.STRONG) if block.kind is Kind.HEADING else drawn

    def _with_margin(self, row: Row, marked: int | None) -> Content:
        if row.block is not None and row.block == marked:
            return MARKED + row.content
        is_quoted = row.block is not None and self._reading.blocks[row.block].kind is Kind.QUOTE
        return (QUOTED if is_quoted else MARGIN) + row.content

    def _label(self, has_more: bool) -> None:
        """Titles the pane, and lists the keys that fit: under it, or in the title if it has no frame."""
        reading, key = self._reading, self._session.keymap.key
        is_here = reading.is_here
        title = message(self._place.heading if self._place else "", Tone.KEY if is_here else Tone.STRONG)
        labels = {
            "tell_paragraph": "tell" if reading.marked is not None else "",
            "next_paragraph": "more" if has_more else "mark",
            "go": "go on" if is_here else "go here",
            "follow": "use",
            "edit_note": "edit",
        }
        hints = [hint(Hint(key(name), label)) for name, label in labels.items() if label and key(name)]
        hints += [hint(Hint("escape", "close"))] if reading.opened else []
        has_frame = bool(self.styles.border_bottom[0])
        room = self.outer_size.width - FRAME - (0 if has_frame else title.cell_length + len(GAP))
        keys = flowed(hints, room)[0] if hints and hints[0].cell_length <= room else NOTHING
        self.set_title(title if has_frame else joined([title, keys], GAP))
        self.border_subtitle = keys
