"""An attack's row for each target, clicks during it, and which dice a Wound takes."""

import re

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

CAST = (
    "remove all",
    "add Ogre max_hp=50 max_vit=6 side=foe",
    "attack Ogre Club 9 ad=1",
    *(f"add {name} max_hp=20 max_vit=5" for name in ("Ann", "Bo", "Cy")),
    "fight Ogre,Ann,Bo,Cy",
)
AT_ALL = "j j j E"


@pytest.fixture
def save(tmp_path):
    return example(tmp_path, "ridge-road", *CAST)


def of_the_party(save, field="hp"):
    return [on_disk(save)[name][field] for name in ("Ann", "Bo", "Cy")]


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("<enter>", [11, 11, 11]),
        ("h", [16, 16, 16]),
        ("j<enter>", [16, 16, 16]),
        ("-2<enter>", [13, 13, 13]),
        ("kkkhn2<enter><enter>", [16, 20, 18]),
        ("k-2<enter>h", [16, 16, 13]),
        ("kk<enter>jj<enter>j<enter>", [11, 20, 11]),
        ("k5<escape>j<enter>", [11, 11, 11]),
        ("kh<escape>", [20, 20, 20]),
    ],
)
def test_a_row_answers_for_one_target_and_the_list_for_the_rest(screen, save, keys, left):
    screen.press(AT_ALL + keys)
    assert of_the_party(save) == left and screen.app.screen.asking is None


def test_the_cursor_passes_over_rows_that_are_answered(screen, save):
    screen.press(f"{AT_ALL}knkkh<enter>")
    assert of_the_party(save) == [11, 16, 20]


def test_the_rows_are_answered_with_the_mouse(screen, save):
    screen.press(AT_ALL).click("9 damage  (").click("Half")
    assert re.search(r"Ann +4 damage", screen.text) and "9 damage to Bo and Cy" in screen.text
    screen.click("All ")
    assert of_the_party(save) == [16, 11, 11] and on_disk(save)["Ogre"]["used"] == 1


def test_a_row_has_its_own_parry_and_its_own_dice(launch, save):
    play(save, "attack Ogre Club 1 deals=wounds", "trance party 1")
    screen = launch(save).press(f"{AT_ALL}kk<ctrl+a>2<enter>nkkv")
    assert "1 Wound, Magic Dice first" in screen.text
    screen.press("jjj<enter>")
    assert [of_the_party(save, it) for it in ("vit", "used", "magic")] == [[4, 5, 4], [0, 2, 0], [0, 1, 1]]


@pytest.mark.parametrize("before", ["E", "jE", "jE1"])
def test_a_click_on_a_row_makes_that_the_target(screen, save, before):
    assert "Ogre's Club → Cy" in screen.press(before).click("Cy").text
    screen.press("<enter>")
    assert of_the_party(save) == [20, 20, 11]


def test_a_click_keeps_the_roll_and_each_attack_rolls_afresh(launch, save):
    play(save, "attack Ogre Club 9d1000")
    screen = launch(save, (120, 40))

    def rolled():
        return re.search(r"Rolled .*", screen.text)[0]

    screen.press("jE")
    first = rolled()
    screen.click("Bo")
    assert rolled() == first
    screen.press("<escape>E")
    assert rolled() != first


@pytest.mark.parametrize(
    ("before", "keys", "magic", "effects"),
    [
        ("trance Ann 2; commit Ann 1 Ward; commit Ann 1 Light", "v", 0, ["Ward", "Light"]),
        ("trance Ann 3; commit Ann 1 Ward; commit Ann 1 Light", "v<enter>", 0, ["Ward", "Light"]),
        ("trance Ann 2; commit Ann 1 Ward; commit Ann 1 Light", "4vward<enter>", 0, ["Light"]),
    ],
)
def test_choosing_a_wound_s_dice_asks_only_what_matters(launch, save, before, keys, magic, effects):
    play(save, *before.split("; "))
    screen = launch(save).press(f"j{keys}")
    ann = on_disk(save)["Ann"]
    assert screen.app.screen.asking is None and ann["vit"] < 5
    assert (ann["magic"], list(ann["effects"])) == (magic, effects)


@pytest.mark.parametrize(
    ("keys", "vit", "pool"),
    [
        ("loses a<enter>", -2, 2),
        ("becomes<enter>1<enter>", -2, 1),
        ("regains<enter><enter>", -1, 3),
        ("loses v<enter><enter>", -3, 3),
        ("stable<enter>", 0, None),
    ],
)
def test_whatever_comes_of_a_recovery_roll_settles_it_until_the_next_turn(launch, save, keys, vit, pool):
    play(save, "wound Ann 7", "pool Ann 3", "next")
    screen = launch(save).press(f"<enter>{keys}")
    assert (on_disk(save)["Ann"]["vit"], on_disk(save)["Ann"]["pool"]) == (vit, pool)
    assert "Nothing is due" in screen.press("<tab>").status
    assert "Recovery Roll" in screen.press("nnnn<tab>").status


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("<enter>", [14, 20, 11]),
        ("h", [17, 20, 16]),
        ("-2<enter>", [16, 20, 13]),
        ("5<enter>", [15, 15, 15]),
        ("kkk+1<enter>jjn", [13, 20, 20]),
    ],
)
def test_each_row_starts_from_the_roll_less_their_armour(launch, save, keys, left):
    play(save, "setup soak=Armour", "stat Ann Armour 3", "stat Bo Armour 12")
    screen = launch(save).press(AT_ALL)
    assert re.findall(r"(?:Ann|Bo|Cy) +(\d) damage", screen.text) == ["6", "0", "9"]
    screen.press(keys)
    assert of_the_party(save) == left


def test_a_check_at_the_prompt_takes_a_modifier_and_a_number_to_reach(launch, tmp_path):
    screen = launch(example(tmp_path)).press("KCON+PRE+30 vs 32<enter>")
    assert "reaching 32" in screen.status
    assert "CON+PRE+30 vs 32" in screen.press("K").status


@pytest.mark.parametrize(("change", "left"), [("-2", [20, 13, 20]), ("*2", [20, 2, 20])])
def test_a_change_follows_the_armour_of_a_corrected_target(launch, save, change, left):
    play(save, "setup soak=Armour", "stat Ann Armour 3")
    screen = launch(save).press(f"EAnn<enter>{change}<enter>")
    screen.press("<ctrl+p>fix a mistake<enter><enter>tBo<enter><enter>")
    assert of_the_party(save) == left
