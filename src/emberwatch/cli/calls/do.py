"""`emberwatch do`: runs commands on a save, all or none."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from emberwatch.cli import saves, streams
from emberwatch.commands import action
from emberwatch.commands.registry import COMMANDS
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.reports import words
from emberwatch.storage import recent_saves

HELP = "run commands, all or none"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_argument(parser)
    parser.add_argument(
        "commands", metavar="COMMAND", nargs="+", help="one command, or - to read them from standard input"
    )
    parser.epilog = "commands:\n" + "\n".join(f"  {command.usage}" for command in COMMANDS.values())


def run(call: Namespace) -> None:
    lines = [line for given in call.commands for line in (_piped_lines() if given == "-" else [given])]
    with closing(saves.opened(call.save)) as store:
        notes_before = store.campaign.setup.notes
        try:
            events = store.dispatch(*_parsed(lines, store.campaign))
        finally:
            streams.warn(store.take_notices())
        if store.trouble:
            store.abandon()
            raise Refusal(f"Not saved, so nothing changed. {store.trouble}")
        if store.campaign.setup.notes != notes_before:
            streams.warn(store.notes().troubles)
    recent_saves.remember(store.path)
    streams.report_done(words.report(event, store.campaign) for event in events)


def _parsed(lines: list[str], campaign: Campaign) -> list[action.Action]:
    batch = []
    for position, line in enumerate(lines, start=1):
        with action.in_batch(position, len(lines), line):
            batch.append(action.parse(line, campaign))
    return batch


def _piped_lines() -> list[str]:
    return [line for line in map(str.strip, streams.read().split("\n")) if line and not line.startswith("#")]
