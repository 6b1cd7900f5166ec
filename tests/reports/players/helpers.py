"""Tables to play at, and all that the players get from them."""

import io
from contextlib import redirect_stderr, redirect_stdout

from emberwatch import cli
from emberwatch.model.entry import Entry
from emberwatch.reports.players import markdown_log, players_view
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets.witness import witness
from tests.playing import Table

ANN = "add Ann CON=d10 PRE=d8 max_vit=5"
SPY = "add Spy CON=d10 PRE=d8 max_vit=4"
OLD_TOM = 'add "Old Tom" CON=d8 side=foe'


class Recorded(Table):
    """Keeps its own log, which is all that a recap needs."""

    def __init__(self, *scripts, campaign=None):
        self.story = []
        super().__init__(*scripts, campaign=campaign)

    def run(self, line):
        before = self.campaign
        super().run(line)
        seen = witness(before, Outcome(self.campaign, self.events))
        self.story.append(Entry(len(self.story) + 1, None, line, self.events, before.clock, 0, seen=seen))


def told(table, **options):
    story = reversed(table.story) if isinstance(table, Recorded) else table.store.timeline.story_backwards()
    return "\n".join(markdown_log.markdown(table.campaign, story, **options))


def lines_about(word, table):
    return [line for line in told(table).splitlines() if word in line]


def shown(table):
    return str(players_view.view(table.campaign))


def all_they_get(table):
    return f"{shown(table)}\n{told(table)}"


def called(*arguments):
    """A call's exit status, standard output and standard error."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        status = cli.main([str(each) for each in arguments])
    return status, out.getvalue(), errors.getvalue()
