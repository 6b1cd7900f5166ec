"""The foes: by name, look and visible conditions."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from textual.content import Content

from emberwatch.reports.players.board import Alike, Board, Kind
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.rules.conditions import with_value
from emberwatch.ui.base.text import GAP, fitted, flowed, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint
from emberwatch.ui.widgets.players_board import frame, order

LOOKS = {"unhurt": Tone.PLAIN, "hurt": Tone.ACCENT, "badly hurt": Tone.DANGER}
CARDS_FROM = 30  # rows
NARROWEST_CARD = 20


def fullest_first(view: PlayerView, height: int, width: int) -> list[list[Content]]:
    """As cards; in columns; or run together, with a crowd's numbers listed by how they look."""
    if not view.foes:
        return [[]]
    rule = paint.rule("Foes", width)
    packed = flowed((part for kind in Board(view).foes for part in _kind(kind)), width - len(GAP))
    ways = [_cards(view, width)] if height >= CARDS_FROM else []
    return [[rule, *rows] for rows in (*ways, _in_columns(view, width), [GAP + row for row in packed])]


def _cards(view: PlayerView, width: int) -> list[Content]:
    states = [_state(foe.looks, map(with_value, foe.conditions)) for foe in view.foes]
    names = [text((foe.name, Tone.FOE)) for foe in view.foes]
    widest = max(*(it.cell_length for it in states), *(it.cell_length + len("  next  ") for it in names))
    across = max(1, min(len(names), (width + 1) // max(NARROWEST_CARD, widest + frame.EDGES + 1)))
    cards = [
        frame.framed(view, place, name, [state], frame.room_inside(width, across))
        for place, (name, state) in enumerate(zip(names, states, strict=True), len(view.party))
    ]
    return [
        row for start in range(0, len(cards), across) for row in frame.abreast(cards[start : start + across])
    ]


def _in_columns(view: PlayerView, width: int) -> list[Content]:
    cells = [
        text(
            order.marker(order.is_up(view, place)),
            (f"{foe.name} ", Tone.FOE),
            _state(foe.looks, map(with_value, foe.conditions)),
        )
        for place, foe in enumerate(view.foes, len(view.party))
    ]
    across = max(1, width // (max(cell.cell_length for cell in cells) + 1))
    return [
        text(*(fitted(cell, width // across) for cell in cells[start : start + across]))
        for start in range(0, len(cells), across)
    ]


def _kind(kind: Kind) -> Iterator[Content]:
    for alike in kind.alike:
        is_up = any(foe.is_up for foe in alike.foes)
        name = f"{kind.name} {_numbers(alike)}" if len(alike.foes) > 1 else alike.foes[0].name
        yield text(
            ("► " if is_up else "", Tone.KEY), (f"{name} ", Tone.FOE), _state(alike.looks, alike.conditions)
        )


def _numbers(alike: Alike) -> str:
    """`1,7-12`."""
    numbers = sorted(foe.number or 0 for foe in alike.foes)
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _state(looks: str, conditions: Iterable[str]) -> Content:
    seen = [text((looks, LOOKS.get(looks, Tone.DIM))), *(text((it, Tone.CONDITION)) for it in conditions)]
    return joined(seen, ", ")
