"""Standard input, output and error. Any of them may be closed, full or redirected."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO, cast

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import printable


def prepare() -> None:
    # Python gives None for a closed stream. Each stand-in fails as a closed one should, and takes its
    # descriptor, which would otherwise go to the next file opened, such as a save.
    sys.stdin = sys.stdin or _unusable(os.O_WRONLY, "r")
    sys.stdout = sys.stdout or _unusable(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _unusable(os.O_RDONLY, "w")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def read() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape")
    except OSError as error:
        raise Refusal(f"Cannot read standard input: {error.strerror}.") from None


def say(lines: Iterable[str]) -> None:
    try:
        _write(sys.stdout, lines)
    except BrokenPipeError:
        pass  # a reader such as `head` has simply seen enough
    except OSError as error:
        raise Refusal(f"Cannot write the output: {error.strerror}.") from None


def report_done(lines: Iterable[str]) -> None:
    """Says what has been saved. Failing to is no failure, lest a script do the work twice."""
    try:
        say(lines)
    except Refusal as refusal:
        warn([f"Done and saved. {refusal}"])


def warn(lines: Iterable[str]) -> None:
    with suppress(OSError):  # there is nowhere left to complain
        _write(sys.stderr, lines)


def need_terminal() -> None:
    """Refuses unless all three standard streams are terminals, as Textual uses each."""
    for name, stream in ("input", sys.stdin), ("output", sys.stdout), ("error", sys.stderr):
        if not stream.isatty():
            raise Refusal(
                f"The screen needs a terminal, and standard {name} is not one. "
                "In a script, use emberwatch do or emberwatch show."
            )


def _write(stream: TextIO, lines: Iterable[str]) -> None:
    try:
        stream.writelines(f"{printable(line)}\n" for line in lines)
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or leaving would flush it again
        raise


def _unusable(flags: int, mode: str) -> TextIO:
    return cast(TextIO, os.fdopen(os.open(os.devnull, flags), mode, encoding="utf-8"))
