"""The players' view as text."""

from textual.content import Content

from emberwatch.model.character import Character
from emberwatch.model.vitality_sheet import MOST_DICE
from emberwatch.reports import sheets
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import GAP, NOTHING, fitted, flowed, joined, lines, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint

LOOKS = {"unhurt": Tone.PLAIN, "hurt": Tone.ACCENT, "badly hurt": Tone.DANGER}
MARKER = len(" ► ")
LONGEST_BARS = 80
SPACED_DICE_FROM = 64  # columns for the gauges


def heading(view: PlayerView, width: int) -> Content:
    turn = text(f"Round {view.round} ", (f"► {view.turn}", Tone.KEY)) if view.turn else NOTHING
    return spread(
        text((view.name, Tone.KEY)), joined([turn, text(sheets.now(view.clock, view.calendar))], "   "), width
    )


def board(view: PlayerView, height: int, width: int) -> Content:
    """Spaced out if there is room; otherwise packed, and then one line each."""
    foes = [*_supplies(view, width), *_foes(view, width)]
    name_width = paint.name_width(view.party, width)
    for draw, gap in (_in_full, [NOTHING]), (_in_full, []), (_in_brief, []):
        party = []
        for place, each in enumerate(view.party):
            party += [*gap, *draw(each, _lead(each, place == view.up, name_width), width)]
        if len(party) + len(foes) <= height:
            break
    if len(party) + len(foes) < height:
        party.append(NOTHING)
    if len(rows := [*party, *foes]) <= height:
        return lines(rows)
    left_out = (
        text(paint.name(each), " ", (" ".join(alarms), Tone.GRAVE))
        for each in view.party[height - 1 :]
        if (alarms := sheets.alarms(each))
    )
    return lines([*rows[: height - 1], joined([text(("   and more…", Tone.DIM)), *left_out], GAP)])


def _lead(character: Character, is_up: bool, name_width: int) -> Content:
    name = fitted(paint.name(character), name_width - 1) + " "
    return text((" ► ", Tone.KEY), name.stylize(Tone.KEY)) if is_up else " " * MARKER + name


def _in_full(character: Character, lead: Content, width: int) -> list[Content]:
    room = width - lead.cell_length - 1
    abilities = paint.abilities(character.health) if character.health else []
    below = flowed([*paint.tags(character), *abilities], room)
    return [lead + _gauges(character, room), *(" " * lead.cell_length + row for row in below)]


def _in_brief(character: Character, lead: Content, width: int) -> list[Content]:
    """States go first, and the gauges get the room that they leave."""
    states = joined(paint.tags(character.but(counters=())), GAP)
    room = width - lead.cell_length - 1 - (states.cell_length + len(GAP) if states else 0)
    return [lead + joined([states, _gauges(character, room)], GAP)]


def _gauges(character: Character, room: int) -> Content:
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


def _supplies(view: PlayerView, width: int) -> list[Content]:
    if not view.supplies:
        return []
    present = len([each for each in view.party if not (each.dead or each.away)])
    each = (text(f"{it.name} {sheets.stock(it, present)}") for it in view.supplies)
    return [paint.rule("Supplies", width), *(" " * MARKER + row for row in flowed(each, width - MARKER))]


def _foes(view: PlayerView, width: int) -> list[Content]:
    if not view.foes:
        return []
    each = (
        text(
            ("► " if place == view.up else "", Tone.KEY),
            (foe.name, Tone.FOE),
            (f" {foe.looks} ", LOOKS.get(foe.looks, Tone.DIM)),
        )
        for place, foe in enumerate(view.foes, len(view.party))
    )
    return [paint.rule("Foes", width), *(" " * MARKER + row for row in flowed(each, width - MARKER))]
