"""What surrounds a character's gauges: a framed card, or a row."""

from typing import NamedTuple

from emberwatch.model.character import Character
from emberwatch.reports import sheets
from emberwatch.ui import paint
from emberwatch.ui.layout import BRIEF_RESTS, RESTS, Seat
from emberwatch.ui.lines import Line, clip, fit, inked, joined, spread, width_of
from emberwatch.ui.widgets.canvas import Canvas


class Sitter(NamedTuple):
    character: Character
    seat: Seat
    clock: int
    selected: bool
    marked: bool
    turn: str  # "turn", "next" or ""


class Card(Canvas[Sitter]):
    DEPTH = 1

    def draw(self, value: Sitter, width: int, height: int) -> list[Line]:
        return _card(value, *value.seat.region.size) if value.seat.framed else _row(value)


def _card(it: Sitter, width: int, height: int) -> list[Line]:
    across, down, *corners = list("━┃┏┓┗┛" if it.selected else "─│╭╮╰╯")
    ink = "accent" if it.selected else "faint"

    def edge(left: Line, right: Line, ends: list[str]) -> Line:
        left, right = clip(left, width - 6), clip(right, width - 6 - min(width_of(left) + 2, 12))
        padded = [[(" ", ""), *side, (" ", "")] if side else [] for side in (left, right)]
        middle = spread(padded[0], padded[1], width - 4, (across, ink))
        return [(ends[0] + across, ink), *middle, (across + ends[1], ink)]

    title = joined([[("●", "key")] * it.marked, paint.name(it.character), _tags(it.character)], (" ", ""))
    turn = {"turn": [(" ► turn ", "flash")], "next": [("▹ next", "accent")]}.get(it.turn, [])
    inside: list[Line] = [[] for _ in range(height - 2)]
    if rests := it.seat.parts.get("rests"):
        inside[rests.y - it.seat.region.y - 1] = _rests(it, brief=False)
    return [
        edge(title, joined([paint.alarms(it.character), turn], (" ", "")), corners[:2]),
        *([(f"{down} ", ink), *fit(line, width - 3), (down, ink)] for line in inside),
        edge(paint.extras(it.character), [], corners[2:]),
    ]


def _row(it: Sitter) -> list[Line]:
    parts, character = it.seat.parts, it.character
    bar = ("▌" if it.selected else " ", "accent")
    turn = {"turn": ("►", "key"), "next": ("▹", "accent")}.get(it.turn, (" ", ""))
    name = fit(paint.name(character), parts["name"].width)
    first = [
        bar,
        ("●" if it.marked else " ", "key"),
        turn,
        (" ", ""),
        *(inked(name, "key") if it.selected else name),
    ]
    alarms = paint.alarms(character)
    if width_of(alarms) > parts["alarms"].width:
        alarms = [(text.strip() or " ", ink) for text, ink in alarms]
    extras = [[(text, "magic")] for text in sheets.extras(character, brief=True)]
    lines = []
    if place := parts.get("rests"):
        crowded = place.width < RESTS or (len(extras) > 1 and place.width < RESTS + width_of(joined(extras)))
        rests = [] if character.is_foe or place.width < BRIEF_RESTS else _rests(it, brief=crowded)
        # What does not fit after the rests goes to the end of the line above.
        room = place.width - width_of(rests) - 1
        fitting = max(
            count for count in range(len(extras) + 1) if width_of(joined(extras[:count])) <= max(0, room)
        )
        lines.append(fit([bar], place.x) + joined([rests, joined(extras[:fitting])], (" ", "")))
        extras = extras[fitting:]
    tail = joined([alarms, _tags(character, say_foe=not extras), joined(extras)], (" ", ""))
    return [fit(first, parts["alarms"].x) + tail, *lines]


def _tags(character: Character, say_foe: bool = True) -> Line:
    return joined(
        [[("hidden", "dim italic")] * character.hidden, [("foe", "dim")] * (character.is_foe and say_foe)],
        (" ", ""),
    )


def _rests(it: Sitter, brief: bool) -> Line:
    sheet = it.character.health
    if sheet is None or it.character.dead:
        return []
    short, long = sheets.rests_left(sheet, it.clock)
    if brief:
        return [("S ", "dim"), (f"{short:<5}", ""), (" L ", "dim"), (long.removeprefix("in "), "")]
    rank = [("  Rank ", "dim"), (str(sheet.rank), "")] * (it.seat.framed and sheet.rank > 1)
    return [("Short ", "dim"), (f"{short:<5}", ""), (" Long ", "dim"), (f"{long:<6}", ""), *rank]
