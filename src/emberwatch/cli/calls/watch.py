"""`emberwatch watch`: opens the players' screen."""

from argparse import ArgumentParser, Namespace

from emberwatch.cli import players, saves, streams
from emberwatch.storage import save_files

HELP = "the players' read-only screen, live"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)


def run(call: Namespace) -> None:
    path = saves.named_or_last(call.save)
    with players.redact_load_errors(path):
        document = save_files.load(path)
    players.warn_of(document.notices)
    streams.need_terminal()
    from emberwatch.ui.launch import watch

    watch(path, document)
