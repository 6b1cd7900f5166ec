"""How each kind of value is read and written: numbers, texts, durations and named tables."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import fold, quoted
from emberwatch.storage.save.data import Data

T = TypeVar("T")

SPELLINGS = 4096  # a large save says the same things many times over, so each spelling is read once
_label = lru_cache(SPELLINGS)(notation.label)


def unchanged(value: T) -> T:
    return value


@dataclass(frozen=True)
class Codec(Generic[T]):
    """How one kind of value is read from parsed TOML, and written back."""

    read: Callable[[Any], T]
    write: Callable[[T], object] = unchanged


def typed(read: Callable[..., T], *args: object, write: Callable[[T], object] = unchanged) -> Codec[T]:
    """Returns a codec that reads as the command line would, so `10` and `"10"` mean the same."""
    remembered = lru_cache(SPELLINGS)(lambda written: read(written, *args))
    return Codec(lambda value: remembered(text(value)), write)


def number(least: int = 0, most: int = limits.AMOUNT) -> Codec[int]:
    return typed(notation.number, least, most)


def choice(what: str, choices: Iterable[str]) -> Codec[str]:
    return typed(notation.one_of, what, choices, write=str)


def named(
    read: Callable[[str, Any], T],
    write: Callable[[T], tuple[str, object]],
    read_name: Callable[[str], str] = _label,
    most: int = limits.TRACKED,
) -> Codec[tuple[T, ...]]:
    """Returns the codec of a table keyed by the user's own names. `write` gives a name and its value."""

    def read_all(data: object) -> tuple[T, ...]:
        if isinstance(data, dict) and len(data) > most:
            raise Refusal(f"There are {len(data)}, and the limit is {most}.")
        items = []
        for key, value in entries(data).items():
            name = read_name(key)
            try:  # a large save has 200,000 values, and this is free where `concerning` is not
                items.append(read(name, value))
            except Refusal:
                with concerning(name):
                    raise
        return tuple(items)

    return Codec(read_all, lambda items: dict(map(write, items)) or None)


def entries(data: object) -> Data:
    """Returns a table, refusing anything else, and keys that differ only in letter case."""
    if not isinstance(data, dict):
        shown = "A list" if isinstance(data, list) else quoted(text(data))
        raise Refusal(f"{shown} should be a table, as in {{ key = value }}.")
    seen: dict[str, str] = {}
    for key in data:
        if (first := seen.setdefault(fold(key.strip()), key)) != key:
            raise Refusal(f"{quoted(first)} and {quoted(key)} are the same key. Keep one.")
    return data


def lower_keys(table: Data) -> Data:
    return {key.lower(): value for key, value in table.items()}


def text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list):
        raise Refusal(f"This should be one value, not a {'list' if isinstance(value, list) else 'table'}.")
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refusal("This number is far too long.")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def texts(value: object) -> list[str]:
    """Returns the items of a list, or of one string with commas in it as on the command line."""
    return list(map(text, value)) if isinstance(value, list) else text(value).split(",")


def _read_moment(written: str) -> int:
    if not (found := re.fullmatch(r"day (\d+),? (.+)", written.strip().lower())):
        raise Refusal(f'{quoted(written)} is not a day and a time, as in "day 3 18:00".')
    return clock.at(notation.number(found[1], 1, limits.TALLY), notation.time_of_day(found[2]))


FLAG = typed(notation.yes_or_no)
TALLY = number(0, limits.TALLY)
TALLY_FROM_1 = number(1, limits.TALLY)
DURATION = typed(notation.duration, 0, clock.END, write=clock.span)
TIME = typed(notation.time_of_day, write=clock.time)
MOMENT = typed(_read_moment, write=clock.moment)
NAME = typed(notation.name)
LABEL = typed(notation.label)
NOTE = typed(notation.note)
