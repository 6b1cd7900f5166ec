"""The frame round a card, which says whose it is and whether they are up."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from emberwatch.reports.players.players_view import PlayerView
from emberwatch.ui.base.text import GAP, NOTHING, fitted, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets.players_board import order

EDGES = len("│  │")


def room_inside(width: int, across: int) -> int:
    return max(1, (width + 1) // across - 1 - EDGES)


def framed(
    view: PlayerView, place: int, name: Content, body: Sequence[Content], width: int, tone: Tone = Tone.FAINT
) -> list[Content]:
    turn = NOTHING
    if order.is_up(view, place):
        tone, turn = Tone.ACCENT, text(("► up ", Tone.FLASH))
    elif order.is_next(view, place):
        turn = text((" next ", Tone.KEY))
    title = text(" ", name.truncate(max(1, width - turn.cell_length - len(GAP)), ellipsis=True), " ")
    edge = "─" * (width - title.cell_length - turn.cell_length)
    return [
        text(("╭─", tone), title, (edge, tone), turn, ("─╮", tone)),
        *(text(("│ ", tone), fitted(row, width), (" │", tone)) for row in body),
        text((f"╰─{'─' * width}─╯", tone)),
    ]


def abreast(cards: Iterable[list[Content]]) -> list[Content]:
    return [joined(parts, " ") for parts in zip(*cards, strict=True)]
