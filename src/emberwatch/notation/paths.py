"""Paths, as file managers and terminals paste them."""

import re
from urllib.parse import unquote

from emberwatch.notation.spreadsheet import ENDINGS

# PowerShell puts an & before a file that is dropped on it.
IN_QUOTES = re.compile(r"""(?:& )?(?:"(.+)"|'(.+)'|“(.+)”|‘(.+)’)""")


def path(text: str) -> str:
    text = text.strip()
    if found := IN_QUOTES.fullmatch(text):
        return next(filter(None, found.groups())).replace(r"'\''", "'")
    if found := re.fullmatch(r"file://(?:/(?=[A-Za-z]:))?(.+)", text):
        return unquote(found[1])
    if text.startswith(("/", "~/")):  # a terminal on macOS or Linux escapes spaces and brackets
        return re.sub(r"\\([^\w/.])", r"\1", text)
    return text


def is_path(text: str) -> bool:
    """Returns whether several words are plainly one path."""
    return bool(IN_QUOTES.fullmatch(text)) or text.lower().endswith((".toml", *ENDINGS))
