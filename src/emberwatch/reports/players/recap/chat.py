"""Text for Discord, Slack and Markdown alike. Slack has no escapes, so a backslash would not do."""

import re
from collections.abc import Iterable

LIMIT = 2000  # Discord's, for one message
BREAK = "\N{ZERO WIDTH SPACE}"
BULLET = "- "

# The gaps that, once broken, leave no mention, channel, tag, entity, emoji code, link or address.
GAPS = re.compile(
    r"(?<=[@#<＠])(?=\S)|(?<=&)(?=[\w#]+;)|(?<=\])(?=[(\[:])|(?<=:)(?=[\w+-]+:|[^\s\d])"
    r"|(?<=\w)(?=\.[^\W\d])|(?<=/)(?=/)|(?<=\.\d)(?=\d*\.\d+\.\d)"
)
# An underscore inside a word is harmless, and so is a dollar sign with no other to pair with.
FORMATS = re.compile(r"[*~|\\]|(?<![^\W_])_|_(?![^\W_])")
STARTS_A_BLOCK = re.compile(r"[-+#>=\[/!]|\d+[.)]")


def as_text(line: str) -> str:
    """Escapes a line, so that a chat shows it as it was typed.

    A word that could be read as formatting is set as code.
    """
    line = GAPS.sub(BREAK, line.replace("`", "'").strip())
    has_maths = line.count("$") > 1

    def as_code(word: re.Match[str]) -> str:
        return f"`{word[0]}`" if FORMATS.search(word[0]) or (has_maths and "$" in word[0]) else word[0]

    line = re.sub(r"\S+", as_code, line)
    return BREAK + line if STARTS_A_BLOCK.match(line) else line


def as_shown(line: str) -> str:
    """Returns what a chat makes of a line."""
    return line.replace(BREAK, "").replace("`", "")


def bullet(line: str) -> str:
    return BULLET + as_text(line)


def one_message(lines: Iterable[str]) -> list[str] | None:
    """Returns the lines if they fit in one message, counting an emoji as two, and a line's end as two."""
    message, size = [], 0
    for line in lines:
        message.append(line)
        size += len(f"{line}\r\n".encode("utf-16-le", "replace")) // 2
        if size >= LIMIT:
            return None
    return message
