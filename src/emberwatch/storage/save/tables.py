"""Bringing a save's tables up to date, with one editor for every list of `[[tables]]`."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile, filterfalse
from typing import Any

from tomlkit.exceptions import TOMLKitError

from emberwatch.model.refusal import Refusal
from emberwatch.storage.migrations.saves import release_2_key
from emberwatch.storage.save import editing, sections
from emberwatch.storage.save.data import STALE, Data
from emberwatch.storage.save.digests import digest
from emberwatch.storage.save.earlier_texts import Recall
from emberwatch.storage.save.schema.records import Record, Tables
from emberwatch.storage.save.sections import Path, Section

Sections = list[Section]


@dataclass
class TableEditor:
    """One edit of a save. A table that goes is `retired`, so that undo can `recall` it with its comments.

    Each method takes the sections of one table, which may be the whole save, and returns them edited.
    """

    newline: str
    recall: Recall
    retired: dict[str, str] = field(default_factory=dict)

    def edit_keys(
        self, table: Sections, record: Record[Any], old: Data, new: Data, reads_right: Callable[[Data], bool]
    ) -> Sections:
        """Edits all but its lists in place. If that garbles an unusual layout, sets it out afresh."""

        def is_right(edited: Sections) -> bool:
            own = own_sections(edited, record)
            return reads_right(sections.parse(own, len(own[0].key)))

        own = own_sections(table, record)
        for name in (it.name for it in record.lists):  # an inline list gives way to tables
            old, new = old | {name: STALE}, new | {name: None}
        with suppress(TOMLKitError, Refusal):
            if is_right(edited := editing.edit(table, own, old, new, self.newline)):
                return edited
        if not is_right(edited := self._afresh(table, own, new)):
            raise AssertionError(f"This would not read back as it was meant: {new}")
        return edited

    def edit_lists(self, table: Sections, record: Record[Any], written: Any, old: Any, new: Any) -> Sections:
        """Edits each list.

        `old` is what the table is known to describe, and `written` what it says to the letter.
        """
        for tables in record.lists:
            table = self._edit_list(table, record, tables, written, old, new)
        return table

    def _edit_list(self, parent: Sections, record: Record[Any], tables: Tables, *versions: Any) -> Sections:
        """Edits one list. `versions` are of the value that holds it: as written, old and new."""
        written, old, new = (getattr(value, tables.field) for value in versions)
        path = (*_first_path(parent), tables.name)
        key = sections.compared(path)
        spelled = next((section.path for section in parent if section.key == key), None)
        if written == new and (spelled or not new):
            return parent
        path = spelled or path
        slots, existing = _split(parent, key)
        owner = versions[-1].name if len(path) > 1 else ""
        pairs = _paired(old[: len(existing)], new)
        for gone in set(range(len(existing))).difference(pairs):
            self.retired[_retired_key(owner, old[gone])] = sections.join(existing[gone], self.newline)
        # A run is a table that stays and the newcomers after it. The first run has only newcomers.
        runs: list[Sections] = [[]]
        for at, item in zip(pairs, new, strict=True):
            if at is None:
                runs[-1] += self._newcomer(path, tables.record, owner, item)
            else:
                runs.append(list(self._edit_item(existing[at], tables.record, written[at], item)))
        if not existing:
            slots.insert(_place_for_first(parent, record, tables, len(path)), 0)
        return _placed(slots, set(pairs), runs)

    def _edit_item(self, table: Sections, record: Record[Any], written: Any, new: Any) -> Sections:
        if written == new:
            return table
        bare = _without_lists(new, record)
        table = self.edit_keys(
            table, record, record.write(written), record.write(new), lambda data: record.read(data) == bare
        )
        return self.edit_lists(table, record, written, written, new)

    def _newcomer(self, path: Path, record: Record[Any], owner: str, new: Any) -> Sections:
        """Returns the table that this item had before it was removed, or else a fresh one."""
        for key in _retired_key(owner, new), release_2_key(owner, new):
            if text := self.recall(key):
                with suppress(Refusal, ValueError):
                    cut = sections.cut(sections.with_endings(text.replace("\r\n", "\n"), self.newline))
                    table = [it.respelled(path) for it in dropwhile(lambda it: not it.path, cut)]
                    written = record.read(sections.parse(table, len(path)))
                    if key == _retired_key(owner, new) or _without_id(written) == _without_id(new):
                        return self._edit_item(table, record, written, new)
        bare = _without_lists(new, record)
        table = [editing.fresh(path, record.write(new), self.newline, is_listed=True)]
        if record.read(sections.parse(table, len(path))) != bare:
            raise AssertionError(f"This would not read back as it was meant: {table[0].text}")
        return self.edit_lists(table, record, bare, bare, new)

    def _afresh(self, table: Sections, own: Sections, new: Data) -> Sections:
        """Returns the table in the plain layout, with all its comments below."""
        path = own[0].path or ()
        head = editing.fresh(path, {}, self.newline, is_listed=True) if path else Section((), "")
        plain = editing.edit([head], [head], {}, new, self.newline)
        comments = editing.comments_of(own, self.newline)
        return [plain[0], *comments, *plain[1:], *filterfalse(set(own).__contains__, table)]


def own_sections(table: Sections, record: Record[Any]) -> Sections:
    """Returns the sections that hold its keys: not its lists, or comments that stand apart."""
    depth, lists = len(_first_path(table)), {(it.name,) for it in record.lists}
    return [it for it in table if it.path is not None and it.key[depth : depth + 1] not in lists]


def _first_path(table: Sections) -> Path:
    return table[0].path or ()


def _split(parent: Sections, key: Path) -> tuple[list[Section | int], list[Sections]]:
    """Returns the parent with a number in place of each table of a list, and those tables."""
    slots: list[Section | int] = []
    tables: list[Sections] = []
    for section in parent:
        if section.key == key:
            slots.append(len(tables))
            tables.append([section])
        elif section.is_under(key):
            last = slots[-1]
            if isinstance(last, Section) and last.path is None:  # a comment within the table
                tables[-1].append(last)
                slots.pop()
            tables[-1].append(section)
        else:
            slots.append(section)
    return slots, tables


def _paired(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Returns where each new item was among the old: by id, else by name, else by the place that it took."""
    places: dict[object, deque[int]] = defaultdict(deque)
    for at, item in enumerate(old):
        places[_id(item) or _name(item)].append(at)
    pairs = [found.popleft() if (found := places[_id(it)] or places[_name(it)]) else None for it in new]
    if len(old) == len(new):
        taken = set(pairs)
        for at, pair in enumerate(pairs):
            if pair is None and at not in taken and not _id(old[at]):
                pairs[at] = at
    return pairs


def _place_for_first(parent: Sections, record: Record[Any], tables: Tables, depth: int) -> int:
    """Returns where a list begins: after all but the lists declared after it, and closing comments."""
    later = {(it.name,) for it in record.lists[record.lists.index(tables) :]}
    earlier = (
        at for at, it in enumerate(parent) if it.path is not None and it.key[depth - 1 : depth] not in later
    )
    return max(earlier) + 1


def _placed(slots: list[Section | int], staying: set[int | None], runs: list[Sections]) -> Sections:
    """Fills the slots of the tables that stay, in order. The first run goes where the list begins."""
    placed: Sections = []
    leading, *rest = runs
    queue = iter(rest)
    for slot in slots:
        if isinstance(slot, Section):
            placed.append(slot)
            continue
        if slot == 0:
            placed += leading
        if slot in staying:
            placed += next(queue)
    return placed


def _retired_key(owner: str, item: Any) -> str:
    """Returns the key under which history keeps a removed table.

    With no id, it covers all that the item holds.
    """
    return f"table {_id(item) or digest((owner, item))}"


def _id(item: Any) -> str:
    return getattr(item, "id", "")


def _name(item: Any) -> object:
    return "name", getattr(item, "name", item)


def _without_lists(item: Any, record: Record[Any]) -> Any:
    return item.but(**{it.field: () for it in record.lists})


def _without_id(item: Any) -> Any:
    return item.but(id="") if _id(item) else item
