"""Rows under headings, as a spreadsheet saves or copies them."""

import csv
import io
from itertools import islice, zip_longest
from string import ascii_uppercase
from typing import NamedTuple

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold

ENDINGS = ".csv", ".tsv", ".tab", ".txt"
NAME_HEADINGS = "name", "character", "character name", "creature", "monster", "pc", "npc"  # likeliest first
SEPARATORS = "\t,;|"
TITLE_ROWS = 20  # that may stand above the headings
TOTALS = "total", "totals", "grand total", "sum"
BLANKS = "", "-", "–", "—"


class Column(NamedTuple):
    place: int
    heading: str

    def __str__(self) -> str:
        letters, left = "", self.place + 1
        while left:
            left, last = divmod(left - 1, len(ascii_uppercase))
            letters = ascii_uppercase[last] + letters
        return f"column {letters} ({self.heading})" if self.heading else f"column {letters}"


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: dict[Column, str]  # those that are not blank

    def refusal(self, column: Column | None, cause: str) -> Refusal:
        return Refusal(f"Row {self.number}, {column}: {cause}" if column else f"Row {self.number}: {cause}")


class Table(NamedTuple):
    columns: list[Column]
    names: Column
    rows: list[Row]


def is_spreadsheet(path: str) -> bool:
    return path.lower().endswith(ENDINGS)


def read(text: str) -> Table:
    """Returns the rows under the headings. Blank rows, repeated headings and a last total are left out."""
    separator, start = _find_headings(text)
    headings, *records = _records(text, separator)[start:]
    columns = [Column(index, " ".join(it.split())) for index, it in enumerate(headings)]
    headed = _by_heading(Row(start + 1, {}), columns)
    rows = [
        _row(number, columns, record)
        for number, record in enumerate(records, start + 2)
        if record != headings and any(it not in BLANKS for it in record)
    ]
    names = next(headed[it] for it in NAME_HEADINGS if it in headed)
    if rows and _key(rows[-1].cells.get(names, "")).removesuffix(":") in TOTALS:
        rows.pop()
    if not rows:
        raise Refusal("There is no row under the headings.")
    return Table(list(headed.values()), names, rows)


def _find_headings(text: str) -> tuple[str, int]:
    """Returns the separator, and the index of the first row that heads a column of names and another."""
    found = []
    for separator in SEPARATORS:
        rows = csv.reader(io.StringIO(text[: csv.field_size_limit()], newline=""), delimiter=separator)
        for index, cells in enumerate(islice(rows, TITLE_ROWS + 1)):
            headings = [_key(it) for it in cells if it.strip()]
            if any(it in NAME_HEADINGS for it in headings):
                found.append((len(headings) == 1, index, -len(headings), separator))
    if not found:
        raise Refusal("No column is headed Name. The first row gives the headings, such as Name and HP.")
    _, index, _, separator = min(found)
    return separator, index


def _records(text: str, separator: str) -> list[list[str]]:
    records: list[list[str]] = []
    stream = io.StringIO(text, newline=None)
    try:
        for cells in csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True):
            records.append([it.strip() for it in cells])
    except csv.Error as error:
        raise Refusal(f"Row {len(records) + 1} cannot be read ({error}). Check its double quotes.") from None
    return records


def _by_heading(row: Row, columns: list[Column]) -> dict[str, Column]:
    headed: dict[str, Column] = {}
    for column in columns:
        if column.heading and (first := headed.setdefault(_key(column.heading), column)) != column:
            raise row.refusal(column, f"This heading is also over {first}. Change one.")
    return headed


def _row(number: int, columns: list[Column], record: list[str]) -> Row:
    cells = enumerate(zip_longest(columns, record))
    filled = {column or Column(at, ""): it for at, (column, it) in cells if it and it not in BLANKS}
    return Row(number, filled)


def _key(heading: str) -> str:
    return " ".join(fold(heading).split())
