"""A character's alarms, conditions and the rest, in as much detail as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import Reactive, reactive

from emberwatch.model.character import Character
from emberwatch.reports.sheets import Tag
from emberwatch.ui.base.text import GAP, NOTHING, flowed, lines, message, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint, parts, stat_block
from emberwatch.ui.widgets.basic.cached import CachedWidget


class Details(NamedTuple):
    """What is said of a character beside their gauges."""

    brief: tuple[Tag, ...] = ()
    full: tuple[Tag, ...] = ()
    facts: tuple[Content, ...] = ()
    note: Content = NOTHING

    @classmethod
    def of(cls, character: Character, before: Character | None, vitals: Sequence[str]) -> "Details":
        brief, full = (parts.tags_in_place(character, before, brief) for brief in (True, False))
        if character.is_out:
            return cls(brief, full)
        facts = *stat_block.facts(character, vitals), *stat_block.attacks_in_brief(character)
        return cls(brief, full, facts, message(character.note, Tone.ASIDE))

    def extra_rows(self, width: int) -> list[Content]:
        """Returns the rows that a card shows under its tags, if it has room."""
        return [*flowed(self.facts, width), *flowed(filter(None, [self.note]), width)]


class Tags(CachedWidget):
    details: Reactive[Details] = reactive(Details())
    rests = reactive(NOTHING)

    def on_mount(self) -> None:
        self.auto_links = False

    def render(self) -> Content:
        """Draws the tags, and after them the note, the rests and the facts if there is room."""
        width, height = self.size
        brief, full = self._drawn_tags()
        note, rests = [self.details.note] if self.details.note else [], self.rests
        for shown in full + note, brief + note, full, brief:
            rows = flowed(shown, width - rests.cell_length - len(GAP) if rests else width) or [NOTHING]
            if len(rows) <= height and rests.cell_length < width:
                facts = flowed(self.details.facts, width) if len(rows) < height else []
                facts = facts if len(rows) + len(facts) <= height else []
                return lines([spread(rows[0], rests, width), *rows[1:], *facts])
        return lines(_fitting(brief, width, height))

    def _drawn_tags(self) -> tuple[list[Content], list[Content]]:
        return list(map(paint.tag, self.details.brief)), list(map(paint.tag, self.details.full))


class CardTags(Tags):
    def render(self) -> Content:
        """Draws the tags, and under them as much of the facts and the note as there is room for."""
        width, height = self.size
        brief, full = self._drawn_tags()
        rows, extra = flowed(full, width), self.details.extra_rows(width)
        if len(rows) + len(extra) > height:
            in_brief = _fitting(brief, width, height)
            rows = rows if len(rows) == len(in_brief) else in_brief
        shown = extra[: height - len(rows)]
        if len(flowed(self.details.facts, width)) < len(shown) < len(extra):  # the note is cut short
            shown[-1] = shown[-1].truncate(width - 1).rstrip() + text(("…", Tone.ASIDE))
        return lines(rows + shown)


def _fitting(tags: list[Content], width: int, height: int) -> list[Content]:
    """Returns rows of whole tags, with a count of those that are left to the pane."""
    if len(rows := flowed(tags, width)) <= height:
        return rows
    for kept in range(min(len(tags) - 1, width * height // 3), 0, -1):
        more = text((f"+{len(tags) - kept}", Tone.KEY))
        if len(rows := flowed([*tags[:kept], more], width)) <= height:
            return rows
    return [tags[0].truncate(width, ellipsis=True)]
