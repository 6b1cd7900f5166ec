"""Who is up, who is next, and who follows."""

from collections.abc import Sequence

from textual.content import Content

from emberwatch.reports.players.board import Turn, acting
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import NOTHING, fitted, joined, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint


def is_up(view: PlayerView, place: int) -> bool:
    return place in acting(view)


def is_next(view: PlayerView, place: int) -> bool:
    return any(place in turn.places for turn in view.order[1:2])


def marker(is_up: bool) -> Content:
    return text(("► " if is_up else "  ", Tone.KEY))


def in_a_line(turns: Sequence[Turn], width: int) -> list[Content]:
    if not turns:
        return []
    up, *others = (_name(turn).truncate(width // 3, ellipsis=True) for turn in turns)
    mark, state, tone = _now(turns[0])
    parts = [text((f"{mark}{up.plain} {state} ", tone))]
    if others:
        parts.append(text(("next ", Tone.DIM), others[0].stylize(Tone.STRONG)))
    if others[1:]:
        parts.append(text(("then ", Tone.DIM), joined(others[1:])))
    return [fitted(joined(parts, "   "), width)]


def in_a_column(turns: Sequence[Turn], height: int, width: int) -> list[Content]:
    if not turns:
        return []
    mark, state, tone = _now(turns[0])
    up = spread(text(mark + turns[0].name), text(f" {state} "), width).stylize(tone)
    rows = [paint.rule("Order", width), up]
    for shown, turn in enumerate(turns[1:], 1):
        if len(rows) >= height - 2 and shown > 1 and len(turns) - shown > 1:
            rows.append(text((f"  and {len(turns) - shown} more", Tone.DIM)))
            break
        if turn.opens_round:
            rows.append(text((f"  Round {turn.round}", Tone.ASIDE)))
        name = text("  ", _name(turn))
        rows.append(
            spread(name.stylize(Tone.STRONG), text((" next ", Tone.KEY)), width) if shown == 1 else name
        )
    return [*rows, NOTHING]


def _now(turn: Turn) -> tuple[str, str, Tone]:
    """What goes before and after the name of whoever has the turn."""
    if turn.fallen:
        return "  ", f"is {turn.fallen}", Tone.DIM
    return "► ", "owes a Last Gasp" if turn.owed else "is up", Tone.FLASH


def _name(turn: Turn) -> Content:
    return text((turn.name, Tone.FOE if turn.is_foe else Tone.PLAIN))
