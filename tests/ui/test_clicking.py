"""Clicking dice, effects, conditions and counters, and marking by click."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import clicked, on_disk, post

WIDE = 120, 40


def on_the_roster(screen, wanted):
    """Where it shows, leaving out the panes, whose log may name it first."""
    return next((line.index(wanted), y) for y, line in enumerate(screen.lines) if wanted in line[:80])


def click(screen, wanted, **modifiers):
    screen.run(post, screen.app, *clicked(*on_the_roster(screen, wanted), **modifiers))


def click_twice(screen, at):
    screen.run(post, screen.app, *clicked(*at), *clicked(*at))


@pytest.mark.parametrize("commands", [(), ("fight",)], ids=["cards", "rows"])
def test_each_part_is_used_by_a_click_and_the_selection_stays(launch, save, commands):
    play(save, "condition Korr Prone", *commands)
    screen = launch(save, WIDE)
    for part in "■", "◇", "Ward", "Prone":
        click(screen, part)
    click(screen.press("3"), "arrows")
    now = on_disk(save)
    assert (now["Mara"]["ready"], now["Ælin"]["magic"], now["Ælin"]["used"]) == (3, 1, 2)
    assert not now["Ælin"]["effects"] and not now["Korr"]["conditions"]
    assert "arrows 11/20" in screen.text and screen.app.session.selected_name == "Mara"


def test_a_cleared_condition_keeps_its_place_until_the_next_key(launch, save):
    play(save, *(f"condition Korr Affliction{number}" for number in range(9)))
    screen = launch(save, WIDE)
    watched = "Affliction0", "Affliction1", "Affliction8", "Wren", "Wolf2"
    places = [on_the_roster(screen, it) for it in watched]
    click_twice(screen, places[0])
    assert len(on_disk(save)["Korr"]["conditions"]) == 8 and "In full" not in screen.text
    assert [on_the_roster(screen, it) for it in watched] == places
    assert on_the_roster(screen.press("j"), "Affliction1") == places[0]


def test_a_member_of_a_crowd_is_clicked_in_the_pane(launch, save):
    play(save, "group Wolf*", "condition Wolf2 Prone", "fight")
    screen = launch(save, WIDE).click("Prone: #2").press("/wolf2<enter>")
    assert on_disk(save)["Wolf2"]["conditions"]  # a crowd's line of tags only selects
    x, y = screen.find("│ Prone")
    screen.run(post, screen.app, *clicked(x + 2, y), *clicked(x + 12, y - 1))
    wolf = on_disk(save)["Wolf2"]
    assert (wolf["used"], bool(wolf["conditions"])) == (1, False)


def test_a_double_click_settles_one_due_item(launch, save):
    play(save, "timer torch 1m", "timer candle 1m", "time +1m")
    screen = launch(save, WIDE)
    click_twice(screen, screen.find("has run out"))
    assert len(on_disk(save)["timers"]) == 1


def test_a_click_and_two_ctrl_clicks_mark_all_three(launch, save):
    play(save, "add wolf")
    screen = launch(save, WIDE)
    for name in "Wolf1", "Wolf2", "Wolf3":
        click(screen, name, ctrl=name != "Wolf1")
    assert screen.app.session.marks == {"Wolf1", "Wolf2", "Wolf3"}


def test_space_closes_the_sheet_in_full_and_marks(screen):
    assert "In full" not in screen.press("l ").text
    assert screen.app.session.marks == {"Mara"}
