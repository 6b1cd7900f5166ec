"""Cutting a Markdown file into notes at its headings.

Only the note that is opened is parsed in full: parsing a whole vault to list its headings takes seconds.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from emberwatch.model.note import Note
from emberwatch.model.text import printable
from emberwatch.notation.notes import markdown

ENDINGS = (".md", ".markdown")
FRONT_MATTER = re.compile(r"---[ \t]*\n(?:[^\s:][^\n:]*:.*\n(?:.*\n)*?)??(?:---|\.\.\.)[ \t]*\n")
# Each starts with the line break before it, which the search finds much faster than it does a `^`.
LANDMARK = re.compile(
    r"\n {0,3}(?:(?P<hashes>#{1,6})(?:[ \t](?P<title>.*))?(?=\n)"
    r"|(?P<fence>`{3,}(?!.*`)|~{3,})|(?P<comment><!--)|(?P<underline>=+|-+)[ \t]*(?=\n))"
)
CLOSING_HASHES = re.compile(r"(?:^|[ \t])#+$")
ANCHOR = re.compile(r" ?\{#[\w-]+\}$")
NOT_A_PARAGRAPH = re.compile(r"\s*$| {4}|\t| *(?:[>|<]|[-+*] |\d+[.)] |[-*_]{3})")
MARKUP = re.compile(r"[*_`\[<&\\~%=^]")


class Heading(NamedTuple):
    start: int
    end: int  # where its text starts
    level: int
    title: str


def split(file: str, source: str) -> Note:
    """Returns a file as one note, with its headings as parts. One heading over it all stands for the file."""
    source = source.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    source = source.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page, or typed after a Mac's #
    start = found.end() if (found := FRONT_MATTER.match(source)) else 0
    source = source[:start] + markdown.without_long_comments(source[start:])
    headings = [Heading(0, start, 0, ""), *_headings(source, start)]
    ends = [*(it.start for it in headings[1:]), len(source)]
    above: list[tuple[Note, list[Note]]] = []
    line, seen = 1, Counter[tuple[str, str]]()
    for heading, end in zip(headings, ends, strict=True):
        _close(above, heading.level)
        text_line = line + source.count("\n", heading.start, heading.end)
        title = _plain(heading.title) or printable(stem(file).rpartition("/")[2])
        under = above[-1][0].heading if len(above) > 1 else ""
        text = source[heading.end : end]
        note = Note(title, file, line, heading.level, text, text_line, under, (), seen[title, under])
        above.append((note, []))
        seen[title, under] += bool(heading.level)
        line = text_line + text.count("\n")
    _close(above, 1)
    whole, parts = above[0]
    return parts[0] if len(parts) == 1 and not whole.text.strip() else whole.but(parts=tuple(parts))


def stem(file: str) -> str:
    return file.rpartition(".")[0] if file.lower().endswith(ENDINGS) else file


def _close(above: list[tuple[Note, list[Note]]], level: int) -> None:
    """Ends each open note of this level or deeper, and makes it a part of the one above."""
    while above and above[-1][0].level >= level:
        note, parts = above.pop()
        above[-1][1].append(note.but(parts=tuple(parts)) if parts else note)


def _headings(source: str, start: int) -> Iterator[Heading]:
    padded = "\n" + source  # so a match starts, in `padded`, where its line does in `source`
    while found := LANDMARK.search(padded, start):
        earliest, start = start, found.end()
        if found["hashes"]:
            if title := CLOSING_HASHES.sub("", (found["title"] or "").strip()):
                yield Heading(found.start(), start, len(found["hashes"]), title)
        elif found["underline"]:
            first = padded.rfind("\n", 0, found.start())
            title = source[first : found.start()]
            stands_alone = first == earliest or padded[first - 1] == "\n"
            if first >= earliest and stands_alone and not NOT_A_PARAGRAPH.match(title):
                yield Heading(first, start, 1 if "=" in found["underline"] else 2, title)
        else:
            fence = found["fence"]
            closing = re.compile(rf"\n {{0,3}}{fence}+[ \t]*(?=\n)" if fence else "-->.*")
            start = closed.end() if (closed := closing.search(padded, start)) else len(padded)


def _plain(title: str) -> str:
    title = ANCHOR.sub("", title.strip())
    return " ".join((markdown.prose(title).text if MARKUP.search(title) else printable(title)).split())
