"""Writing only what changed into a table's text, so that all else stays as the user typed it."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from emberwatch.model.text import fold
from emberwatch.storage.toml import entries
from emberwatch.storage.toml.entries import Entry, Path

Data = dict[str, Any]  # a value of None means that the key must be absent


@dataclass(frozen=True)
class Implied:
    """A value that goes without saying. Its key is kept up to date if it is there, but never added."""

    value: object


def unless(default: object, value: object) -> object:
    return Implied(value) if value == default else value


def merge(text: str, old: Data, new: Data, newline: str) -> str:
    """Edits the table under the text's first header or, with no header, the keys at the top."""
    top = Entry((), (), "", "", "")
    written = entries.split(text)
    keyed = [entry for entry in written if entry.path]
    if not keyed:
        written.append(top)
    header, *rest = keyed if keyed and keyed[0].is_header else [top, *keyed]
    _merge([header, *rest], header.path, old, new, is_top=True)
    return "".join([_written_out(entry, newline) for entry in written])


def worth_saying(value: object) -> bool:
    if isinstance(value, dict) and any(isinstance(each, Implied) for each in value.values()):
        return any(map(worth_saying, value.values()))
    return value is not None and not isinstance(value, Implied)


def lines(data: Data) -> list[str]:
    """`key = value` for each that is worth saying."""
    return [_pair((key,), value) for key, value in data.items() if value is not None and worth_saying(value)]


def _written_out(entry: Entry, newline: str) -> str:
    added = "".join([line + "\n" for line in entry.added])
    value, added = (entries.with_endings(each, newline) for each in (entry.value, added))
    return entry.lead + value + entry.tail + added


def _merge(table: list[Entry], path: Path, old: Data, new: Data, is_top: bool = False) -> None:
    """`table` holds every entry at or below `path`, whether dotted or under headers."""
    depth = len(path)
    by_key: dict[str, list[Entry]] = {}
    for entry in table:
        if len(entry.path) > depth:
            by_key.setdefault(fold(entry.path[depth].strip()), []).append(entry)
    staying = _staying(old, new)
    for key in old.keys() - staying:
        _delete(by_key.pop(fold(key), []))
    for key, value in new.items():
        if key in staying and value == old[key]:
            continue
        there = by_key.get(fold(key))
        if there is None:
            if worth_saying(value):
                _add(table, path, key, value, is_top)
        elif value is None:
            _delete(there)
        elif not _changed_in_place(there, there[0].path[: depth + 1], old.get(key), value):
            _delete(there)
            _add(table, path, there[0].path[depth], value, is_top)


def _staying(old: Data, new: Data) -> set[str]:
    """The order of Abilities, effects and so on has meaning, and keys can only be added at the end."""
    if list(old) == list(new):
        return set(old)
    pairs = zip((key for key in old if key in new), new, strict=False)
    return {key for key, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)}


def _changed_in_place(there: list[Entry], path: Path, old: object, new: object) -> bool:
    first = there[0]
    is_one_value = first.value and first.path == path
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if is_one_value:
            first.value = _text(new)
        return bool(is_one_value)
    if is_one_value:
        first.value = _merged_inline(first.value, old, new) if first.value[0] == "{" else _text(new)
        return True
    # TOML has no way to add a plain value below sub-tables, and above them it would be out of order.
    added = (new[key] for key in new.keys() - _staying(old, new))
    if _has_sub_tables(there, path) and not all(isinstance(value, dict) for value in added):
        return False
    _merge(there, path, old, new)
    if not any(entry.lead or entry.added for entry in there):  # no dotted key is left to say that it exists
        first.added = (_pair(path[len(first.section) :], {}),)
    return True


def _merged_inline(text: str, old: Data, new: Data) -> str:
    written = [Entry((), (), "", "", ""), *entries.split(text[1:-1])]
    _merge(written, (), old, new)
    kept = "{"
    for entry in written:
        if entry.added or (entry.path and not entry.lead):  # the commas and spaces no longer fit
            pairs = (pair for each in written for pair in ((each.lead + each.value).strip(), *each.added))
            return entries.braced(filter(None, pairs))
        kept += entry.text
    return kept + "}"


def _add(table: list[Entry], path: Path, key: str, value: Any, is_top: bool) -> None:
    if not is_top and isinstance(value, dict) and _has_sub_tables(table, path):
        table[-1].added += ("", f"[{entries.dotted((*path, key))}]", *lines(value))
        return
    own = (entry for entry in reversed(table) if len(entry.section) <= len(path))
    if last := next(own, None):
        last.added += (_indent(last) + _pair((*path[len(last.section) :], key), value),)
    else:  # only its sub-tables have headers so far
        table[-1].added += ("", f"[{entries.dotted(path)}]", _pair((key,), value))


def _delete(there: list[Entry]) -> None:
    for entry in there:
        entry.delete()


def _has_sub_tables(table: list[Entry], path: Path) -> bool:
    return len(table[-1].section) > len(path) or len(table[0].section) > len(path)


def _indent(entry: Entry) -> str:
    return entry.lead[: -len(entry.lead.lstrip())] if entry.tail.endswith("\n") else ""


def _pair(path: Path, value: object) -> str:
    return f"{entries.dotted(path)} = {_text(value)}"


def _text(value: object) -> str:
    if isinstance(value, dict):
        return entries.braced(lines(value))
    return entries.literal(value.value if isinstance(value, Implied) else value)
