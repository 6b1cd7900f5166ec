"""Valid TOML cut into entries that can be changed one by one, and that join up into the same text."""

import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from emberwatch.storage.toml.toml_text import STRING

Path = tuple[str, ...]


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth > 1 else ""
    return rf"""[\[{{](?:[^][{{}}"'#]++|{STRING}|#[^\n]*+{inner})*+[]}}]"""


PART = r"""[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+'"""
KEY = rf"(?:{PART})(?:[ \t]*+\.[ \t]*+(?:{PART}))*+"
VALUE = rf"{STRING}|{_bracketed(5)}|[^\s,#}}]++"  # no key of a save holds anything deeper
# A pair, a header or neither, with whatever stands before and after it. Inline, a comma ends it too.
ENTRY = re.compile(
    rf"(?:([ \t]*+({KEY})[ \t]*+=[ \t]*+)({VALUE})|([ \t]*+\[\[?[ \t]*+({KEY})[ \t]*+]]?)|(?=[\s\S]))"
    r"([ \t]*+,|[^\n]*+\n?)"
)
BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@dataclass(slots=True)
class Entry:
    """A `key = value`, a table's header, or a line with neither."""

    path: Path  # the whole way to its key; empty with no key
    section: Path  # of the header that it stands under, or is
    lead: str  # up to the value
    value: str
    tail: str  # a comma, or the rest of the line
    added: tuple[str, ...] = ()  # what is to follow it

    @property
    def is_header(self) -> bool:
        return self.path == self.section != ()

    @property
    def text(self) -> str:
        return self.lead + self.value + self.tail

    def delete(self) -> None:
        """It stays in its list as a place where others can be added."""
        self.lead = self.value = self.tail = ""


def split(text: str) -> list[Entry]:
    """Takes whole lines, or what is between an inline table's braces."""
    entries = []
    section: Path = ()
    for lead, key, value, header, header_key, tail in ENTRY.findall(text):
        if header:
            section = _path(header_key)
        path = section + _path(key) if key else section if header else ()
        entries.append(Entry(path, section, lead or header, value, tail))
    return entries


def dotted(path: Path) -> str:
    return ".".join([key if BARE_KEY.fullmatch(key) else literal(key) for key in path])


def literal(value: object) -> str:
    """A text, a number, a flag or a list of them. JSON spells these as TOML does."""
    if isinstance(value, str) and "\n" in value:
        lines = (_as_json(line)[1:-1] for line in value.split("\n"))
        return "\n".join(['"""', *lines]) + '"""'
    return _as_json(value)


def with_endings(text: str, newline: str) -> str:
    """A text of several lines, ending them as its file does."""
    return text if newline == "\n" else re.sub(r"(?<!\r)\n", newline, text)


def braced(pairs: Iterable[str]) -> str:
    return f"{{ {inside} }}" if (inside := ", ".join(pairs)) else "{}"


_as_json = json.JSONEncoder(ensure_ascii=False).encode


@lru_cache(maxsize=4096)
def _path(key: str) -> Path:
    if BARE_KEY.fullmatch(key):
        return (key,)
    return tuple(
        tomllib.loads(f"key = {part}")["key"] if "\\" in part else part[1:-1] if part[0] in "\"'" else part
        for part in re.findall(PART, key)
    )
