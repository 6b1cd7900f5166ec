"""One table of a save with its comments: the unit in which a save is edited and checked."""

import tomllib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from emberwatch.model.refusal import Refusal
from emberwatch.storage.toml import merge, toml_text
from emberwatch.storage.toml.merge import Data

ROOT = ""
CHARACTER = "character"

Check = Callable[["Block"], bool]


class Block:
    def __init__(self, key: str | None, text: str, tree: tomlkit.TOMLDocument | None = None) -> None:
        self.key = key  # of its table; ROOT for the keys at the top, None for comments alone
        self.text = text
        self._tree = tree  # parsed only when first edited, and handed on from edit to edit

    @classmethod
    def fresh(cls, key: str, data: Data, newline: str, comments: tuple[str, ...] = ()) -> "Block":
        header = {ROOT: [], CHARACTER: [f"[[{key}]]"]}.get(key, [f"[{key}]"])
        return cls(key, newline.join([*[""] * len(header), *comments, *header, *merge.lines(data), ""]))

    @cached_property
    def data(self) -> dict[str, Any]:
        """What an independent parser reads here."""
        return tomllib.loads(self.text)

    @property
    def table(self) -> Any:
        return self._table_in(self.data)

    @property
    def comments(self) -> list[str]:
        return toml_text.comments(self.text) if "#" in self.text else []

    @cached_property
    def ends_in_comment(self) -> bool:
        return self.text.removesuffix("\n").rpartition("\n")[2].strip() in map(str.strip, self.comments)

    def edited(self, old: Data, new: Data, newline: str, reads_right: Check) -> "Block":
        """Edits in place. Where tomlkit garbles an unusual layout, sets the table out afresh instead."""
        with suppress(TOMLKitError, LookupError, tomllib.TOMLDecodeError, Refusal):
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
        tree, self._tree = self._tree, None
        if tree is None:
            tree = tomlkit.parse(self.text if self.text.endswith("\n") else self.text + newline)
        merge.merge([self._table_in(tree)], old, new)
        text = tree.as_string()
        if self.text.count("\n") == self.text.count("\r\n") and newline == "\r\n":
            text = text.replace("\r\n", "\n").replace("\n", newline)
        block = Block(self.key, text, tree)
        # A comment outlives the key that it stood beside.
        if orphans := Counter(self.comments) - Counter(block.comments):
            return Block(self.key, text + "".join(comment + newline for comment in orphans.elements()))
        return block

    def _table_in(self, document: Any) -> Any:
        if self.key == ROOT:
            return document
        (table,) = document.values()
        return table[0] if self.key == CHARACTER else table
