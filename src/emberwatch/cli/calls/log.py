"""`emberwatch log`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing

from emberwatch.cli import output, saves
from emberwatch.reports import log
from emberwatch.reports.players import recap
from emberwatch.store import Store

HELP = "print the history, or a recap for the players"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)
    parser.add_argument(
        "--markdown", action="store_true", help="a recap by day that is safe to hand to players"
    )
    parser.add_argument("--evening", action="store_true", help="only the last evening of play")
    parser.add_argument("--all", action="store_true", help="also what was undone")
    output.add_argument(parser)


def run(call: Namespace) -> None:
    with closing(saves.opened(saves.named_or_last(call.save))) as store:
        output.write(_recap(store, call) if call.markdown else _entries(store, call), call.output)


def _recap(store: Store, call: Namespace) -> Iterable[str]:
    return recap.markdown(store.campaign, [*store.timeline.story_backwards()][::-1], call.evening)


def _entries(store: Store, call: Namespace) -> Iterable[str]:
    timeline, start = store.timeline, 1
    if call.evening:
        start = min(entry.id for entry in log.last_evening(it.entry for it in timeline.log_backwards()))
    return log.as_text(it for it in timeline.log_forwards(start) if call.all or it.stands)
