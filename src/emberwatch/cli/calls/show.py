"""`emberwatch show`: prints the campaign, as text or as JSON."""

import json
from argparse import ArgumentParser, Namespace

from emberwatch.cli import saves, streams
from emberwatch.reports import show
from emberwatch.storage import save_files

HELP = "print the party"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)
    parser.add_argument("--json", action="store_true", help="as JSON")


def run(call: Namespace) -> None:
    document = save_files.load(saves.named_or_last(call.save))
    streams.warn(document.notices)
    if call.json:
        streams.say(json.dumps(show.as_data(document.campaign), ensure_ascii=False, indent=2).split("\n"))
    else:
        streams.say(show.as_text(document.campaign))
