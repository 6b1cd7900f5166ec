"""Keys and signals as a real terminal sends them."""

import asyncio
import re
import signal
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser

ALIASES = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+i": "tab", "space": " "}
MODIFIER = re.compile(r"(left|right)_(shift|control|alt|super|hyper|meta)|\w+_lock|iso_level\w+")
LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")


def key_of(event: events.Key) -> str | None:
    """A printable key is its own character, and any other has Textual's name. A bare modifier is no key."""
    if event.character and event.character.isprintable():
        return event.character
    return None if MODIFIER.search(event.key) else ALIASES.get(event.key, event.key)


@cache
def keep_escapes() -> None:
    """Has Esc followed at once by another key arrive as those two keys.

    Textual reads the pair as an Alt chord, or drops the Esc. Emberwatch has no Alt keys, so each lone
    Esc is rewritten to its unambiguous code before the parser sees it.
    """
    feed = XTermParser.feed

    def feed_unambiguous(parser: XTermParser, data: str) -> Iterable[Any]:
        return feed(parser, LONE_ESCAPE.sub("\x1b[27u", data))

    XTermParser.feed = feed_unambiguous  # type: ignore[assignment, method-assign]


def on_hangup(leave: Callable[[], None]) -> None:
    """Leaves properly on SIGTERM and SIGHUP, which would otherwise strand the terminal in raw mode."""
    loop = asyncio.get_running_loop()
    for name in "SIGTERM", "SIGHUP", "SIGINT":
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(leave))
