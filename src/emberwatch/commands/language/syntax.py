"""The shape of a command line: words, quotes and options."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A quoted run may sit anywhere within a word; inside it, "" is a quote mark.
QUOTED = r'"(?:[^"]|"")*+"'
WORD = re.compile(rf'(?:[^\s"]|{QUOTED})++(?:"[^"]*)?|"[^"]*')
OPTION = re.compile(r'([^\s"=]+)=')


class Word(NamedTuple):
    raw: str
    start: int

    @property
    def is_closed(self) -> bool:
        return self.raw.count('"') % 2 == 0

    @property
    def option(self) -> str | None:
        found = OPTION.match(self.raw)
        return found[1] if found else None

    @property
    def text(self) -> str:
        """Returns the word without its quotes, and without any `option=` in front."""
        value = self.raw[len(self.option) + 1 :] if self.option else self.raw
        return unquote(value if self.is_closed else value + '"')


def words(line: str) -> Iterator[Word]:
    return (Word(found[0], found.start()) for found in WORD.finditer(line))


def unquote(raw: str) -> str:
    return re.sub(QUOTED, lambda found: found[0][1:-1].replace('""', '"'), raw)


def remainder(raw: str) -> str:
    """Returns the rest of a line as typed, or unquoted if it is all one quoted word."""
    raw = raw.strip()
    return unquote(raw) if re.fullmatch(QUOTED, raw) else raw


def quote(text: str) -> str:
    """Returns the text as one word, with quotes only if it needs them. A last comma would start a list."""
    return text if re.fullmatch(r'[^\s"=]+(?<!,)', text) else in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
