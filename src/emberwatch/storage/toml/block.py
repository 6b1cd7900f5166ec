"""One table of a save with its comments: the unit in which a save is edited and checked."""

import tomllib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from emberwatch.model.refusal import Refusal
from emberwatch.storage.toml import entries, merge, toml_text
from emberwatch.storage.toml.merge import Data

ROOT = ""
CHARACTER = "character"
ENCOUNTER = "encounter"
ENCOUNTER_CREATURE = "encounter.creature"
JOURNAL = "journal"
LISTED = (CHARACTER, ENCOUNTER, ENCOUNTER_CREATURE, JOURNAL)  # those in double brackets

Check = Callable[["Block"], bool]


class Block:
    def __init__(self, key: str | None, text: str) -> None:
        self.key = key  # of its table; ROOT for the keys at the top, None for comments alone
        self.text = text

    @classmethod
    def fresh(cls, key: str, data: Data, newline: str, comments: tuple[str, ...] = ()) -> "Block":
        header = [] if key == ROOT else [f"[[{key}]]" if key in LISTED else f"[{key}]"]
        text = "\n".join([*[""] * len(header), *comments, *header, *merge.lines(data), ""])
        return cls(key, entries.with_endings(text, newline))

    @cached_property
    def data(self) -> dict[str, Any]:
        """What an independent parser reads here."""
        return toml_text.loads(self.text)

    @property
    def table(self) -> Any:
        if self.key == ROOT:
            return self.data
        (table,) = self.data.values()
        if self.key == ENCOUNTER_CREATURE:
            (table,) = table.values()
        return table[0] if self.key in LISTED else table

    @cached_property
    def comments(self) -> list[str]:
        return toml_text.comments(self.text) if "#" in self.text else []

    @cached_property
    def ends_in_comment(self) -> bool:
        return self.text.removesuffix("\n").rpartition("\n")[2].strip() in map(str.strip, self.comments)

    def edited(self, old: Data, new: Data, newline: str, reads_right: Check) -> "Block":
        """Edits in place. If that garbles an unusual layout, sets the table out afresh instead."""
        with suppress(LookupError, tomllib.TOMLDecodeError, Refusal):
            if reads_right(block := self._merged(old, new, newline)):
                return block
        return self.afresh(new, newline).checked(reads_right)

    def afresh(self, data: Data, newline: str) -> "Block":
        """The same table in the plain layout, under all its comments."""
        block = Block.fresh(self.key or ROOT, data, newline, tuple(self.comments))
        return Block(self.key, toml_text.respelled(block.text, self.text)) if self.key else block

    def checked(self, reads_right: Check) -> "Block":
        if not reads_right(self):
            raise AssertionError(f"This would not read back as it was meant:\n{self.text}")
        return self

    def _merged(self, old: Data, new: Data, newline: str) -> "Block":
        text = merge.merge(self.text if self.text.endswith("\n") else self.text + newline, old, new, newline)
        block = Block(self.key, text)
        # A comment outlives the key that it stood beside.
        if orphans := Counter(self.comments) - Counter(block.comments):
            return Block(self.key, text + "".join(comment + newline for comment in orphans.elements()))
        return block
