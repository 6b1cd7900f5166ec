"""The players' view as text."""

from emberwatch.ui.widgets.players_board.layout import board, heading, legend

__all__ = ["board", "heading", "legend"]
