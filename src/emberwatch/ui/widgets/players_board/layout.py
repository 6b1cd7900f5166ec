"""Sharing the terminal between the parts: each is drawn as fully as the others leave room for."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from emberwatch.model.character import Sheet
from emberwatch.reports import sheets
from emberwatch.reports.players.board import Board
from emberwatch.reports.players.lately import Happening
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import GAP, NOTHING, Hint, fitted, flowed, hint, joined, lines, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint
from emberwatch.ui.widgets.players_board import events, foes, order, party

SIDE_FROM = 110  # columns, for the order and the events to stand beside the rest
EVENT_ROWS = 4  # that the party and the foes leave, if they can
MARGIN = " "


def heading(view: PlayerView, width: int) -> Content:
    round_ = text((f"Round {view.round}", Tone.KEY)) if view.turn else NOTHING
    now = text(sheets.now(view.clock, view.calendar))
    return spread(text((view.name, Tone.KEY)), joined([round_, now], "   "), width)


def legend(view: PlayerView, width: int) -> Content:
    """Goes by the party's own sheets, as the campaign's games could tell of someone hidden."""
    played = [sheet for sheet in Sheet if any(each.has(sheet) for each in view.party)]
    line, leave = paint.legend(played), hint(Hint("q", "quit"))
    if any(each.abilities for each in view.party):
        injured = text(("d8/12", Tone.ACCENT), (" a d12, injured to d8", Tone.DIM))
        if line.cell_length + injured.cell_length + len(GAP) <= width:
            line = joined([line, injured], GAP)
    fits = line.cell_length + len(GAP) + leave.cell_length <= width
    return spread(line, leave, width) if fits else fitted(line, width)


def board(view: PlayerView, height: int, width: int, lately: Sequence[Happening] = ()) -> Content:
    arrange = _side_by_side if width >= SIDE_FROM and (view.order or lately) else _stacked
    rows = arrange(view, lately, height, width - 2 * len(MARGIN))
    return lines(MARGIN + row for row in rows[:height])


def _stacked(view: PlayerView, lately: Sequence[Happening], height: int, width: int) -> list[Content]:
    rows = order.in_a_line(Board(view).order, width)
    rows += _creatures(view, height - len(rows), width, spare=EVENT_ROWS if lately else 0)
    return rows + events.newest_first(lately, height - len(rows), width)


def _side_by_side(view: PlayerView, lately: Sequence[Happening], height: int, width: int) -> list[Content]:
    side_width = width * 3 // 10
    main_width = width - side_width - len(GAP)
    side = order.in_a_column(Board(view).order, height // 2, side_width)
    side += events.newest_first(lately, height - len(side), side_width)
    pairs = zip_longest(_creatures(view, height, main_width), side, fillvalue=NOTHING)
    return [text(fitted(left, main_width), GAP, fitted(right, side_width)) for left, right in pairs]


def _creatures(view: PlayerView, height: int, width: int, spare: int = 0) -> list[Content]:
    """The party, the foes and the supplies. The foes close ranks before the party loses any detail."""
    supplies = _supplies(view, width)
    belows = [[*each, *supplies] for each in foes.fullest_first(view, height, width)]
    for draw in party.FULLEST_FIRST:
        for below in belows:
            room = height - spare - len(below)
            if len(members := draw(view, room, width)) <= room:
                return members + below
    rows = members + min(belows, key=len)
    if len(rows) <= height:
        return rows
    left_out = (
        text(paint.name(each), " ", (" ".join(alarms), Tone.GRAVE))
        for each in view.party[height - 1 :]
        if (alarms := sheets.alarms(each))
    )
    return [*rows[: height - 1], joined([text(("  and more…", Tone.DIM)), *left_out], GAP)]


def _supplies(view: PlayerView, width: int) -> list[Content]:
    if not view.supplies:
        return []
    each = (text(f"{name} {stock}") for name, stock in Board(view).supplies)
    return [paint.rule("Supplies", width), *(GAP + row for row in flowed(each, width - len(GAP)))]
