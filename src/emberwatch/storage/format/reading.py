"""Taking values out of parsed TOML, with a message that names the key when one is wrong."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, TypeVar

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.model.text import fold, quoted

T = TypeVar("T")
D = TypeVar("D")
Reader = Callable[[Any], T]

SPELLINGS = 4096
_label = lru_cache(SPELLINGS)(notation.label)


class Table:
    """A table whose keys are known in advance, in any letter case."""

    def __init__(self, data: object, keys: Collection[str]) -> None:
        if isinstance(data, dict) and not data.keys() - keys:  # as nearly all are: nothing to check
            self._data: dict[str, Any] = data
            return
        self._data = {key.lower(): value for key, value in entries(data).items()}
        for key in self._data:
            if key not in keys:
                raise unknown(key, "a key that belongs here", keys)

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def get(self, key: str, read: Reader[T], default: D) -> T | D:
        return self.need(key, read) if key in self._data else default

    def need(self, key: str, read: Reader[T]) -> T:
        if key not in self._data:
            raise Refusal(f"The key {key} is missing.")
        try:  # a large save has 200,000 values, and this is free where `concerning` is not
            return read(self._data[key])
        except Refusal:
            with concerning(key):
                raise

    def refuse_strays(self, keys: Collection[str], needed: str) -> None:
        if stray := next((key for key in keys if key in self), None):
            raise Refusal(
                f"{stray} belongs to a sheet that this character lacks. Add {needed}, or take it out."
            )


def entries(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        shown = "A list" if isinstance(data, list) else quoted(text(data))
        raise Refusal(f"{shown} should be a table, as in {{ key = value }}.")
    seen: dict[str, str] = {}
    for key in data:
        if (first := seen.setdefault(fold(key.strip()), key)) != key:
            raise Refusal(f"{quoted(first)} and {quoted(key)} are the same key. Keep one.")
    return data


def as_written(value: object) -> object:
    return value


def text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list):
        raise Refusal(f"This should be one value, not a {'list' if isinstance(value, list) else 'table'}.")
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refusal("This number is far too long.")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def texts(value: object) -> list[str]:
    """A list, or one string with commas in it as on the command line."""
    return list(map(text, value)) if isinstance(value, list) else text(value).split(",")


def typed(read: Callable[..., T], *args: object) -> Reader[T]:
    """Reads a value as the command line would, so `10` and `"10"` mean the same."""
    return lambda value: read(text(value), *args)


def recurring(read: Callable[..., T], *args: object) -> Reader[T]:
    """Like `typed`, for what a large save says many times over: each spelling is read once."""
    remembered = lru_cache(SPELLINGS)(lambda written: read(written, *args))
    return lambda value: remembered(text(value))


def named(
    read: Callable[[str, Any], T], name: Callable[[str], str] = _label, most: int = limits.TRACKED
) -> Reader[tuple[T, ...]]:
    """Reads a table whose keys are the user's own names."""

    def read_all(data: object) -> tuple[T, ...]:
        if isinstance(data, dict) and len(data) > most:
            raise Refusal(f"There are {len(data)}, and the limit is {most}.")
        items = []
        for key, value in entries(data).items():
            tidy = name(key)
            try:
                items.append(read(tidy, value))
            except Refusal:
                with concerning(tidy):
                    raise
        return tuple(items)

    return read_all


flag = recurring(notation.yes_or_no)
tally = recurring(notation.number, 0, limits.TALLY)
tally_from_1 = recurring(notation.number, 1, limits.TALLY)
length = recurring(notation.duration, 0, clock.END)
