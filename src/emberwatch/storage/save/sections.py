"""A save cut at its table headers, so that an edit parses and rewrites only the tables that change."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import tomli
import tomlkit

from emberwatch.model.text import fold
from emberwatch.storage import toml_text
from emberwatch.storage.save.data import Data

Path = tuple[str, ...]

HEADER = rf"^[ \t]*+(?P<header>\[(?:[^\n\"'#]++|{toml_text.STRING})*+)[^\n]*+\n"
HEADERS = re.compile(rf"{toml_text.STRING_OR_COMMENT.pattern}|{HEADER}", re.MULTILINE)
# Comments with a blank line below them may be about anything, so they stay when a table goes.
STANDS_APART = re.compile(r"(?:[ \t]*+(?:#[^\n]*+|\r*)\n)*[ \t]*+#[^\n]*+\n(?=[ \t]*+\r*\n)")


@dataclass(frozen=True, eq=False)
class Section:
    """A header with the keys under it, the keys at the top, or comments that stand apart."""

    path: Path | None  # as it is spelled; empty for the top, and None for comments alone
    body: str
    opening: str = ""  # the header's line, after any blank lines and comments that lead up to it

    @cached_property
    def text(self) -> str:
        return self.opening + self.body

    @cached_property
    def key(self) -> Path:
        """Returns the path as it is compared."""
        return compared(self.path or ())

    @cached_property
    def ends_in_comment(self) -> bool:
        last_line = self.text.removesuffix("\n").rpartition("\n")[2].strip()
        return last_line.startswith("#") and last_line in map(str.strip, toml_text.comments(self.text))

    def is_under(self, key: Path) -> bool:
        return self.key[: len(key)] == key

    def respelled(self, start: Path) -> "Section":
        """Returns it with its path beginning just so, since to TOML `Character` is not `character`."""
        if self.path is None or self.path[: len(start)] == start:
            return self
        path = start + self.path[len(start) :]
        old = next(found["header"] for found in HEADERS.finditer(self.opening) if found["header"]).strip()
        above, _, beside = self.opening.rpartition(old)
        return replace(self, path=path, opening=above + header(path, old.startswith("[[")) + beside)


def compared(path: Path) -> Path:
    return tuple(map(compared_key, path))


def compared_key(key: str) -> str:
    return fold(key.strip())


def header(path: Path, is_listed: bool) -> str:
    dotted = ".".join(tomlkit.key(key).as_string() for key in path)
    return f"[[{dotted}]]" if is_listed else f"[{dotted}]"


def cut(text: str) -> list[Section]:
    """Cuts valid TOML that ends in a newline. The first section holds the keys at the top."""
    sections: list[Section] = []
    path: Path = ()
    opening, start, content = "", 0, 0
    for found in HEADERS.finditer(text):
        if not found["header"]:
            content = content if found["comment"] else found.end()
            continue
        end = _end_of_section(text, max(start, content), found.start())
        sections.append(Section(path, text[start:end], opening))
        if apart := STANDS_APART.match(text, end, found.start()):
            sections.append(Section(None, apart[0]))
            end = apart.end()
        path, opening, start = _path(found["header"]), text[end : found.end()], found.end()
    end = _end_of_section(text, max(start, content), len(text)) if path else len(text)
    sections.append(Section(path, text[start:end], opening))
    return [*sections, Section(None, text[end:])] if text[end:] else sections


def join(sections: Iterable[Section], newline: str) -> str:
    pieces, after_comment = [], False
    for section in sections:
        if after_comment and section.text.partition("\n")[0].strip():
            pieces.append(newline)  # or the comment would pass to the table below
        pieces.append(section.text)
        after_comment = section.ends_in_comment
    return "".join(pieces)


def parse(sections: Iterable[Section], depth: int = 0) -> Data:
    """Returns the keys of the one table that these make, whose path is of this length."""
    table = toml_text.parse("".join(section.text for section in sections))
    for _ in range(depth):
        (inner,) = table.values()
        table = inner[0] if isinstance(inner, list) else inner
    return table


def with_endings(text: str, newline: str) -> str:
    return text if newline == "\n" else re.sub(r"(?<!\r)\n", newline, text)


@lru_cache(maxsize=4096)
def _path(written: str) -> Path:
    path: Path = ()
    table = tomli.loads(written.strip())
    while table and isinstance(table, dict):
        ((key, table),) = table.items()
        path += (key,)
    return path


def _end_of_section(text: str, start: int, stop: int) -> int:
    """Returns where a table's text ends.

    Comments stay with the table above only if they touch it, and no header touches them.
    """
    lines = re.findall(r"[^\n]*\n", text[start:stop])
    gap = len(lines)
    while gap > bool(start and text[start - 1] != "\n") and lines[gap - 1].lstrip()[:1] in ("", "#"):
        gap -= 1
    blanks = (index for index in range(gap, len(lines)) if not lines[index].strip())
    return start + sum(map(len, lines[: next(blanks, len(lines) if stop == len(text) else gap)]))
