"""Mending one old mistake from the log."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

CAST = "remove all", "add Mara CON=d12 PRE=d8", "add Tam CON=d8 PRE=d8"


def test_a_mistake_is_previewed_reverted_and_brought_back(launch, tmp_path):
    save = example(tmp_path, "ridge-road", *CAST)
    screen = launch(save, (120, 40))
    screen.press("9d2dj1dLkkr")
    assert "Mara HP 13 → 22" in screen.text and "Mara HP 24 → 22: 2 damage" in screen.text
    assert "Entry 5" in screen.press("<escape>").status and on_disk(save)["Mara"]["hp"] == 13

    screen.press("r<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (22, 15)
    assert "takes 2 damage, HP 22" in screen.text and "takes 9 damage" not in screen.text
    assert "9 damage (reverted by entry 8)" in screen.press("L").text
    screen.press("<escape>u")
    assert "takes 2 damage, HP 13" in screen.text and "takes 9 damage" in screen.text

    assert 'entry 5 ("damage Mara 9") would no longer fit' in screen.press("Lkkkkkkr").text
    screen.press("jjr")
    play(save, "damage Tam 1")
    assert "changed from elsewhere" in screen.press("<enter>").text and on_disk(save)["Mara"]["hp"] == 13


OGRE = "add Ogre max_hp=50 max_vit=6 side=foe", "attack Ogre Club 2d4 ad=2"


def test_a_line_of_the_log_pane_offers_another_target_and_the_cost_stays_paid(launch, tmp_path):
    played = "strike Ogre Club at=Mara rolled=7", "damage Mara 1", "rename Tam Tom"
    save = example(tmp_path, "ridge-road", *CAST, *OGRE, *played)
    screen = launch(save, (120, 40)).click("takes 7 damage", button=3).click("Another target").click("Tom")
    assert "Tom HP 16 → 9" in screen.text and on_disk(save)["Mara"]["hp"] == 16
    screen.press("<enter>")
    after = on_disk(save)
    assert (after["Mara"]["hp"], after["Tom"]["hp"], after["Ogre"]["used"]) == (23, 9, 2)
    assert "Tam takes 7 damage" in screen.text and "Mara takes 7" not in screen.text


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ttam<enter>", (22, 7)),
        ("alots<enter>4<enter>", (18, 16)),
        ("e<backspace>5<enter>", (17, 16)),
        ("r", (22, 16)),
    ],
)
def test_the_full_log_offers_the_same_by_keyboard(launch, tmp_path, keys, left):
    save = example(tmp_path, "ridge-road", *CAST, "damage Mara 9", "damage Mara 2")
    screen = launch(save).press(f"Lkf{keys}<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == left
    assert len(screen.app.screen_stack) == 2


@pytest.mark.parametrize("words", ["fix a mistake", "wrong target"])
def test_the_search_finds_fixing_a_mistake(launch, tmp_path, words):
    save = example(tmp_path, "ridge-road", *CAST, *OGRE, "strike Ogre Club at=party rolled=7", "roll d6")
    screen = launch(save).press(f"<ctrl+p>{words}<enter>")
    screen.press("club<enter>atam<enter>half<enter><enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (17, 13)
    assert "Another target" in screen.press("L").click("Corrected entry", button=3).text


def test_another_target_is_found_by_their_name_of_today(launch, save):
    play(save, "damage Mara 3", "rename Korr Brannoch")
    screen = launch(save).press("<ctrl+p>fix a mistake<enter>takes 3<enter>tbrannoch<enter><enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Brannoch"]["hp"]) == (14, 14)
    assert "Undid: correcting entry 2" in screen.press("u").status
