"""Writing only what changed into a tomlkit document, so that all else stays as the user typed it."""

from collections.abc import Iterable, MutableMapping
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from emberwatch.rules.text import fold

Data = dict[str, Any]  # a value of None means that the key must be absent


@dataclass(frozen=True)
class Implied:
    """A value that goes without saying. Its key is kept up to date if it is there, but never added."""

    value: object


def unless(default: object, value: object) -> object:
    return Implied(value) if value == default else value


def merge(table: MutableMapping[str, Any], old: Data, new: Data) -> None:
    spelled = {fold(key.strip()): key for key in table}
    for key in old.keys() - new.keys():
        if gone := spelled.pop(fold(key), None):
            del table[gone]
    for key, value in new.items():
        there = spelled.get(fold(key))
        if value is None:
            if there:
                del table[there]
        elif value == old.get(key):
            continue
        elif there is None:
            if worth_saying(value):
                table[key] = _item(value)
        elif _can_descend(table[there], old.get(key), value):
            _descend(table, there, old[key], value)
        else:
            table[there] = _item(value)


def worth_saying(value: object) -> bool:
    if isinstance(value, dict) and any(isinstance(each, Implied) for each in value.values()):
        return any(map(worth_saying, value.values()))
    return value is not None and not isinstance(value, Implied)


def lines(data: Data) -> list[str]:
    """`key = value` for each that is worth saying."""
    return [_pair(key, _text(value)) for key, value in data.items() if worth_saying(value)]


def _descend(table: MutableMapping[str, Any], key: str, old: Data, new: Data) -> None:
    inner = table[key]
    keys = list(inner)
    merge(inner, old, new)
    if isinstance(inner, InlineTable) and list(inner) != keys:  # tomlkit leaves the spacing ragged
        spelled = {name: tomlkit.item(inner.item(name)).as_string().strip() for name in inner}
        table[key] = tomlkit.value(_braced(_pair(name, text) for name, text in spelled.items()))


def _pair(key: str, text: str) -> str:
    return f"{tomlkit.key(key).as_string()} = {text}"


def _braced(pairs: Iterable[str]) -> str:
    return f"{{ {inside} }}" if (inside := ", ".join(pairs)) else "{}"


def _can_descend(there: object, old: object, new: object) -> bool:
    """Merging can only add keys at the end, and the order of Abilities and effects has meaning."""
    if not (isinstance(there, MutableMapping) and isinstance(old, dict) and isinstance(new, dict)):
        return False
    return [key for key in old if key in new] + [key for key in new if key not in old] == list(new)


def _item(value: object) -> object:
    if isinstance(value, Implied):
        return value.value
    return tomlkit.value(_text(value)) if isinstance(value, dict) else value


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return _braced(lines(value))
    return str(tomlkit.item(value).as_string())
