"""Drawing one line of a group's row."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual import events
from textual.content import Content

from emberwatch.model.character import Character
from emberwatch.ui.base.text import NOTHING, fitted, flowed, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.roster.crowds import BAR, CELL_MARKERS, MOST_TAG_LINES, CrowdLine
from emberwatch.ui.widgets.roster.entries import EntryState, RosterEntry, TurnMark, turn_marker


class Summary(NamedTuple):
    """What the row says of the group as a whole."""

    turn: TurnMark
    score: str  # as wide as its column
    up: int  # how many are still standing


class CrowdRow(TextView):
    _shown: tuple[CrowdLine, Summary, Sequence[EntryState]] | None = None

    def show_line(self, line: CrowdLine, summary: Summary, members: Sequence[EntryState]) -> None:
        if self._shown != (line, summary, members):
            self._shown = line, summary, members
            self.styles.height = line.height
            head = fitted(_head(line, summary), line.indent)
            self.show(lambda width: head + _body(line, members, width - line.indent))

    def on_click(self, event: events.Click) -> None:
        """Reports a click on the member under the pointer, or else on the line's first."""
        if self._shown:
            line = self._shown[0]
            names = line.names or line.crowd.members[:1]
            at = max(0, min(len(names) - 1, (event.x - line.indent) // line.cell))
            self.screen.clear_selection()
            self.post_message(RosterEntry.Clicked(names[at], event, on_group=event.x < line.indent))


def _head(line: CrowdLine, summary: Summary) -> Content:
    if line.number == 0:
        tone = Tone.KEY if summary.turn is TurnMark.UP else Tone.FOE if summary.up else Tone.DIM
        return text("  ", turn_marker(summary.turn), " ", (summary.score, Tone.DIM), (line.crowd.name, tone))
    if line.number == 1:
        count = f"{summary.up} of {len(line.crowd.members)} up"
        return text(" " * len(f"  ► {summary.score}"), (count, Tone.DIM))
    return NOTHING


def _body(line: CrowdLine, members: Sequence[EntryState], width: int) -> Content:
    if line.tag_line is None:
        return text(*(_cell(line, label, each) for label, each in zip(line.labels, members, strict=True)))
    return " " * CELL_MARKERS + _tags(line, line.tag_line, width - CELL_MARKERS)


def _tags(line: CrowdLine, at: int, width: int) -> Content:
    rows = flowed(map(paint.tag, line.crowd.tags), width)
    row = rows[at] if at < len(rows) else NOTHING
    if line.last and len(rows) > MOST_TAG_LINES:
        return text(row.truncate(max(1, width - len(" +")), ellipsis=True), (" +", Tone.KEY))
    return row


def _cell(line: CrowdLine, called: str, member: EntryState) -> Content:
    character = member.character
    label = paint.name(character, called)
    cell = text(
        ("▌" if member.selected else " ", Tone.ACCENT),
        ("●" if member.marked else " ", Tone.KEY),
        " " * (line.crowd.label_width - label.cell_length),
        label,
        " ",
        _readings(line, character),
        ("*", Tone.CONDITION) if character.running_conditions and not character.is_out else "",
    )
    cell = fitted(cell, line.cell)
    return cell.stylize(Tone.CHOSEN) if member.selected else cell


def _readings(line: CrowdLine, member: Character) -> Content:
    """Draws HP, and their dice as a tray shows them."""
    if member.is_out:
        return text(("dead" if member.dead else "down", Tone.DIM))
    parts = []
    if health := member.health:
        share = health.hp / health.max_hp
        hp = text((f"{health.hp:>{line.crowd.hp_digits}}", _tone(share)))
        parts.append(text(_bar(share), " ", hp, (" HP", Tone.DIM)) if line.bars else hp)
    if member.vitality:
        parts.append(paint.dice(member.vitality))
    return joined(parts, " ")


def _tone(share: float) -> Tone:
    return Tone.GRAVE if share <= 1 / 4 else Tone.STRONG


def _bar(share: float) -> Content:
    """Draws a short bar, which never looks full unless it is."""
    full = BAR if share >= 1 else min(BAR - 1, ceil(BAR * share))
    return text(("━" * full, Tone.HP), ("─" * (BAR - full), Tone.FAINT))
