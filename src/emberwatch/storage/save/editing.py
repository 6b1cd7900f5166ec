"""Editing the keys of one table with tomlkit, so that all but what changed stays as the user typed it."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.items import Comment, InlineTable, Item, Key, Table, Whitespace

from emberwatch.storage import toml_text
from emberwatch.storage.save.data import Data, Default, Shorthand, is_needed
from emberwatch.storage.save.sections import Path, Section, compared, compared_key, header, with_endings

Body = list[tuple[Key | None, Item]]


class WrittenKey(NamedTuple):
    """A key as it is written. A dotted key has an entry, which is a `Table`, for each of its lines."""

    container: Container
    key: Key
    item: Item

    @property
    def place(self) -> int | None:
        """Returns its index in its container, or None once it is deleted."""
        return next((at for at, (key, _) in enumerate(self.container.body) if key is self.key), None)


def edit(sections: list[Section], own: list[Section], old: Data, new: Data, newline: str) -> list[Section]:
    """Returns the sections with one table changed. `own` holds that table's, with its header first."""
    editor = _Editor(sections, own, newline)
    editor.merge(own[0].path or (), [], old, new)
    return editor.result()


def is_same(old: object, new: object) -> bool:
    """Compares as `==` does, except that the order of a table's keys counts."""
    if old != new:
        return False
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return True
    return list(old) == list(new) and all(
        list(old[key]) == list(it) for key, it in new.items() if type(it) is dict
    )


def fresh(path: Path, data: Data, newline: str, is_listed: bool = False) -> Section:
    """Returns a table in the plain layout."""
    body = "".join(f"{pair}\n" for pair in _pairs(data))
    return Section(path, with_endings(body, newline), f"{newline}{header(path, is_listed)}{newline}")


def comments_of(sections: list[Section], newline: str) -> list[Section]:
    """Returns their comments, to stand apart in their place."""
    comments = [comment for section in sections for comment in toml_text.comments(section.text)]
    return [Section(None, newline.join(["", *comments, ""]))] if comments else []


class _Editor:
    def __init__(self, sections: list[Section], own: list[Section], newline: str) -> None:
        self._sections, self._own, self._newline = list(sections), list(own), newline
        self._parsed: dict[Section, Container] = {}

    def result(self) -> list[Section]:
        return [self._rewritten(it) if it in self._parsed else it for it in self._sections]

    def merge(self, path: Path, containers: list[Container], old: Data, new: Data) -> None:
        """Edits the table at `path`, whose keys may be in these containers or under headers."""
        containers = [*containers, *(self._open(it) for it in self._under(path) if len(it.key) == len(path))]
        written = _entries(containers)
        moved, added = _out_of_order(old, new), []
        for key in [key for key in old if key not in new or key in moved]:
            self._delete((*path, key), written[compared_key(key)])
        for key, value in new.items():
            if key in old and key not in moved and is_same(old[key], value):
                continue
            entries = [] if key in moved else written[compared_key(key)]
            if not self._change(path, key, entries, old.get(key), value):
                added.append(key)
        for key in added:  # last, as tomlkit cannot look keys up after an insertion
            self._add(path, containers, written, new, key, keeps_order=key not in old or key in moved)

    def _change(self, path: Path, key: str, entries: list[WrittenKey], old: object, new: object) -> bool:
        """Brings a key up to date where it stands. Returns false if it has yet to be added."""
        below = self._under((*path, key))
        if not (entries or below):
            return not is_needed(new)
        dotted = [entry.item.value for entry in entries if isinstance(entry.item, Table)]
        spelled = (*path, entries[0].key.key) if entries else (below[0].path or ())[: len(path) + 1]
        old_keys = old if isinstance(old, dict) else {}
        if new is not None and not (below or dotted):
            container, written_key, item = entries[0]
            has_shrunk = isinstance(new, Shorthand) and not isinstance(old, Shorthand)
            if isinstance(item, InlineTable) and isinstance(new, dict) and not has_shrunk:
                self._merge_inline(spelled, item, old_keys, new)
            else:
                container[written_key] = _value(new)
        elif isinstance(new, dict) and (below or any(value is not None for value in new.values())):
            self.merge(spelled, dotted, old_keys, new)
        else:
            self._delete(spelled, entries)
            return new is None
        return True

    def _merge_inline(self, path: Path, table: InlineTable, old: Data, new: Data) -> None:
        body = table.value.body
        before = list(body)
        self.merge(path, [table.value], old, new)
        if [id(key) for key, _ in before] != [id(key) for key, _ in body]:
            body[:] = _respaced(before, [(key, item) for key, item in body if key is not None])

    def _delete(self, path: Path, entries: list[WrittenKey]) -> None:
        for container, key, _ in entries:
            if key in container:
                container.remove(key)
        for section in self._under(path):
            at = self._sections.index(section)
            self._sections[at : at + 1] = comments_of([section], self._newline)
            self._own.remove(section)

    def _add(
        self,
        path: Path,
        containers: list[Container],
        written: dict[str, list[WrittenKey]],
        new: Data,
        key: str,
        keeps_order: bool,
    ) -> None:
        """Puts a key after the nearest that comes before it. At the top, a table gets a header."""
        value, keys = new[key], list(new)
        wants_header = not path and isinstance(value, dict)
        anchor = None
        for earlier in reversed(keys[: keys.index(key)]):
            below = self._under((*path, earlier))
            if below and isinstance(value, dict) and (wants_header or keeps_order):
                self._add_section(fresh((*path, key), value, self._newline), below[-1], after=True)
                return
            entries = written[compared_key(earlier)]
            if entries and entries[-1].place is not None and not wants_header:
                anchor = entries[-1]
                break
        if wants_header:
            self._add_section(fresh((key,), value, self._newline), self._own[0], after=True)
            return
        if not containers:  # only its sub-tables have headers so far
            self._add_section(section := fresh(path, {}, self._newline), self._under(path)[0], after=False)
            containers.append(self._open(section))
        entry = WrittenKey(anchor.container if anchor else containers[0], tomlkit.key(key), _item(value))
        if was := written[compared_key(key)]:  # it is moving, and takes its comment along
            trivia = _last_value(was[-1].item).trivia
            entry.item.trivia.comment_ws, entry.item.trivia.comment = trivia.comment_ws, trivia.comment
        _insert(entry, anchor)
        written[compared_key(key)] = [entry]

    def _add_section(self, section: Section, neighbour: Section, after: bool) -> None:
        for sections in self._sections, self._own:
            sections.insert(sections.index(neighbour) + after, section)

    def _under(self, path: Path) -> list[Section]:
        if len(self._own) == 1 and len(path) > len(self._own[0].key):  # as it nearly always is
            return []
        key = compared(path)
        return [section for section in self._own if section.is_under(key)]

    def _open(self, section: Section) -> Container:
        self._parsed[section] = tomlkit.parse(section.body)
        return self._parsed[section]

    def _rewritten(self, section: Section) -> Section:
        """Returns the section as edited. The comment of a deleted key moves to the end of its table."""
        body = self._parsed[section].as_string()
        orphans = Counter(toml_text.comments(section.body)) - Counter(toml_text.comments(body))
        body += "".join(f"{comment}\n" for comment in orphans.elements())
        return section if body == section.body else replace(section, body=with_endings(body, self._newline))


def _entries(containers: list[Container]) -> dict[str, list[WrittenKey]]:
    entries = defaultdict(list)
    for container in containers:
        for key, item in container.body:
            if key is not None:
                entries[compared_key(key.key)].append(WrittenKey(container, key, item))
    return entries


def _out_of_order(old: Data, new: Data) -> set[str]:
    """Returns the keys that must move, since the order of Abilities, effects and so on has meaning."""
    if list(old) == list(new):
        return set()
    places, moved, reached = {key: place for place, key in enumerate(old)}, set(), -1
    for key in filter(places.__contains__, new):
        if places[key] < reached:
            moved.add(key)
        reached = max(reached, places[key])
    return moved


def _insert(entry: WrittenKey, anchor: WrittenKey | None) -> None:
    """Puts an entry on the line after another's, or else first. tomlkit itself can only append."""
    body = entry.container.body
    if anchor:
        at = (anchor.place or 0) + 1
        entry.item.trivia.indent = _last_value(anchor.item).trivia.indent
    else:
        at = next((at for at, (key, _) in enumerate(body) if key is not None), 0)
        while at and isinstance(body[at - 1][1], Comment):
            at -= 1
    body.insert(at, (entry.key, entry.item))


def _respaced(before: Body, entries: Body) -> Body:
    """Lays out an inline table whose keys have changed: on one line, or each on its own with its comments."""
    breaks = [it.s for _, it in before if isinstance(it, Whitespace) and "\n" in it.s]
    if not breaks:
        body = [each for entry in entries for each in (_space(","), _space(" "), entry)]
        is_tight = before and before[0][0] is not None
        return body[2:] if is_tight or not entries else [*body[1:], _space(" ")]
    new_line = _space("\n" + breaks[0].rpartition("\n")[2])
    comments: dict[Key | None, Body] = defaultdict(list)  # all that follow each key, up to the next
    owner = None
    for (_, previous), (key, item) in pairwise([_space(" "), *before]):
        owner = key or owner
        if isinstance(item, Comment):
            comments[owner] += [
                (None, previous) if isinstance(previous, Whitespace) else _space(" "),
                (key, item),
            ]
    body = comments[None]
    for entry in entries:
        body += [new_line, entry, _space(","), *comments[entry[0]]]
    return [*body, _space("\n" + breaks[-1].rpartition("\n")[2])]


def _last_value(item: Item) -> Item:
    while isinstance(item, Table) and (inner := [each for key, each in item.value.body if key is not None]):
        item = inner[-1]
    return item


def _space(text: str) -> tuple[None, Item]:
    return None, Whitespace(text)


def _value(value: Any) -> Any:
    """Returns what to give tomlkit, which keeps the user's kind of quotes for a plain text."""
    value = value.value if isinstance(value, Default | Shorthand) else value
    return tomlkit.value(_text(value)) if isinstance(value, dict) or "\n" in str(value) else value


def _item(value: object) -> Item:
    item: Item = tomlkit.item(_value(value))
    return item


def _pairs(data: Data) -> list[str]:
    return [f"{tomlkit.key(key).as_string()} = {_text(it)}" for key, it in data.items() if is_needed(it)]


def _text(value: Any) -> str:
    value = value.value if isinstance(value, Default | Shorthand) else value
    if isinstance(value, dict):
        return f"{{ {pairs} }}" if (pairs := ", ".join(_pairs(value))) else "{}"
    if isinstance(value, str) and "\n" in value:
        return "\n".join(['"""', *(_text(line)[1:-1] for line in value.split("\n"))]) + '"""'
    return _item(value).as_string()
