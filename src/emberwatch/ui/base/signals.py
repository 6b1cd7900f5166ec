"""Leaving properly when the terminal closes."""

import asyncio
import signal
from collections.abc import Callable, Iterable

ENDINGS = ("SIGTERM", "SIGHUP", "SIGINT")


def on_hangup(leave: Callable[[], None]) -> None:
    """Leaves properly on SIGTERM and SIGHUP, which would otherwise strand the terminal in raw mode."""
    loop = asyncio.get_running_loop()

    def hang_up(*_: object) -> None:
        ignore_signals()
        loop.call_soon_threadsafe(leave)

    _handle(ENDINGS, hang_up)


def ignore_signals() -> None:
    """Ignores whatever could cut short the last save. A hangup brings SIGCONT, which Textual acts on."""
    _handle((*ENDINGS, "SIGCONT"), signal.SIG_IGN)


def _handle(names: Iterable[str], handler: Callable[..., None] | signal.Handlers) -> None:
    for name in names:
        if number := getattr(signal, name, None):  # Windows lacks some
            signal.signal(number, handler)
