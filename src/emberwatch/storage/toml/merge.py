"""Writing only what changed into a tomlkit document, so that all else stays as the user typed it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Key, Table

from emberwatch.model.text import fold

Data = dict[str, Any]  # a value of None means that the key must be absent
# A table as tomlkit holds it: a part for each dotted key. Its own view of the parts misplaces and loses keys.
Parts = list[Any]


@dataclass(frozen=True)
class Implied:
    """A value that goes without saying. Its key is kept up to date if it is there, but never added."""

    value: object


def unless(default: object, value: object) -> object:
    return Implied(value) if value == default else value


def merge(parts: Parts, old: Data, new: Data) -> None:
    spelled = {fold(key.strip()): key for part in parts for key in part}
    staying = _staying(old, new)
    for key in old.keys() - staying:
        if gone := spelled.pop(fold(key), None):
            _delete(parts, gone)
    for key, value in new.items():
        if key in staying and value == old[key]:
            continue
        there = spelled.get(fold(key))
        if value is None:
            if there:
                _delete(parts, there)
        elif there is None:
            if worth_saying(value):
                _add(parts, key, value)
        elif _can_descend(_parts(parts, there), old.get(key), value):
            _descend(parts, there, old[key], value)
        else:
            _replace(parts, there, _item(value))


def worth_saying(value: object) -> bool:
    if isinstance(value, dict) and any(isinstance(each, Implied) for each in value.values()):
        return any(map(worth_saying, value.values()))
    return value is not None and not isinstance(value, Implied)


def lines(data: Data) -> list[str]:
    """`key = value` for each that is worth saying."""
    return [_pair(key, _text(value)) for key, value in data.items() if worth_saying(value)]


def _staying(old: Data, new: Data) -> set[str]:
    """The order of Abilities, effects and so on has meaning, and keys can only be added at the end."""
    pairs = zip((key for key in old if key in new), new, strict=False)
    return {key for key, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)}


def _items(parts: Parts) -> list[tuple[Key, Any]]:
    bodies = (part.value.body if isinstance(part, Table | InlineTable) else part.body for part in parts)
    return [(key, item) for body in bodies for key, item in body if key]


def _parts(parts: Parts, key: str) -> Parts:
    return [item for name, item in _items(parts) if name.key == key]


def _has_sub_tables(parts: Parts) -> bool:
    return any(isinstance(item, Table) and not key.is_dotted() for key, item in _items(parts))


def _add(parts: Parts, key: str, value: object) -> None:
    if isinstance(value, dict) and _has_sub_tables(parts):
        parts[-1][key] = (table := tomlkit.table(is_super_table=False))
        merge([table], {}, value)
    else:
        parts[-1][key] = _item(value)


def _delete(parts: Parts, key: str) -> None:
    for part in parts:
        if key in part:
            del part[key]


def _replace(parts: Parts, key: str, item: object) -> None:
    holder = next(part for part in parts if key in part)
    if isinstance(_parts(parts, key)[0], Table):
        _delete(parts, key)
    holder[key] = item


def _descend(parts: Parts, key: str, old: Data, new: Data) -> None:
    inner, *more = _parts(parts, key)
    keys = list(inner)
    merge([inner, *more], old, new)
    if isinstance(inner, InlineTable) and list(inner) != keys:  # tomlkit leaves the spacing ragged
        spelled = {name: tomlkit.item(inner.item(name)).as_string().strip() for name in inner}
        _replace(parts, key, tomlkit.value(_braced(_pair(name, text) for name, text in spelled.items())))


def _pair(key: str, text: str) -> str:
    return f"{tomlkit.key(key).as_string()} = {text}"


def _braced(pairs: Iterable[str]) -> str:
    return f"{{ {inside} }}" if (inside := ", ".join(pairs)) else "{}"


def _can_descend(there: Parts, old: object, new: object) -> bool:
    if not (isinstance(there[0], dict) and isinstance(old, dict) and isinstance(new, dict)):
        return False
    # TOML has no way to add a plain value below sub-tables, and above them it would be out of order.
    added = (new[key] for key in new.keys() - _staying(old, new))
    return all(isinstance(value, dict) for value in added) or not _has_sub_tables(there)


def _item(value: object) -> object:
    if isinstance(value, Implied):
        return value.value
    return tomlkit.value(_text(value)) if isinstance(value, dict) else value


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return _braced(lines(value))
    return str(tomlkit.item(value).as_string())
