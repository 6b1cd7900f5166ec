"""The HTML of every page. All that it says of the game comes from `reports/players/`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from emberwatch.reports.players import players_view
from emberwatch.store import Store

_templates = Environment(
    loader=PackageLoader("emberwatch.web"), autoescape=True, undefined=StrictUndefined, auto_reload=False
)


class Views:
    """The live part of each page. One is made after each change, so what they share is worked out once.

    A view's hash is its version, so it must hold nothing that varies while the players' view does not.
    """

    def __init__(self, store: Store) -> None:
        self._campaign = store.campaign
        self._view = players_view.view(store.campaign)

    def table(self) -> str:
        return _render("view.html", view=self._view, own=None)

    def player(self, name: str) -> str:
        """For a party member who is not hidden, by their real name."""
        return _render("view.html", view=self._view, own=self._campaign.named[name].known_as)


def page(view: str, version: str, link: str, is_player: bool) -> str:
    """The whole page round a view. `link` is its own path."""
    return _render("page.html", view=view, version=version, link=link, is_player=is_player)


def code_form(problem: str = "") -> str:
    """Posts `code` to `/`."""
    return _render("code.html", problem=problem)


def refusal(sentence: str) -> str:
    return _render("refusal.html", sentence=sentence)


def _render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)
