"""A character's conditions and counters, and the mark that keeps a label secret, in both directions."""

from typing import Any

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.character import EACH, Condition, Counter, Daily
from emberwatch.model.rest_kinds import TRIGGERS
from emberwatch.model.secrecy import Secrecy
from emberwatch.model.text import fold
from emberwatch.storage.format.reading import (
    Reader,
    Table,
    flag,
    length,
    named,
    recurring,
    tally,
    tally_from_1,
    text,
    texts,
)
from emberwatch.storage.toml.merge import Data

CONDITION_KEYS = (
    "value",
    "each",
    "due",
    "rounds",
    "turn",
    "ends",
    "time",
    "until",
    "ended",
    "secret",
    "elapsed",
)

trigger = recurring(notation.one_of, "a kind of rest", TRIGGERS)
whose_turn = recurring(notation.name)
edge = recurring(notation.one_of, "an edge of a turn", ("start", "end"))
time_left = recurring(notation.duration)
phrase = recurring(notation.phrase)
per_day = recurring(notation.number, 0, limits.AMOUNT)


def read_secrecy(value: object) -> Secrecy:
    if isinstance(value, list):
        return tuple(sorted({fold(notation.label(word)) for word in texts(value)})) or None
    return bool(flag(value))


def write_secrecy(mark: Secrecy) -> object:
    return list(mark) if isinstance(mark, tuple) else mark


def read_conditions(value: object) -> tuple[Condition, ...]:
    return named(_read_condition)(value if isinstance(value, dict) else {name: {} for name in texts(value)})


def _read_condition(name: str, data: object) -> Condition:
    table = Table(data, CONDITION_KEYS)
    return Condition(
        name,
        table.get("rounds", tally, None),
        table.get("turn", whose_turn, None),
        table.get("ends", edge, "start") == "end",
        table.get("time", time_left, None),
        table.get("until", trigger, None),
        table.get("ended", flag, False),
        secret=table.get("secret", read_secrecy, None),
        elapsed=table.get("elapsed", length, 0),
        value=table.get("value", tally_from_1, None),
        each=table.get("each", phrase, ""),
        due=table.get("due", flag, False),
    )


def write_condition(condition: Condition) -> Data:
    return {
        "value": condition.value,
        "each": condition.each or None,
        "due": condition.due or None,
        "rounds": condition.rounds,
        "turn": condition.turn,
        "ends": "end" if condition.through_turn else None,
        "time": condition.minutes and clock.span(condition.minutes),
        "until": condition.until,
        "ended": condition.ended or None,
        "secret": write_secrecy(condition.secret),
        "elapsed": clock.span(condition.elapsed) if condition.elapsed else None,
    }


def read_counter(name: str, data: Any) -> Counter:
    if not isinstance(data, dict):
        return Counter(name, tally(data))
    table = Table(data, ("left", "max", "refill", "secret", "daily", "short"))
    return _read_counted(name, table, per_day)


def read_supply(name: str, data: Any) -> Counter:
    if not isinstance(data, dict):
        return Counter(name, tally(data))
    table = Table(data, ("left", "secret", "daily", "short"))
    return _read_counted(name, table, lambda value: EACH if fold(text(value)) == EACH else per_day(value))


def _read_counted(name: str, table: Table, daily: Reader[Daily]) -> Counter:
    left = table.need("left", tally)
    return Counter(
        name,
        left,
        table.get("max", tally_from_1, None),
        table.get("refill", trigger, None),
        secret=table.get("secret", read_secrecy, None),
        daily=table.get("daily", daily, 0),
        short=0 if left else table.get("short", tally, 0),  # restocking by hand settles it too
    )


def write_counter(counter: Counter) -> Data | int:
    if counter.most is None and counter.secret is None and not (counter.daily or counter.short):
        return counter.left
    return {
        "left": counter.left,
        "max": counter.most,
        "refill": counter.refill,
        "daily": counter.daily or None,
        "short": counter.short or None,
        "secret": write_secrecy(counter.secret),
    }
