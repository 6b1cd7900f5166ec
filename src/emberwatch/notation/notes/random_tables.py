"""Reading the random tables under a heading, in all the shapes that people give them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from emberwatch.model.note import Note
from emberwatch.model.random_table import RandomTable, Row
from emberwatch.model.text import fold
from emberwatch.notation.notes import grids, table_dice
from emberwatch.notation.notes.grids import Cell, Grid
from emberwatch.notation.notes.table_dice import named_in, ranges

Cells = list[list[Cell]]

LIKE_A_ROW = re.compile(r"\|[ *_`]*\d[^|\n]{0,20}\||\n[ >*_+-]{0,8}\d[-–—\d+*_ ]{0,9}[-–—.):|][*_]* ")
NUMBERED_ROOM = re.compile(r"(?:room |area |[abce-z])?\d+[a-z]? ?[-–—.:)] ", re.IGNORECASE)
PROSE_BY_A_LIST, PROSE_BY_A_TABLE = 1, 4  # paragraphs: with more, it is a note that happens to hold one
FOR_EACH_COLUMN = re.compile(r"\b(?:(?:for|on) (?:each|every)|per) column\b", re.IGNORECASE)
ONLY_SAYS_TO_ROLL = re.compile(r"\W*(?:(?:roll|dice)\W+(?:an? )?)?[\dd%+ ]+\W*", re.IGNORECASE)


@lru_cache(maxsize=256)
def tables_in(note: Note) -> tuple[RandomTable, ...]:
    """Returns the tables in a note's own text. One that is folded, or written in pieces, is made whole."""
    parts = [(part, grid) for grid in grids.grids(note) for part in _parts(grid)]
    if not all(grid.is_list for _, grid in parts):  # beside a table, a list is likely to be instructions
        parts = [(part, grid) for part, grid in parts if not grid.is_list or _says_to_roll(grid.lead)]
    whole: list[tuple[RandomTable, Grid]] = []
    for part, grid in parts:
        if whole and _continues(whole[-1][0], part, is_beside=whole[-1][1] is grid):
            table, first_grid = whole.pop()
            part, grid = table.but(rows=table.rows + part.rows, unread=table.unread + part.unread), first_grid
        whole.append((part, grid))
    return tuple(
        each
        for table, grid in whole
        for each in _rolled_apart(_finished(table, note.heading, grid.lead), grid)
    )


def is_table(note: Note) -> bool:
    """Returns whether a link to this note draws from it. A room with a table in its description is read."""
    if not tables_in(note) or NUMBERED_ROOM.match(note.heading):
        return False
    found = grids.grids(note)
    prose = grids.count_blocks(note) - len(found)
    return bool(named_in(note.heading)) or prose <= (
        PROSE_BY_A_LIST if found[0].is_list else PROSE_BY_A_TABLE
    )


def likely_tables(notes: Iterable[Note]) -> list[Note]:
    """Returns the notes that seem at a glance to hold a table, since parsing a whole vault takes seconds."""
    return [it for it in notes if LIKE_A_ROW.search("\n" + it.text)]


def _parts(grid: Grid) -> Iterator[RandomTable]:
    """Yields a table for each column of numbers, with the results beside it."""
    cells = _upright(grid.rows)
    blank = [Cell("", cells[0][0].line)] * len(cells[0])
    header, body = (blank, cells) if ranges(cells[0][0].text) else (cells[0], cells[1:])
    starts = _columns_of_numbers(header, body)
    if len(starts) == 1:  # which need not come first
        spans = [[starts[0], *(at for at in range(len(header)) if at != starts[0])]]
    else:
        spans = [list(range(start, end)) for start, end in pairwise([*starts, len(header)])]
    for numbers, *results in spans:
        rows, unread = [], []
        for row in body:
            number, texts = row[numbers], tuple(row[at].source for at in results)
            if not (its := ranges(number.text)) and (number.text or any(texts)):
                unread.append((number.line, number.text))
            rows += [Row(low, high, texts, number.line) for low, high in its]
        if rows and results:
            dice, columns = named_in(header[numbers].text), tuple(header[at].text for at in results)
            yield RandomTable(header[numbers].line, dice, columns, tuple(rows), tuple(unread))


def _upright(cells: Cells) -> Cells:
    """Returns a table with its numbers down the side, if they ran along the top or both ways."""
    (corner, *top), below = cells[0], cells[1:]
    if not (below and top and all(ranges(it.text) or not it.text for it in top) and ranges(top[0].text)):
        return cells
    if not all(ranges(row[0].text) for row in below):
        return [list(column) for column in zip(*cells, strict=True)]
    if not table_dice.DIGITS.fullmatch(named_in(corner.text)) or len(below[0][0].text) > 1:
        return cells
    rows = (
        [Cell(tens.text + units.text, tens.line), cell]
        for tens, *results in below
        for units, cell in zip(top, results, strict=True)
    )
    return [[corner, Cell("", corner.line)], *rows]


def _columns_of_numbers(header: list[Cell], body: Cells) -> list[int]:
    """Returns where the dice's numbers stand. Results that are numbers, such as prices, do not count."""
    width, names = len(header), [fold(it.text) for it in header]
    numeric = [at for at in range(width) if _is_numeric([row[at] for row in body])]
    under_dice = [at for at in numeric if named_in(names[at]) and at - 1 not in numeric]
    if 0 not in numeric:
        has_a_number = any(ranges(row[0].text) for row in body)
        return [0] if named_in(names[0]) and has_a_number else under_dice[:1]
    for size in range(2, width // 2 + 1):
        starts = range(0, width, size)
        repeats = width % size == 0 and all(names[at + 1 : at + size] == names[1:size] for at in starts)
        if repeats and all(at in numeric for at in starts) and (names[1] or 1 not in numeric):
            return list(starts)
    return sorted({0, *(at for at in under_dice if at < width - 1)})


def _is_numeric(column: Sequence[Cell]) -> bool:
    """Returns whether most of it is numbers, so that one slip is reported and does not hide the table."""
    written = [it.text for it in column if it.text]
    return 2 * sum(bool(ranges(it)) for it in written) > len(written)


def _continues(table: RandomTable, part: RandomTable, is_beside: bool) -> bool:
    is_alike = part.dice in ("", table.dice) and len(part.columns) == len(table.columns)
    if not is_alike or (any(part.columns) and part.columns != table.columns):
        return False
    start = part.rows[0].low
    return start > table.rows[0].low and (is_beside or start >= table.rows[-1].low)


def _finished(table: RandomTable, heading: str, lead: str) -> RandomTable:
    """Sorts the rows, and finds the dice of a table whose header has none."""
    top = max(it.high for it in table.rows) + 1
    is_zero_last = top in (10, 100, 1000) and all(it.high == 0 for it in table.rows if it.low <= 0)
    rows = [it.but(low=top, high=top) if is_zero_last and it.high == 0 else it for it in table.rows]
    rows.sort(key=lambda it: it.low)
    dice = table.dice or (named_in(lead) if _says_to_roll(lead) else "") or named_in(heading)
    if not dice and (mentioned := named_in(lead)):  # which may as well count wolves, so it must fit
        faces = table_dice.faces(mentioned, rows)
        if rows[0].low <= faces[0] <= rows[0].high and rows[-1].low <= faces[-1] <= rows[-1].high:
            dice = mentioned
    return table.but(dice=dice or table_dice.fitting(rows), rows=tuple(rows))


def _rolled_apart(table: RandomTable, grid: Grid) -> list[RandomTable]:
    """Returns a table for each column, if the line above says to roll for each."""
    if not FOR_EACH_COLUMN.search(grid.lead):
        return [table]
    return [
        table.but(columns=(name,), rows=tuple(it.but(cells=(it.cells[at],)) for it in table.rows))
        for at, name in enumerate(table.columns)
    ]


def _says_to_roll(lead: str) -> bool:
    return bool(named_in(lead) and ONLY_SAYS_TO_ROLL.fullmatch(lead))
