"""`emberwatch log`: prints the history."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import nullcontext

from emberwatch.cli import output, players, saves, streams
from emberwatch.reports import log
from emberwatch.reports.players import markdown_log
from emberwatch.storage import read_only, save_files
from emberwatch.storage.history.timeline import Timeline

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
    path = saves.named_or_last(call.save)
    with (
        players.redact_load_errors(path) if call.markdown else nullcontext(),
        read_only.opened(path) as reading,
    ):
        warn = players.warn_of if call.markdown else streams.warn
        warn(reading.document.notices)
        if not reading.has_history:
            streams.warn([save_files.no_history(path)])
        report = _recap if call.markdown else _entries
        output.write(report(reading.timeline, call), call.output, path, reading.timeline.campaign)


def _recap(timeline: Timeline, call: Namespace) -> Iterable[str]:
    return markdown_log.markdown(timeline.campaign, timeline.story_backwards(), call.evening)


def _entries(timeline: Timeline, call: Namespace) -> Iterable[str]:
    start = 1
    if call.evening:
        start = min(entry.id for entry in log.last_evening(it.entry for it in timeline.log_backwards()))
    wanted = (it for it in timeline.log_forwards(start) if call.all or it.stands)
    return log.as_text(wanted, timeline.campaign.calendar)
