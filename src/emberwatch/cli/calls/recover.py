"""`emberwatch recover`: rebuilds a save from its history."""

from argparse import ArgumentParser, Namespace

from emberwatch.cli import saves, streams
from emberwatch.storage import save_files
from emberwatch.storage.disk import files

HELP = "rebuild a damaged or deleted save from its history"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_argument(parser)


def run(call: Namespace) -> None:
    kept = save_files.recover(files.locate(call.save))
    damaged = f" The damaged file is kept as {kept}." if kept else ""
    streams.report_done([f"Rebuilt {call.save} from its history.{damaged}"])
