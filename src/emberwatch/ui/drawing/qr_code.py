"""A QR code, in black and white whatever the theme."""

import segno
from textual.content import Content
from textual.geometry import Size

from emberwatch.ui.base.text import lines

# The light modules are the ink, so that a dark terminal shows it the right way round with NO_COLOR.
COLOURS = "#ffffff on #000000"
# By whether the upper and the lower module are dark. White behind a full block hides any gap between lines.
HALVES = {
    (0, 0): ("█", "#ffffff on #ffffff"),
    (0, 1): ("▀", COLOURS),
    (1, 0): ("▄", COLOURS),
    (1, 1): (" ", COLOURS),
}
MARGINS = 4, 2  # in modules: the standard's, and the least that is left where there is no room for that


def fitting(url: str, room: Size, ascii_only: bool) -> Content | None:
    code = segno.make_qr(url, error="l")
    for margin in MARGINS:
        rows = [list(row) for row in code.matrix_iter(border=margin)]
        drawn = _in_spaces(rows) if ascii_only else _in_half_blocks(rows)
        if drawn[0].cell_length <= room.width and len(drawn) <= room.height:
            return lines(drawn)
    return None


def _in_half_blocks(rows: list[list[int]]) -> list[Content]:
    even = [*rows, rows[-1]]  # there is always an odd number
    return [
        Content.assemble(*(HALVES[pair] for pair in zip(upper, lower, strict=True)))
        for upper, lower in zip(even[::2], even[1::2], strict=True)
    ]


def _in_spaces(rows: list[list[int]]) -> list[Content]:
    light, dark = ("  ", f"reverse {COLOURS}"), ("  ", COLOURS)
    return [Content.assemble(*(dark if module else light for module in row)) for row in rows]
