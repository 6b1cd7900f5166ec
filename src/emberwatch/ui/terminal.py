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
ENDINGS = ("SIGTERM", "SIGHUP", "SIGINT")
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

    def hang_up(*_: object) -> None:
        ignore_signals()
        loop.call_soon_threadsafe(leave)

    _handle(ENDINGS, hang_up)


def ignore_signals() -> None:
    """Once leaving, nothing may cut short the last save. A hangup brings SIGCONT, which Textual acts on."""
    _handle((*ENDINGS, "SIGCONT"), signal.SIG_IGN)


def _handle(names: Iterable[str], handler: Callable[..., None] | signal.Handlers) -> None:
    for name in names:
        if number := getattr(signal, name, None):  # Windows lacks some
            signal.signal(number, handler)
