"""The journal's `[[journal]]` tables, in both directions."""

from emberwatch import notation
from emberwatch.model import clock
from emberwatch.model.journal import JournalLine
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.rules import journal
from emberwatch.storage.format.reading import Table, flag, recurring, tally_from_1, typed
from emberwatch.storage.toml.merge import Data

KEYS = ("day", "time", "text", "told")
_time = recurring(notation.time_of_day)
_text = typed(notation.journal_line)


def read_all(tables: object) -> tuple[JournalLine, ...]:
    if not isinstance(tables, list):
        raise Refusal("Start each line with [[journal]], in double brackets.")
    lines: list[JournalLine] = []
    try:
        for table in tables:
            lines.append(read(table))
    except Refusal:
        with concerning(f"table {len(lines) + 1}"):
            raise
    journal.check_size(lines)
    return tuple(lines)


def read(data: object) -> JournalLine:
    table = Table(data, KEYS)
    when = clock.at(table.need("day", tally_from_1), table.get("time", _time, clock.START))
    return JournalLine(when, table.need("text", _text), table.get("told", flag, False))


def write(line: JournalLine) -> Data:
    return {
        "day": clock.day(line.clock),
        "time": clock.time(line.clock),
        "text": line.text,
        "told": line.told or None,
    }
