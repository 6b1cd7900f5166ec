"""The keys of conditions, counters and supplies, and the mark that keeps a label secret."""

from typing import Any

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.character import EACH, Condition, Counter
from emberwatch.model.rest_kinds import TRIGGERS
from emberwatch.model.secrecy import Secrecy
from emberwatch.model.text import fold
from emberwatch.storage.save.schema.codecs import (
    DURATION,
    FLAG,
    NAME,
    TALLY,
    TALLY_FROM_1,
    Codec,
    choice,
    number,
    text,
    texts,
    typed,
)
from emberwatch.storage.save.schema.records import Record, SaveKey


def _read_secrecy(value: object) -> Secrecy:
    if isinstance(value, list):
        return tuple(sorted({fold(notation.label(word)) for word in texts(value)})) or None
    return bool(FLAG.read(value))


def _read_conditions(value: object) -> tuple[Condition, ...]:
    """Reads a table of conditions, or a list of their names."""
    return _BY_NAME.read(value if isinstance(value, dict) else {name: {} for name in texts(value)})


def _read_turns_owed(value: object) -> int:
    """Reads a count, or a flag that stands for one turn."""
    return number().read(value) if text(value).isdecimal() else int(FLAG.read(value))


def _build_counter(left: int, short: int = 0, **others: Any) -> Counter:
    return Counter(left=left, short=0 if left else short, **others)  # restocking by hand settles a lack


SECRET = SaveKey("secret", Codec(_read_secrecy, lambda mark: list(mark) if isinstance(mark, tuple) else mark))
TRIGGER = choice("a kind of rest", TRIGGERS)
EDGE = choice("an edge of a turn", ("start", "end"))
PER_DAY = number()
DESCRIPTION = SaveKey("note", typed(notation.phrase)), SaveKey("use", typed(notation.phrase))

CONDITION = Record(
    Condition,
    SaveKey("value", TALLY_FROM_1),
    SaveKey("each", typed(notation.phrase)),
    SaveKey("due", Codec(_read_turns_owed, int)),
    SaveKey("rounds", TALLY),
    SaveKey("last_round", number(0, 2 * limits.TALLY)),
    SaveKey("turn", NAME),
    SaveKey("ends", Codec(lambda edge: EDGE.read(edge) == "end", lambda _: "end"), "through_turn"),
    SaveKey("time", typed(notation.duration, write=clock.span), "minutes"),
    SaveKey("until", TRIGGER),
    SaveKey("ended", FLAG),
    SECRET,
    SaveKey("elapsed", DURATION),
)
_BY_NAME = CONDITION.by_name()
CONDITIONS = Codec(_read_conditions, _BY_NAME.write)

COUNTER = Record(
    Counter,
    SaveKey("left", TALLY),
    SaveKey("max", TALLY_FROM_1, "most"),
    SaveKey("refill", TRIGGER),
    SaveKey("daily", PER_DAY),
    SaveKey("short", TALLY),
    *DESCRIPTION,
    SECRET,
    build=_build_counter,
    shorthand="left",
)
SUPPLY = Record(
    Counter,
    SaveKey("left", TALLY),
    SaveKey("daily", Codec(lambda value: EACH if fold(text(value)) == EACH else PER_DAY.read(value))),
    SaveKey("short", TALLY),
    *DESCRIPTION,
    SECRET,
    build=_build_counter,
    shorthand="left",
)
