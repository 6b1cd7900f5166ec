"""A character's alarms, conditions and the rest, in as much detail as there is room for."""

from typing import NamedTuple

from textual.content import Content
from textual.reactive import Reactive, reactive

from emberwatch.model.character import Character
from emberwatch.reports import sheets
from emberwatch.reports.sheets import Tag
from emberwatch.ui.base.text import GAP, NOTHING, flowed, lines, message, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint
from emberwatch.ui.widgets.basic.cached import CachedWidget


class Details(NamedTuple):
    brief: tuple[Tag, ...] = ()
    full: tuple[Tag, ...] = ()
    rests: Content = NOTHING
    note: str = ""

    @classmethod
    def of(cls, character: Character, rests: Content = NOTHING) -> "Details":
        brief, full = (tuple(sheets.tags(character, brief)) for brief in (True, False))
        return cls(brief, full, rests, "" if character.is_out else character.note)


class Tags(CachedWidget):
    details: Reactive[Details] = reactive(Details())

    def on_mount(self) -> None:
        self.auto_links = False

    def render(self) -> Content:
        width, height = self.size
        brief, full = ([paint.tag(it) for it in tags] for tags in (self.details.brief, self.details.full))
        rests = self.details.rests
        note = [message(self.details.note, Tone.ASIDE)] if self.details.note else []
        for parts in full + note, brief + note, full, brief:
            rows = flowed(parts, width - rests.cell_length - len(GAP) if rests else width) or [NOTHING]
            if len(rows) <= height and rests.cell_length < width:
                return lines([spread(rows[0], rests, width), *rows[1:]])
        if len(rows := flowed(brief, width)) <= height:
            return lines(rows)
        # Whole tags only, and a count of those that are left to the pane.
        for kept in range(min(len(brief) - 1, width * height // 3), 0, -1):
            more = text((f"+{len(brief) - kept}", Tone.KEY))
            if len(rows := flowed([*brief[:kept], more], width)) <= height:
                return lines(rows)
        return brief[0].truncate(width, ellipsis=True)
