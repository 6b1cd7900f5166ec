"""Users' text: how it is compared, quoted and kept harmless."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Control codes, line and paragraph separators, direction overrides and undecodable bytes.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
LOOK_ALIKES = str.maketrans("’\N{NO-BREAK SPACE}", "' ")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Returns text as names are compared: ignoring case, the composition of accents and look-alikes."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold()).translate(LOOK_ALIKES)


def printable(text: str) -> str:
    """Returns the text on one line, with nothing in it that a terminal would obey."""
    return CONTROL.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def quoted(text: object) -> str:
    """Returns what the user typed in quotes, cut to fit in a message."""
    shown = printable(str(text))
    return f'"{shown}"' if len(shown) <= 40 else f'"{shown[:37]}..."'


def listed(words: Iterable[object], last: str = "or", most: int = 12) -> str:
    """Joins words as `a, b or c`."""
    items = [str(word) for word in words]
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    """Capitalises the first letter and, unlike `str.capitalize`, leaves the rest."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else noun + 's'}"
