"""`emberwatch new`: starts an empty campaign."""

from argparse import ArgumentParser, Namespace

from emberwatch import notation
from emberwatch.cli import saves, streams
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.notation.setup_fields import ADVISORY, SHEETS
from emberwatch.storage import recent_saves, save_files
from emberwatch.storage.disk import files
from emberwatch.storage.save.document import Document

HELP = "create an empty campaign"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_argument(parser)
    parser.add_argument("--name", help="its title; otherwise the file's name")
    games = [word for word, sheets in SHEETS.items() if sheets]
    parser.add_argument("--game", type=str.lower, choices=games, help="otherwise it follows the characters")
    parser.add_argument(
        "--limits",
        type=str.lower,
        choices=ADVISORY,
        default="strict",
        help="advisory allows a rest that comes too soon",
    )


def run(call: Namespace) -> None:
    path = files.locate(call.save)
    setup = Setup(SHEETS[call.game or "auto"], advisory_limits=ADVISORY[call.limits])
    campaign = Campaign(notation.title(call.name or path.stem), setup=setup)
    if kept := save_files.begin(path, Document.of(campaign)):
        streams.warn([f"The history of an earlier save of that name is kept as {kept}."])
    recent_saves.remember(path)
    streams.report_done(
        [f"Created {call.save}. Open it with emberwatch play, and press + to add the first character."]
    )
