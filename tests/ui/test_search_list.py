import pytest

from emberwatch.storage.settings import load
from emberwatch.ui.base.terminal_app import TerminalApp
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.prompt.search_list import SearchList, matching

CHOICES = [
    Choice(1, "Damage", key="d", group="Health", also="take a hit"),
    Choice(2, "Heal", key="h", group="Health", also="drink a potion"),
    Choice(3, "Dire Wolf", group="Foes"),
    Choice(4, "Wolf2", group="Foes"),
    Choice(5, "Wolf", group="Foes"),
]


class Listing(TerminalApp):
    def compose(self):
        self.list = SearchList()
        yield self.list


@pytest.mark.parametrize(
    ("search", "found"),
    [
        (" ", [1, 2, 3, 4, 5]),
        ("WOLF", [5, 4, 3]),
        ("w2", [4]),
        ("potion drink", [2]),
        ("heal", [2]),
        ("health hit", [1]),
        ("bear", []),
    ],
)
def test_the_best_match_comes_first(search, found):
    assert [it.value for it in matching(CHOICES, search)] == found


def test_groups_have_headings_that_the_cursor_passes_over(launch):
    screen = launch(Listing(load()))
    listed = screen.app.list
    screen.run(listed.offer, CHOICES)
    rows = [line.split() for line in screen.lines[:5]]
    assert rows == [["Health"], ["d", "Damage"], ["h", "Heal"], ["Foes"], ["Dire", "Wolf"]]
    for keys, label in ("k", "Damage"), ("jj", "Dire Wolf"), ("jjjj", "Wolf"), ("<home>", "Damage"):
        screen.press(keys)
        assert listed.chosen.label == label


def test_a_search_drops_the_headings_and_keeps_the_keys(launch):
    screen = launch(Listing(load()))
    screen.run(screen.app.list.offer, CHOICES, "potion")
    assert screen.text.split() == ["h", "Heal"]
    screen.run(screen.app.list.offer, CHOICES, "bear")
    assert screen.app.list.chosen is None and not screen.text.strip()
