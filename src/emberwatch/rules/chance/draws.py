"""Drawing from the random tables under a heading, and from those that the row links to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple
from urllib.parse import quote

from emberwatch.model import limits
from emberwatch.model.dice import Roller
from emberwatch.model.note import Note
from emberwatch.model.random_table import UNBOUNDED, Drawn, RandomTable, Row
from emberwatch.model.refusal import Refusal, error_field, unknown
from emberwatch.model.text import fold, listed, quoted
from emberwatch.notation.notes import markdown, table_dice
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.notes.random_tables import is_table, tables_in

# Obsidian's Dice Roller writes `dice: 2d4` and `dice: [[Gems^table]]`.
DICE_ROLLER = re.compile(r"`dice[\w+-]*: *([^`]+)`")
BLOCK_ID = re.compile(r"#?\^[\w-]+(?=\]\])")
MARKUP = re.compile(r"[\\`*_\[\]<&~]")
EMPTY = "nothing"


class Column(NamedTuple):
    name: str
    table: RandomTable
    at: int


def draw(notes: Notebook, name: str, roller: Roller, rolled: int | None = None, column: str = "") -> Drawn:
    """Rolls on each table under a heading, or on the one with this column. Real dice may give the number."""
    note = notes.find(name, is_table, tables_in)
    if not tables_in(note):
        raise _no_table(note)
    rolls, source = _Drawing(notes, roller).from_note(note, rolled, column)
    if len(source) > limits.NOTE:
        raise Refusal(f"{note.where}: {note.heading} gave more than the limit of {limits.NOTE:,} letters.")
    return Drawn(notes.name_of(note), rolls, markdown.prose(source).text, source)


def columns(note: Note) -> list[Column]:
    """Returns the columns of all its tables. One with no name, or another's, is known by its number."""
    every = [Column(name, table, at) for table in tables_in(note) for at, name in enumerate(table.columns)]
    names = [fold(it.name) for it in every]
    return [
        it if it.name and names.count(fold(it.name)) == 1 else it._replace(name=str(number))
        for number, it in enumerate(every, start=1)
    ]


def _check(note: Note, table: RandomTable) -> None:
    """Refuses a table in which a number has no row, or two."""
    rows, name = table.rows, note.heading
    for line, text in table.unread:
        what = f"{quoted(text)} is not a number or a range, such as 3-5" if text else "this row has no number"
        raise _fault(note, line, f"in {name}, {what}.")
    for row, after in pairwise(rows):
        if after.low <= row.high:
            twice = _span(after.low, min(row.high, after.high))
            raise _fault(note, after.line, f"{name} has two rows for {twice}, here and on line {row.line}.")
    faces = table_dice.faces(table.dice, rows) if table.dice else range(rows[0].high, rows[-1].low)
    ends, starts = [-UNBOUNDED, *(it.high for it in rows)], [*(it.low for it in rows), UNBOUNDED]
    for end, start, row in zip(ends, starts, [*rows, rows[-1]], strict=True):
        if missing := faces[bisect_right(faces, end) : bisect_left(faces, start)]:
            on = f" on {table.dice}" if table.dice else ""
            raise _fault(note, row.line, f"{name} has no row for {_span(missing[0], missing[-1])}{on}.")


class _Drawing:
    """One draw, which counts the rows that it reaches through links."""

    def __init__(self, notes: Notebook, roller: Roller) -> None:
        self._notes, self._roller = notes, roller
        self._path: list[tuple[Note, Row]] = []  # the rows whose links are being followed
        self._rows = 0

    def from_note(
        self, note: Note, rolled: int | None = None, column: str = ""
    ) -> tuple[tuple[int, ...], str]:
        """Returns what was rolled on each table, and the rows as Markdown."""
        wanted = [_column(note, column)] if column else columns(note)
        rolls, results = [], []
        for table, its in groupby(wanted, key=lambda it: it.table):
            _check(note, table)
            rolls.append(self._roll(note, table) if rolled is None else _as_read(rolled, table))
            row = _row_for(note, table, rolls[-1])
            self._enter(note, row)
            results += [(table.columns[it.at], self._cell(note, row.cells[it.at])) for it in its]
            self._path.pop()
        texts = [f"{_escaped(name)}: {it}" if name and len(wanted) > 1 else it for name, it in results if it]
        return tuple(rolls), " · ".join(texts) or EMPTY

    def _roll(self, note: Note, table: RandomTable) -> int:
        if not table.dice:
            raise _fault(
                note, table.line, f"the numbers of {note.heading} fit no dice. Name the dice in its header."
            )
        return table_dice.roll(table.dice, table.rows, self._roller)

    def _enter(self, note: Note, row: Row) -> None:
        """Counts a row. A table may lead back to itself, as "roll again" does, so long as that ends."""
        self._path.append((note, row))
        self._rows += 1
        if len(self._path) <= limits.TABLE_DEPTH and self._rows <= limits.ROWS_DRAWN:
            return
        notes = [it for it, _ in self._path]
        for end, again in enumerate(notes):
            if again in notes[:end]:
                loop = " → ".join(it.heading for it in notes[notes.index(again) : end + 1])
                last, closing = self._path[end - 1]
                raise _fault(last, closing.line, f"these links go round in a loop: {loop}.")
        most = f"{limits.ROWS_DRAWN} rows, {limits.TABLE_DEPTH} tables deep"
        raise _fault(note, row.line, f"the links from {notes[0].heading} lead past the limit of {most}.")

    def _cell(self, note: Note, source: str) -> str:
        return " ".join("".join(self._pieces(note, source)).split())

    def _pieces(self, note: Note, source: str) -> Iterator[str]:
        """Yields a cell's text, with a draw for each link to a table. Other links get their full path."""
        prose = markdown.prose(DICE_ROLLER.sub(lambda found: BLOCK_ID.sub("", found[1]), source))
        done = 0
        for link in sorted(it for it in prose.marks if it.kind == "link"):
            if link.start >= done and (linked := self._notes.linked(link.target, note)):
                yield _escaped(prose.text[done : link.start])
                label, done = prose.text[link.start : link.end], link.end
                yield self.from_note(linked)[1] if is_table(linked) else _link(linked, label)
        yield _escaped(prose.text[done:])


def _column(note: Note, name: str) -> Column:
    every, wanted = columns(note), fold(name.strip())
    found = (
        [it for it in every if fold(it.name) == wanted]
        or [it for number, it in enumerate(every, start=1) if str(number) == wanted]
        or [it for it in every if fold(it.table.columns[it.at]).startswith(wanted)]
    )
    with error_field("column"):
        if not found:
            raise unknown(name, f"a column of {note.heading}", (it.name for it in every))
        if len(found) > 1:
            raise Refusal(f"{quoted(name)} could be column {listed(it.name for it in found)}. Say which.")
    return found[0]


def _as_read(rolled: int, table: RandomTable) -> int:
    """Returns 100 for the 00 of percentile dice, and 10 for the 0 of a d10."""
    is_top = rolled == 0 and table.rows[0].low > 0 and table.dice in ("d10", "d100", "d1000")
    return int(table.dice[1:]) if is_top else rolled


def _row_for(note: Note, table: RandomTable, number: int) -> Row:
    is_a_face = not table_dice.digits(table.dice, table.rows) or number in table_dice.faces(
        table.dice, table.rows
    )
    for row in table.rows:
        if row.low <= number <= row.high and is_a_face:
            return row
    takes = f" It is rolled on {table.dice}." if table.dice else ""
    raise Refusal(f"{note.heading} has no row for {number}.{takes}", "rolled")


def _no_table(note: Note) -> Refusal:
    beneath = [it.heading for it in note.walk() if tables_in(it)]
    advice = (
        f"Try {listed(beneath, most=6)}." if beneath else "It takes a table or a list with numbered rows."
    )
    return Refusal(f"{note.where}: there is no random table under {note.heading}. {advice}")


def _fault(note: Note, line: int, sentence: str) -> Refusal:
    return Refusal(f"{note.file}, line {line}: {sentence}")


def _span(low: int, high: int) -> str:
    return str(low) if high in (low, UNBOUNDED) else str(high) if low == -UNBOUNDED else f"{low} to {high}"


def _link(note: Note, label: str) -> str:
    target = f"{note.file}#{note.heading}" if note.level else note.file
    return f"[{_escaped(label)}](<{quote(target, safe='#/ ')}>)"


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)
