"""Lines of inked text. No markup is ever parsed, so users' text is always just text."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells, set_cell_size

from emberwatch.model.text import printable

Span = tuple[str, str]  # text, and the names of its inks (see look.py)
Line = list[Span]


def width_of(line: Line) -> int:
    return sum([cell_len(text) for text, _ in line])


def fit(line: Line, width: int, fill: Span = (" ", "")) -> Line:
    """Exactly this many cells: padded, or cut with an ellipsis."""
    line, spare = _clipped(line, width)
    return [*line, (fill[0] * spare, fill[1])] if spare else line


def clip(line: Line, width: int) -> Line:
    return _clipped(line, width)[0]


def _clipped(line: Line, width: int) -> tuple[Line, int]:
    """The line made printable and cut to the width, and how many cells that leaves."""
    line = [(text if text.isprintable() else printable(text), ink) for text, ink in line if text]
    if (spare := width - width_of(line)) >= 0:
        return line, spare
    clipped: Line = []
    for text, ink in line if width > 0 else ():
        if cell_len(text) >= width:
            return [*clipped, (set_cell_size(text, width - 1) + "…", ink)], 0
        clipped.append((text, ink))
        width -= cell_len(text)
    return clipped, 0


def column(line: Line, width: int) -> Line:
    """Fitted, and never touching what follows."""
    return fit(clip(line, width - 1), width)


def spread(left: Line, right: Line, width: int, fill: Span = (" ", "")) -> Line:
    """One at each end. The left gives way first."""
    right = clip(right, width)
    return fit(left, width - width_of(right), fill) + right


def joined(parts: Iterable[Line], between: Span = (" · ", "dim")) -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [between, *part] if line else part
    return line


def wrap(line: Line, width: int, indent: int = 0, most: int = 10_000) -> list[Line]:
    """Breaks between words. The last of `most` lines is left long, for `fit` to cut."""
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    used = 0
    for word in _words(line, max(2, width - indent)):
        if used + width_of(_trimmed(word)) > width and len(lines) < most:
            lines.append([(" " * indent, "")])
            used = indent
        row = lines[-1]
        for text, ink in word:
            row.append((row.pop()[0] + text, ink) if row and row[-1][1] == ink else (text, ink))
        used += width_of(word)
    return list(map(_trimmed, lines))


def _words(line: Line, longest: int) -> list[Line]:
    """A word may change ink midway, and keeps the spaces after it. One too long for a line is cut up."""
    words: list[Line] = [[]]
    for text, ink in line:
        for run in re.findall(r" +|[^ ]+ *", printable(text)):
            for piece in chop_cells(run, longest) if cell_len(run.rstrip()) > longest else [run]:
                ended = words[-1] and words[-1][-1][0][-1] == " "
                if piece[0] != " " and (ended or width_of(words[-1]) + cell_len(piece.rstrip()) > longest):
                    words.append([])
                words[-1].append((piece, ink))
    return words


def _trimmed(line: Line) -> Line:
    while line and not line[-1][0].strip():
        line = line[:-1]
    return [*line[:-1], (line[-1][0].rstrip(), line[-1][1])] if line else line


def inked(line: Line, ink: str) -> Line:
    """With one more ink over the whole of it."""
    return [(text, f"{under} {ink}") for text, under in line]


def on(line: Line, ground: str) -> Line:
    """With one more ink under the whole of it."""
    return [(text, f"{ground} {over}") for text, over in line]


def rule(title: Line, width: int, right: Line | None = None, ink: str = "faint") -> Line:
    end = [(" ", ""), *right, (" ─", ink)] if right else []
    return spread([("─ ", ink), *title, (" ", "")], end, width, ("─", ink))


def hints(pairs: Iterable[tuple[str, str]]) -> Line:
    return joined(([(key, "key"), (f" {label}", "dim")] for key, label in pairs), ("  ", ""))


def window(total: int, cursor: int, room: int) -> range:
    """The rows to show, so that the cursor stays near the middle."""
    first = max(0, min(cursor - room // 2, total - room))
    return range(first, min(total, first + room))
