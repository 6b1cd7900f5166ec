"""Parsing Markdown, with wiki links and tables, into tokens and into plain text with marks."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from emberwatch.model.text import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

WIKI_LINK = re.compile(r"!?\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
TIMES = re.compile(r"(?<=\d)\*(?=\d)")
# As Obsidian writes them: a comment, a footnote's mark where it is explained or used, and a block's id.
UNSHOWN = re.compile(r"%%(?s:.*?)%%|^\[\^[\w-]+\]: *|\[\^[\w-]+\]|(?<!\S)\^[a-zA-Z\d-]+ *$", re.MULTILINE)
HIGHLIGHT = re.compile(r"==(?![\s=])((?:(?!==).)+)(?<!\s)==", re.DOTALL)
CODE_OR_COMMENT = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}(?![^\n]*`)|~{3,}).*?(?:^[ \t>]*(?P=fence)|\Z)|`[^`\n]+`"
    r"|(?P<comment>%%.*?%%)|(?P<unclosed>%%)",
    re.MULTILINE | re.DOTALL,
)
SHORTEST_WRAPPED = 50  # letters in a line
LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# Any other word in angle brackets is the referee's own, as in "<name> waits here".
FORMATTING = re.compile(
    r"<!--.*|</?(a|b|big|center|details|div|em|font|i|img|mark|p|s|small|span|strong|su[bp]|summary|u)\b.*",
    re.IGNORECASE | re.DOTALL,
)
OUTSIDE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)  # a link to the web, or to another program


class Mark(NamedTuple):
    start: int
    end: int
    kind: str  # strong, em, s, code, link, or label: a callout's type
    target: str = ""  # of a link: `File#Heading`, or either part


class Prose(NamedTuple):
    """A paragraph or a cell as it is read, with no markup left in its text."""

    text: str
    marks: tuple[Mark, ...] = ()

    @property
    def aloud(self) -> str:
        """Returns what the players may be told: one line, with no label and nothing that is struck out."""
        left_out = {at for it in self.marks if it.kind in ("s", "label") for at in range(it.start, it.end)}
        return " ".join("".join(it for at, it in enumerate(self.text) if at not in left_out).split())


def without_long_comments(source: str) -> str:
    """Leaves only the line breaks of each `%%` comment that has any.

    If one is unclosed there is no telling which marks are pairs, so nothing is taken out.
    """
    if "%%" not in source or any(it["unclosed"] for it in CODE_OR_COMMENT.finditer(source)):
        return source
    return CODE_OR_COMMENT.sub(lambda it: "\n" * (it["comment"] or "").count("\n") or it[0], source)


@lru_cache(maxsize=64)
def tokens(source: str) -> "list[Token]":
    """Returns the block tokens, which are shared and must not be changed. `map` counts lines from 0."""
    return _parser().parse(source)


@lru_cache(maxsize=1024)
def prose(source: str) -> Prose:
    """Reads one paragraph, cell or line of Markdown."""
    return prose_of(_parser().parseInline(source)[0])


def verbatim(text: str) -> Prose:
    """Reads text that is not Markdown, such as a creature's note. It keeps every letter, and may link."""
    links = (Mark(*found.span(), "link", found[1].strip()) for found in WIKI_LINK.finditer(text))
    return Prose(text, tuple(links))


def prose_of(inline: "Token") -> Prose:
    text, marks = "", []
    opened: list[tuple[int, Token]] = []
    for token in inline.children or ():
        if token.nesting > 0:
            opened.append((len(text), token))
        elif token.nesting < 0:
            start, opening = opened.pop()
            target = str(opening.attrs.get("href", ""))
            if opening.markup == "[[" or not OUTSIDE.match(target):
                marks.append(Mark(start, len(text), token.type.removesuffix("_close"), unquote(target)))
        else:
            start, text = len(text), text + _shown(token, text)
            if token.type == "code_inline":
                marks.append(Mark(start, len(text), "code"))
    return Prose(text, tuple(marks))


def _shown(token: "Token", before: str) -> str:
    if token.type == "hardbreak":
        return "\n"
    if token.type == "softbreak":  # which Obsidian keeps, and those who wrap their lines do not mean
        was_wrapped = len(before.rpartition("\n")[2]) >= SHORTEST_WRAPPED and before[-1] not in ".:!?"
        return " " if was_wrapped else "\n"
    if token.type == "html_inline" and LINE_BREAK.fullmatch(token.content):
        return "\n"
    if token.type == "html_inline" and FORMATTING.fullmatch(token.content):
        return ""
    return printable(token.content)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # here, since a table with no notes should not wait for it

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("emphasis", "unshown", _unshown)
    parser.inline.ruler.before("emphasis", "highlight", _highlight)
    return parser


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    if not (found := WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        opening = state.push("link_open", "a", 1)
        opening.markup, opening.attrs = "[[", {"href": found[1].strip().replace("%", "%25")}
        state.push("text", "", 0).content = found[2] or found[1].strip("# ").replace("#", " › ")
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _unshown(state: "StateInline", silent: bool) -> bool:
    if found := UNSHOWN.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
    return bool(found)


def _highlight(state: "StateInline", silent: bool) -> bool:
    if not (found := HIGHLIGHT.match(state.src, state.pos, end := state.posMax)):
        return False
    if not silent:
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
    state.pos, state.posMax = found.end(), end
    return True


def _times(state: "StateInline", silent: bool) -> bool:
    """Keeps the star of `2d6*10` from starting emphasis."""
    if not TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True
