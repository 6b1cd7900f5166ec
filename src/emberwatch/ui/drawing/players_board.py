"""Draws the sections of `watch` from the players' view."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from emberwatch.model.character import Character, Sheet
from emberwatch.model.vitality_sheet import MOST_DICE
from emberwatch.reports import sheets
from emberwatch.reports.players.board import Board, FoeKind, Member, NamedTurn, tags
from emberwatch.reports.players.lately import Happening
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import (
    GAP,
    NOTHING,
    Hint,
    fitted,
    flowed,
    hanging,
    hint,
    joined,
    message,
    spread,
    text,
)
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint

LOOKS = {"unhurt": Tone.PLAIN, "hurt": Tone.ACCENT, "badly hurt": Tone.DANGER}
WIDE_GAP = "   "
EVENT_ROWS = 4  # the party turns compact to leave these free
LONGEST_BARS, LEAST_GAUGES, SPACED_DICE_FROM = 80, 52, 64  # columns
MORE = text(("  and more…", Tone.DIM))


def heading(view: PlayerView, width: int) -> Content:
    round_ = text((f"Round {view.round}", Tone.KEY)) if view.turn else NOTHING
    now = text(sheets.now(view.clock, view.calendar))
    return spread(text((view.name, Tone.KEY)), joined([round_, now], WIDE_GAP), width)


def legend(view: PlayerView, width: int) -> Content:
    """Explains the party's own sheets only, as the campaign's games could tell of someone hidden."""
    played = [sheet for sheet in Sheet if any(each.has(sheet) for each in view.party)]
    line, leave = paint.legend(played), hint(Hint("q", "quit"))
    if any(each.abilities for each in view.party):
        injured = text(("d8/12", Tone.ACCENT), (" a d12, injured to d8", Tone.DIM))
        if line.cell_length + injured.cell_length + len(GAP) <= width:
            line = joined([line, injured], GAP)
    fits = line.cell_length + len(GAP) + leave.cell_length <= width
    return spread(line, leave, width) if fits else fitted(line, width)


def sections(
    view: PlayerView, lately: Sequence[Happening], width: int, height: int
) -> dict[str, list[Content]]:
    """Returns the rows of each section, by its widget's id. The party is compact if room is short."""
    board = Board(view)
    order = _order(board.order, width)
    foes = flowed((each for kind in board.foes for each in _foes(kind)), width, WIDE_GAP)
    supplies = flowed((text(f"{name} {stock}") for name, stock in board.supplies), width, WIDE_GAP)
    height -= len(order)
    below = sum(1 + len(rows) for rows in (foes, supplies) if rows) + (EVENT_ROWS if lately else 0)
    party = _full_rows(view, board.party, width, height - below) or _compact_rows(board.party, width, height)
    if len(foes) > (room := height - len(party) - 1):
        foes = [*foes[: room - 1], MORE] if room > 0 else []
    events = [row for age, it in enumerate(lately) for row in _event(it, age == 0, width)]
    return {"order": order, "party": party, "foes": foes, "supplies": supplies, "lately": events}


def _order(turns: Sequence[NamedTurn], width: int) -> list[Content]:
    if not turns:
        return []
    up, *others = (
        text((it.name, Tone.FOE if it.is_foe else Tone.PLAIN)).truncate(width // 3, ellipsis=True)
        for it in turns
    )
    if turns[0].fallen:
        parts = [text((f"  {up.plain} is {turns[0].fallen} ", Tone.DIM))]
    else:
        parts = [text((f"► {up.plain} {'owes a Last Gasp' if turns[0].owed else 'is up'} ", Tone.FLASH))]
    if others:
        parts.append(text(("next ", Tone.DIM), others[0].stylize(Tone.STRONG)))
    if others[1:]:
        parts.append(text(("then ", Tone.DIM), joined(others[1:])))
    return [fitted(joined(parts, WIDE_GAP), width)]


def _full_rows(view: PlayerView, party: Sequence[Member], width: int, height: int) -> list[Content]:
    """Returns each member's gauges with their details below, or nothing if that does not fit."""
    members = []
    for each, name in zip(view.party, _names(party, width), strict=True):
        room = width - name.cell_length
        abilities = [] if each.dead else paint.abilities(each)
        details = filter(
            None, [*map(paint.tag, tags(each)), *abilities, paint.rests(each, view.clock, view.rest_rules)]
        )
        indent = " " * name.cell_length
        members.append([name + _gauges(each, room), *(indent + row for row in flowed(details, room))])
    spare = height - sum(map(len, members))
    gap = [NOTHING] if spare > len(members) else []
    return [*gap, *(row for member in members for row in (*member, *gap))] if spare >= 0 else []


def _compact_rows(party: Sequence[Member], width: int, height: int) -> list[Content]:
    """Returns a line for each member, with states before gauges. Of those left out, only alarms show."""
    names = _names(party, width)
    states = [joined(map(paint.tag, tags(each.sheet.but(counters=()))), GAP) for each in party]
    # The gauges line up, except after states that would leave them too little room.
    most = width - max((name.cell_length for name in names), default=0) - LEAST_GAUGES
    column = max((it.cell_length for it in states if it.cell_length <= most), default=0)
    rows = []
    for each, name, state in zip(party, names, states, strict=True):
        start = text(name, fitted(state, max(column, state.cell_length)), GAP if column or state else "")
        rows.append(start + _gauges(each.sheet, width - start.cell_length))
    if len(rows) <= height:
        return rows
    shown = max(0, height - 1)
    left_out = (
        text(paint.name(each.sheet), " ", (" ".join(alarms), Tone.GRAVE))
        for each in party[shown:]
        if (alarms := sheets.alarms(each.sheet))
    )
    return [*rows[:shown], joined([MORE, *left_out], GAP)]


def _names(party: Sequence[Member], width: int) -> list[Content]:
    """Returns the column of names, with a marker on whoever is up."""
    column = paint.name_width((each.sheet for each in party), width)
    return [
        text(("► " if each.is_up else "  ", Tone.KEY), fitted(paint.name(each.sheet), column - 1), " ")
        for each in party
    ]


def _gauges(character: Character, room: int) -> Content:
    if character.dead:
        return NOTHING
    spaced = room >= SPACED_DICE_FROM or not character.health
    tray = paint.tray_width(MOST_DICE, spaced) + len(GAP) if character.vitality else 0
    bars = min(LONGEST_BARS, room - tray) - len(GAP)
    return joined(paint.gauges(character, bars - bars * 4 // 9, bars * 4 // 9, spaced), GAP)


def _foes(kind: FoeKind) -> Iterator[Content]:
    """Yields one entry for all the foes of this kind who look alike."""
    for alike in kind.alike:
        marker = "► " if any(foe.is_up for foe in alike.foes) else ""
        numbers = [str(it) for it in sorted(foe.number or 0 for foe in alike.foes)]
        name = f"{kind.name} {paint.in_ranges(numbers)}" if len(alike.foes) > 1 else alike.foes[0].name
        looks = text((alike.looks, LOOKS.get(alike.looks, Tone.DIM)))
        seen = joined([looks, *(text((it, Tone.CONDITION)) for it in alike.conditions)], ", ")
        yield text((marker, Tone.KEY), (f"{name} ", Tone.FOE), seen)


def _event(it: Happening, is_newest: bool, width: int) -> list[Content]:
    if it.told:
        words = message(f'"{it.text}"', Tone.ACCENT)
    else:
        words = message(it.text, Tone.ALARM if it.headline else Tone.STRONG if is_newest else Tone.DIM)
    return hanging(text(("· ", Tone.DIM)), words, width).split()
