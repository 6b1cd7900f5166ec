"""The program's arguments. Each call declares its own, in a file of `calls/` that has the call's name."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from emberwatch import __version__
from emberwatch.cli import streams
from emberwatch.cli.calls import do, log, new, play, recap, recover, serve, show, watch
from emberwatch.cli.calls import print as print_sheets
from emberwatch.model.text import printable

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

CALLS = {
    "play": play,
    "new": new,
    "do": do,
    "show": show,
    "log": log,
    "recap": recap,
    "watch": watch,
    "serve": serve,
    "print": print_sheets,
    "recover": recover,
}

EXAMPLES = """examples:
  emberwatch                          reopen the last campaign, or pick an example
  emberwatch new ridge.toml
  emberwatch do ridge.toml "add Mara CON=d12 PRE=d8 vitals=1,2,2,2,2" "damage Mara 7"
  emberwatch play ridge.toml          or without play; then ? lists the keys and rules
  emberwatch show ridge.toml --json
  emberwatch watch                    the players' screen, for the last campaign
  emberwatch serve                    the same for phones and a TV, in their browsers
  emberwatch recap                    the last evening, to paste into the players' chat
  emberwatch print -o sheets.html     the party's sheets, to print from a browser
"""


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    raw = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="emberwatch",
        description="A party tracker for the referee of a tabletop RPG.",
        epilog=EXAMPLES,
        formatter_class=raw,
    )
    parser.add_argument("--version", action="version", version=f"emberwatch {__version__}")
    parser.set_defaults(run=play.run, save=None)
    calls = parser.add_subparsers(title="calls", metavar="CALL")
    for name, call in CALLS.items():
        sub = calls.add_parser(name, help=call.HELP, description=call.HELP, formatter_class=raw)
        call.add_arguments(sub)
        sub.set_defaults(run=call.run)
    words = list(sys.argv[1:] if argv is None else argv)
    return parser.parse_args(["play", *words] if words and _is_a_save(words[0]) else words)


def _is_a_save(word: str) -> bool:
    if word in CALLS or word.startswith("-"):
        return False
    return word.lower().endswith(".toml") or os.sep in word


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def _print_message(self, message: str, file: "SupportsWrite[str] | None" = None) -> None:
        """Writes through `streams`, since argparse's own would hide a failure to write."""
        write = streams.say if file is sys.stdout else streams.warn
        write(message.splitlines())
