"""`emberwatch play`, and `emberwatch` alone: opens the referee's screen."""

from argparse import ArgumentParser, Namespace

from emberwatch.cli import saves, streams

HELP = "open a save on the referee's screen"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)


def run(call: Namespace) -> None:
    streams.need_terminal()
    from emberwatch.ui.launch import play

    streams.warn(play(call.save))
