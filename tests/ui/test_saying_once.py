"""The main screen and the rest preview say each thing once, and give their room to content."""

import re

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

WIDE = 120, 40


def test_the_status_is_a_sentence_that_counts_what_it_has_no_room_for(screen):
    assert screen.press("2a").lines[-3].strip().startswith("→ Mara │ Mara spends 2 AD  ")
    told = screen.press(":damage all 2d6 each<enter>").status
    assert re.search(r"damage.* \(\+\d+ in the log\)", told) and "…" not in told


def test_supplies_and_timers_have_their_own_pane_which_a_fight_hides(launch, save):
    play(save, "supply gold 30", "timer torch 1h")
    screen = launch(save, WIDE)
    assert all(each in screen.text for each in ("Nothing is due.", "─ Party ─", "gold 30", "torch: 1h left"))
    assert "─ Party ─" not in screen.press("F<enter>").text


def test_a_card_shows_rank_vitals_and_size_and_four_abilities_on_one_line(launch, save):
    play(save, "remove foes", "add Ogre CON=d12 PRE=d8 STR=d10 DEX=d8 vitals=5,1,2,1,1 size=large")
    drawn = launch(save, WIDE).text
    assert "Rank 1  Vitals 5 1 2 1 1  Large" in drawn and "CON d12  PRE d8  STR d10  DEX d8" in drawn


def test_the_grid_closes_up_over_the_fallen(launch, save):
    play(save, "add wolf", "damage Wolf1 16")
    screen = launch(save, WIDE)
    assert screen.find("─ Wolf2")[1] == screen.find("─ Wolf3")[1] < screen.find("Wolf1  down")[1]


def test_a_crowd_shows_dice_as_dice_and_numbers_as_numbers(launch, tmp_path):
    rats = "add Rat max_vit=1 side=foe count=3", "group Rat*", "hide Rat2", "spend Rat3 1"
    drawn = launch(example(tmp_path, "lantern-deep", *rats)).text
    assert re.search(r"#1 ■ +#2 ■ +#3 □", drawn) and "hidden: #2" in drawn


def test_the_rest_preview_gives_a_shared_reason_once(launch, save):
    play(save, "rest safe", "time +1h", "damage party 3")
    screen = launch(save, WIDE).press("r3")
    assert screen.text.count("too early for another") == 1 and re.search(
        "Everyone: .* too early", screen.text
    )


def test_the_menu_of_exceptions_shows_and_takes_the_rows_keys(screen, save):
    assert re.search(r"x +deny", screen.press("r;").text)
    screen.press("x<enter>")
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Tam")] == [14, 13]


def test_an_exception_for_everyone_leaves_all_six_in_sight(launch, save):
    rows = [it for it in launch(save, (80, 24)).press("r2V").lines if "Unsafe Long Rest  " in it]
    assert len(rows) == 6
