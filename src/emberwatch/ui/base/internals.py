"""The only file that touches Textual's internals.

Its parser reads Esc and the key after it as an Alt chord, or drops both, and gives up on a sequence
of more than 32 characters, which a few letters from an IME make. It also has no public hook for a crash.
"""

import gc
import re
import time
from collections.abc import Iterator
from functools import cache

from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.worker import WorkerFailed

ESC = "\x1b"
PASTE_START, PASTE_END = f"{ESC}[200~", f"{ESC}[201~"
# What a Mac's Option key sends with the arrows and Backspace.
OPTION_KEYS = {f"{ESC}b": "option+b", f"{ESC}f": "option+f", f"{ESC}\x7f": "option+backspace"}
IME_TEXT = re.compile(r"\x1b\[[\d:]*;[\d:]*;(\d{1,7}(?::\d{1,7})+)u")
PIECES = re.compile(r"\x1b\[[\d:;<?]*+.|\x1bO.|\x1b[bf\x7f]|\x1b|[^\x1b]+", re.DOTALL)
UNFINISHED = re.compile(r"\x1b(?:O|\[[\d:;<?]*)?\Z")
PATIENCE = 0.05  # seconds to wait for the rest of a sequence

_feed, _tick = XTermParser.feed, XTermParser.tick


class _Reader:
    """Hands the parser whole sequences only, and reads for itself those that it would get wrong."""

    def __init__(self) -> None:
        self._held = ""  # the start of a sequence, from the end of the last read
        self._held_since = 0.0
        self._pasting = False

    def feed(self, parser: XTermParser, data: str) -> Iterator[Message]:
        if not data:  # the end of input
            yield from _feed(parser, data)
            return
        if self._held == ESC and not data.startswith(("[", "O")):
            yield from self._release(parser)
        data, self._held = self._held + data, ""
        if unfinished := UNFINISHED.search(data):
            data, self._held, self._held_since = data[: unfinished.start()], unfinished[0], time.monotonic()
        for piece in PIECES.findall(data):
            yield from self._read(parser, piece)

    def tick(self, parser: XTermParser) -> Iterator[Message]:
        if self._held and not self._pasting and time.monotonic() - self._held_since > PATIENCE:
            yield from self._release(parser)
        yield from _tick(parser)

    def _release(self, parser: XTermParser) -> Iterator[Message]:
        """Reads the held characters as keys of their own, as nothing followed them."""
        held, self._held = self._held, ""
        for letter in held:
            yield from self._read(parser, letter)

    def _read(self, parser: XTermParser, piece: str) -> Iterator[Message]:
        if piece in (PASTE_START, PASTE_END):
            self._pasting = piece == PASTE_START
        elif self._pasting:
            piece = piece.removeprefix(ESC)
        elif piece == ESC:
            yield events.Key("escape", ESC)
            return
        elif piece in OPTION_KEYS:
            yield events.Key(OPTION_KEYS[piece], None)
            return
        elif typed := IME_TEXT.fullmatch(piece):
            piece = "".join(chr(code) for code in map(int, typed[1].split(":")) if 32 <= code <= 0x10FFFF)
        if piece:
            yield from _feed(parser, piece)


@cache
def wrap_parser() -> None:
    reader = _Reader()
    XTermParser.feed = lambda self, data: reader.feed(self, data)  # type: ignore[method-assign]
    XTermParser.tick = lambda self: reader.tick(self)  # type: ignore[method-assign, arg-type]


class CrashKeepingApp(App[None]):
    """Keeps the error that closed the app, where Textual would print it with every local variable."""

    crash: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        if self.crash is None:
            super()._print_error_renderables()


def free_closed_widgets() -> None:
    """Clears Textual's cache of the last thousand widgets' lines, which holds 2 MB for each form."""
    StylesCache.get_inner_outer.cache_clear()
    gc.collect()
