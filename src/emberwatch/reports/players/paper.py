"""The party's sheets as one page of HTML, to print and then keep in pencil."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from emberwatch.model.character import Character
from emberwatch.model.health_sheet import DICE, Health
from emberwatch.reports import sheets
from emberwatch.reports.players.bidi import isolated
from emberwatch.reports.players.board import Board, dice
from emberwatch.reports.players.players_view import PlayerView

MOST_BOXES = 40  # a longer track is one box to write a number in


def page(view: PlayerView) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.update(DICE=DICE, MOST_BOXES=MOST_BOXES)
    jinja.filters.update(dice=dice, remarks=_remarks, rests_left=sheets.rests_left)
    jinja.filters.update(mended=_mended, isolated=isolated)
    template = files("emberwatch.reports.players").joinpath("paper.html").read_text(encoding="utf-8")
    return jinja.from_string(template).render(
        view=view,
        board=Board(view),
        now=sheets.now(view.clock, view.calendar),
        living=[each for each in view.party if not each.dead],
        dead=[each.name for each in view.party if each.dead],
    )


def _mended(health: Health) -> Health:
    """Returns the sheet with no Injuries, which has the highest maxima that it will need boxes for."""
    return health.but(abilities=tuple(it.but(injuries=0) for it in health.abilities))


def _remarks(member: Character) -> list[str]:
    """Returns all that has no boxes of its own."""
    return [tag.text for tag in sheets.tags(member.but(counters=()), brief=True)]
