"""`emberwatch print`: writes the party's sheets for paper."""

from argparse import ArgumentParser, Namespace

from emberwatch.cli import output, players, saves
from emberwatch.reports.players import players_view
from emberwatch.storage import save_files

HELP = "the party's sheets as a page of HTML, for paper"


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)
    output.add_argument(parser, required=True)


def run(call: Namespace) -> None:
    from emberwatch.reports.players import paper

    path = saves.named_or_last(call.save)
    with players.redact_load_errors(path):
        document = save_files.load(path)
    players.warn_of(document.notices)
    view = players_view.view(document.campaign)
    output.write(paper.page(view).split("\n"), call.output, path, document.campaign, example="sheets.html")
