"""The party as cards, stretched to fill the room."""

from math import ceil

from textual.content import Content

from emberwatch.model.character import Character
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.reports.players.board import tags
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import NOTHING, flowed, joined, lines, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint
from emberwatch.ui.widgets.players_board import frame

NARROWEST, WIDEST = 36, 120
TALLEST = 15  # rows inside, past which a card is stretched no further
LARGE_DIE = len("╭───╮ ")


def cards(view: PlayerView, height: int, width: int) -> list[Content]:
    """In as few columns as fit, with large dice if they fit too."""
    fewest, places = max(1, ceil(width / WIDEST)), range(len(view.party))
    columns = range(fewest, max(fewest, width // NARROWEST) + 1)
    most_dice = max((len(_dice(each.vitality)) for each in view.party if each.vitality), default=0)
    are_narrow_enough = paint.VIT_FIGURES + LARGE_DIE * most_dice <= frame.room_inside(width, fewest)
    for across, large in (fewest, are_narrow_enough), *((each, False) for each in columns):
        inside = frame.room_inside(width, across)
        bodies = [_body(each, view.clock, inside, large) for each in view.party]
        shelves = [places[start : start + across] for start in places[::across]]
        depths = [max(len(lines(bodies[it]).split()) for it in shelf) for shelf in shelves]
        if (spare := height - sum(depths) - 2 * len(shelves)) >= 0:
            break
    rows = []
    for shelf, depth in zip(shelves, depths, strict=True):
        share = height // len(shelves) - 2
        stretched = share if share >= max(depths) else depth + max(0, spare) // len(shelves)
        filled = _filling([bodies[it] for it in shelf], max(depth, min(stretched, TALLEST)))
        rows += frame.abreast(_card(view, it, body, inside) for it, body in zip(shelf, filled, strict=True))
    return rows


def _card(view: PlayerView, place: int, body: list[Content], width: int) -> list[Content]:
    member = view.party[place]
    tone = Tone.DANGER if member.is_down and not member.dead else Tone.FAINT
    return frame.framed(view, place, paint.name(member), body, width, tone)


def _body(member: Character, clock: int, width: int, large: bool) -> list[Content]:
    if member.dead:
        return flowed(map(paint.tag, tags(member)), width)
    parts = []
    if sheet := member.health:
        parts.append(paint.bar("HP ", sheet.hp, sheet.max_hp, width, Tone.HP))
        if not sheet.is_hp_alone:
            parts.append(paint.bar("STA", sheet.stamina, sheet.max_stamina, width, Tone.STAMINA))
    if member.vitality:
        parts.append(_tray(member.vitality, width, large))
    if sheet:
        parts += flowed(paint.abilities(sheet), width)
    rests = paint.rests(member, clock)
    return parts + flowed([*map(paint.tag, tags(member)), *([rests] if rests else [])], width)


def _dice(sheet: Vitality) -> list[tuple[str, Tone]]:
    return [die for pile, die in paint.DICE.items() for _ in range(getattr(sheet, pile))]


def _tray(sheet: Vitality, width: int, large: bool) -> Content:
    dice = _dice(sheet)
    tray = paint.tray(sheet, spaced=width >= paint.tray_width(len(dice)))
    if not large:
        return tray
    top, faces, bottom = (
        joined((text((row.format(glyph), tone)) for glyph, tone in dice), " ")
        for row in ("╭───╮", "│ {} │", "╰───╯")
    )
    indent = " " * paint.VIT_FIGURES
    return lines([indent + top, tray[: paint.VIT_FIGURES] + faces, indent + bottom])


def _filling(bodies: list[list[Content]], height: int) -> list[list[Content]]:
    """Cards that stand side by side are spaced alike, so that their rows line up."""
    for between in "\n\n", "\n":
        drawn = [joined(body, between).split(allow_blank=True) for body in bodies]
        if (spare := height - max(map(len, drawn))) >= 0:
            break
    return [[*[NOTHING] * (spare // 2), *rows, *[NOTHING] * height][:height] for rows in drawn]
