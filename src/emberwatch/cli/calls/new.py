"""`emberwatch new`: starts an empty campaign."""

from argparse import ArgumentParser, Namespace

from emberwatch import notation
from emberwatch.cli import saves, streams
from emberwatch.model.campaign import Campaign
from emberwatch.storage import campaign_list, save_files
from emberwatch.storage.disk import files
from emberwatch.storage.document import Document

HELP = "create an empty campaign"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_argument(parser)
    parser.add_argument("--name", help="its title; otherwise the file's name")


def run(call: Namespace) -> None:
    path = files.locate(call.save)
    if kept := save_files.begin(path, Document.of(Campaign(notation.title(call.name or path.stem)))):
        streams.warn([f"The history of an earlier save of that name is kept as {kept}."])
    campaign_list.remember(path)
    streams.report_done(
        [f"Created {call.save}. Open it with emberwatch play, and press + to add the first character."]
    )
