"""What stands behind the first menu, before any campaign is open."""

from emberwatch.ui.lines import Line, width_of
from emberwatch.ui.widgets.canvas import Canvas

BANNER: list[Line] = [
    [("░", "hp")],
    [("░█░", "hp")],
    [("░█", "hp"), ("█", "accent"), ("█░", "hp")],
    [("█", "hp"), ("███", "accent"), ("█", "hp")],
    [],
    [("E M B E R W A T C H", "key")],
    [("a party tracker for the referee", "dim")],
]


class Splash(Canvas[bool]):
    def draw(self, value: bool, width: int, height: int) -> list[Line]:
        above: list[Line] = [[] for _ in range((height - 2 * len(BANNER)) // 2 + 1)]
        return above + [[(" " * ((width - width_of(line)) // 2), ""), *line] for line in BANNER]
