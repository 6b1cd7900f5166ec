"""The HTML of every page. All that it says of the game comes from `reports/players/`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from emberwatch.dispatch import Store
from emberwatch.model import limits
from emberwatch.model.text import capitalised, listed
from emberwatch.model.vitality_sheet import PILES, Vitality
from emberwatch.reports import sheets
from emberwatch.reports.players import lately, own_view, players_view
from emberwatch.reports.players.bidi import isolated
from emberwatch.reports.players.board import Board, dice
from emberwatch.reports.players.taken_back import TakenBack
from emberwatch.reports.sheets import TagKind


class Views:
    """The live part of each page. One is made after each change, so what they share is worked out once.

    A view's hash is its version, so it must hold nothing that varies while the players' view does not.
    """

    def __init__(self, store: Store, taken_back: TakenBack = ()) -> None:
        self._taken_back, self._unsaved = taken_back, store.unsaved_taps
        self._campaign = campaign = store.campaign
        board = Board(players_view.view(campaign))
        parts = vars(_templates.get_template("parts.html").module)
        self._shared = {
            "board": board,
            "members": [parts["member"](each) for each in board.party],
            "foes": parts["foes"](board.foes),
            "lately": lately.happenings(campaign, store.timeline.story_backwards()),
        }

    def table(self) -> str:
        return _render("tv.html", **self._shared)

    def player(self, name: str) -> str:
        """Renders the phone's view for a party member who is not hidden, given their real name."""
        own = own_view.view(self._campaign, name, self._taken_back, self._unsaved)
        return _render("phone.html", own=own, **self._shared)


def page(view: str, version: str, time: float, link: str, is_player: bool) -> str:
    """Returns the whole page round a view. `link` is its own path; nothing played before `time` is news."""
    kind = "phone" if is_player else "tv"
    return _render("page.html", kind=kind, view=view, version=version, time=time, link=link)


def code_form(problem: str = "", typed: str = "") -> str:
    """Renders the form for the TV's code."""
    return _render("code.html", kind="entrance", problem=problem, typed=typed)


def refusal(sentence: str, offers_code: bool = True) -> str:
    return _render("refusal.html", kind="entrance", sentence=sentence, offers_code=offers_code)


def _render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)


def _dice_in_words(sheet: Vitality) -> str:
    return ", ".join(f"{count} {pile.title()}" for pile in PILES if (count := getattr(sheet, pile)))


_templates = Environment(
    loader=PackageLoader("emberwatch.web"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(PILES=PILES, LONGEST=limits.LABEL)
_templates.filters.update(dice=dice, dice_in_words=_dice_in_words, isolated=isolated)
_templates.filters.update(stock=sheets.stock, capitalised=capitalised, listed=listed)
_templates.tests.update(belonging=lambda tag: tag.kind is TagKind.BELONGING)
