"""`emberwatch recap`: prints the last evening for the players' chat."""

from argparse import ArgumentParser, Namespace

from emberwatch.cli import output, players, saves, streams
from emberwatch.storage import read_only, save_files

HELP = "the last evening in under 2,000 characters, for the players' chat"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)
    parser.add_argument("--all", action="store_true", help="every evening, each as a message of its own")
    output.add_argument(parser)


def run(call: Namespace) -> None:
    from emberwatch.reports.players.recap import drafts

    path = saves.named_or_last(call.save)
    with players.redact_load_errors(path), read_only.opened(path) as reading:
        players.warn_of(reading.document.notices)
        if not reading.has_history:
            streams.warn([save_files.no_history(path)])
        timeline = reading.timeline
        recap = drafts.tell(timeline.campaign, timeline.story_backwards(), call.all)
        output.write(recap, call.output, path, timeline.campaign)
