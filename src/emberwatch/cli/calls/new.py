"""`emberwatch new`: starts an empty campaign, or a copy of an example."""

from argparse import ArgumentParser, Namespace

from emberwatch import notation
from emberwatch.cli import saves, streams
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.model.refusal import Refusal
from emberwatch.notation.setup_fields import ADVISORY, SHEETS
from emberwatch.storage import new_campaigns, recent_saves, save_files
from emberwatch.storage.disk import files
from emberwatch.storage.save.document import Document

HELP = "create an empty campaign, or a copy of an example"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_argument(parser)
    parser.add_argument("--name", help="its title; otherwise the file's name")
    games = [word for word, sheets in SHEETS.items() if sheets]
    parser.add_argument("--game", type=str.lower, choices=games, help="otherwise it follows the characters")
    parser.add_argument(
        "--limits",
        type=str.lower,
        choices=ADVISORY,
        help="advisory allows a rest that comes too soon",
    )
    parser.add_argument("--example", choices=new_campaigns.EXAMPLES, help="copies it, with any notes")


def run(call: Namespace) -> None:
    path = files.locate(call.save)
    if not call.example:
        setup = Setup(SHEETS[call.game or "auto"], advisory_limits=ADVISORY[call.limits or "strict"])
        campaign = Campaign(notation.title(call.name or path.stem), setup=setup)
        kept = save_files.begin(path, Document.of(campaign))
    elif call.name or call.game or call.limits:
        raise Refusal("An example has its own name, game and limits. Change them afterwards, with setup.")
    else:
        kept = new_campaigns.begin_example(call.example, path)
    if kept:
        streams.warn([f"The history of an earlier save of that name is kept as {kept}."])
    recent_saves.remember(path)
    then = "" if call.example else ", and press + to add the first character"
    streams.report_done([f"Created {call.save}. Open it with emberwatch play{then}."])
