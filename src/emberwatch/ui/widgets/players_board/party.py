"""The party, as cards or as rows. Each way is given the rows that there is room for, and may need more."""

from textual.content import Content

from emberwatch.model.character import Character
from emberwatch.model.vitality_sheet import MOST_DICE
from emberwatch.reports.players.board import tags
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import GAP, NOTHING, fitted, flowed, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint
from emberwatch.ui.widgets.players_board import order
from emberwatch.ui.widgets.players_board.cards import cards

LONGEST_BARS = 80
LEAST_GAUGES = 52
SPACED_DICE_FROM = 64  # columns for the gauges


def in_full(view: PlayerView, height: int, width: int) -> list[Content]:
    members = []
    for each, lead in zip(view.party, _leads(view, width), strict=True):
        room = width - lead.cell_length
        abilities = paint.abilities(each.health) if each.health and not each.dead else []
        below = flowed([*map(paint.tag, tags(each)), *abilities], room)
        members.append([lead + _gauges(each, room), *(" " * lead.cell_length + row for row in below)])
    gap = [NOTHING] if sum(map(len, members)) + len(members) <= height else []
    return [row for member in members for row in (*member, *gap)]


def in_brief(view: PlayerView, height: int, width: int) -> list[Content]:
    """A line each. States go first, and the gauges get the room that they leave."""
    leads = _leads(view, width)
    states = [joined(map(paint.tag, tags(each.but(counters=()))), GAP) for each in view.party]
    # The gauges line up, except after states that would leave them too little room.
    most = width - max((lead.cell_length for lead in leads), default=0) - LEAST_GAUGES
    column = max((it.cell_length for it in states if it.cell_length <= most), default=0)
    rows = []
    for each, lead, state in zip(view.party, leads, states, strict=True):
        start = text(lead, fitted(state, max(column, state.cell_length)), GAP if column or state else "")
        rows.append(start + _gauges(each, width - start.cell_length))
    return rows


FULLEST_FIRST = cards, in_full, in_brief


def _leads(view: PlayerView, width: int) -> list[Content]:
    name_width = paint.name_width(view.party, width)
    return [
        order.marker(order.is_up(view, place)) + fitted(paint.name(each), name_width - 1) + " "
        for place, each in enumerate(view.party)
    ]


def _gauges(character: Character, room: int) -> Content:
    if character.dead:
        return NOTHING
    spaced = room >= SPACED_DICE_FROM or not character.health
    tray = paint.tray_width(MOST_DICE, spaced) + len(GAP) if character.vitality else 0
    bars = min(LONGEST_BARS, room - tray) - len(GAP)
    gauges = []
    if sheet := character.health:
        gauges.append(paint.bar("HP", sheet.hp, sheet.max_hp, bars - bars * 4 // 9, Tone.HP))
        if not sheet.is_hp_alone:
            gauges.append(paint.bar("STA", sheet.stamina, sheet.max_stamina, bars * 4 // 9, Tone.STAMINA))
    if character.vitality:
        gauges.append(paint.tray(character.vitality, spaced))
    return joined(gauges, GAP)
