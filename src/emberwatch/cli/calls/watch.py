"""`emberwatch watch`."""

from argparse import ArgumentParser, Namespace

from emberwatch.cli import saves, streams
from emberwatch.storage import save_files

HELP = "the players' read-only screen, live"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)


def run(call: Namespace) -> None:
    path = saves.named_or_last(call.save)
    document = save_files.load(path)
    streams.need_terminal()
    from emberwatch.ui.launch import watch

    watch(path, document)
