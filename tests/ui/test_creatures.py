"""Creatures on screen: their gauges, their form, and attacking with E."""

import re

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

CAPTAIN = (
    "add Captain CON=d10 max_hp=1200 max_vit=8 side=foe",
    "attack Captain Sabre 1d8+2 ad=2",
    "attack Captain Crossbow 9",
    "stat Captain Armour 2",
    "add Skeleton max_hp=5 side=foe",
    "set Mara max_hp=99 hp=99",
)


def test_the_roll_shown_is_dealt_in_three_keys_and_undone_in_one(launch, save):
    play(save, *CAPTAIN, "fight Captain,Mara,Korr")
    screen, before = launch(save, (120, 40)), on_disk(save)
    assert all(it in screen.text for it in ("Armour 2", "1 Sabre     1d8+2  2 AD", "E attack"))

    rolled = int(re.search(r"Rolled 1d8\+2 = \[\d\] \+ 2 = (\d+)", screen.press("jE1").text)[1])
    screen.press("<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Captain"]["used"]) == (99 - rolled, 2)
    screen.press("u")
    assert on_disk(save) == before

    for keys, taken in ("h", 4), ("n", 0), ("12<enter>", 12), ("-2<enter>", 7), ("<escape>", 0):
        hp = on_disk(save)["Mara"]["hp"]
        screen.press(f"E2{keys}")
        assert on_disk(save)["Mara"]["hp"] == hp - taken


def test_targets_are_asked_for_or_marked_and_a_cost_can_be_waived(launch, save):
    play(save, *CAPTAIN, "fight Captain,Mara,Korr", "spend Captain 7")
    screen, korr = launch(save), on_disk(save)["Korr"]["hp"]
    assert "at whom?" in screen.press("E2").text
    screen.press("kor<enter>3<enter>")
    assert (on_disk(save)["Korr"]["hp"], on_disk(save)["Captain"]["hp"]) == (korr - 3, 1200)

    assert "1 Ready AD" in screen.press("j j E1").text
    screen.press("<enter>2<enter>")
    after = on_disk(save)
    assert (after["Mara"]["hp"], after["Korr"]["hp"], after["Captain"]["used"]) == (97, korr - 5, 7)


def test_each_attack_on_a_group_s_turn_is_the_next_member_s(launch, save):
    bones = "add Bones max_hp=5 side=foe count=3", "attack Bones* Claw 2", "group Bones*"
    play(save, *bones, "fight Bones*,Mara", "damage Bones2 5")
    screen, hp = launch(save), on_disk(save)["Mara"]["hp"]
    assert "Bones1's Claw → Mara" in screen.press("/mara<enter>E").text
    assert "Bones3's Claw → Mara" in screen.press("<enter>E").text
    screen.press("<enter>")
    assert on_disk(save)["Mara"]["hp"] == hp - 4


def test_a_creature_is_written_in_the_form_as_one_step(screen, save):
    screen.press("+Imp<@max_hp>7<@attacks>Sting 1d4 ad=1<@stats>Armour 1<ctrl+s>")
    assert "cannot cost Action Dice" in screen.text
    screen.press("<backspace>" * 5 + "<ctrl+s>")
    imp = on_disk(save)["Imp"]
    assert (imp["max_hp"], imp["stats"], imp["attacks"]["Sting"]["dice"]) == (7, {"Armour": "1"}, "1d4")

    screen.press("=<enter>Spit: 2d4").click("Sheet").press("3<enter>")
    assert (on_disk(save)["Imp"]["hp"], list(on_disk(save)["Imp"]["attacks"])) == (3, ["Sting", "Spit"])
    screen.press("u")
    assert on_disk(save)["Imp"] == imp


@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
def test_any_hp_fits_and_hp_alone_shows_no_stamina(launch, save, size):
    play(save, *CAPTAIN, "remove party,Wolf*")
    screen = launch(save, size)
    assert "1200/1200" in screen.text and " 5/5" in screen.text and screen.text.count("STA") == 1
    assert "HP alone" in screen.press("/skel<enter>s").status
    assert "STA" not in screen.press(":remove Captain<enter>l").text


def test_a_health_table_arms_a_crowd_and_parries(launch, tmp_path):
    cast = "remove all", "setup sheets=health", "add Bren CON=d12", "add Rat max_hp=5 side=foe count=2"
    save = example(tmp_path, "ridge-road", *cast, "group Rat*", "note Rat1 Bites", "fight Rats,Bren")
    screen = launch(save)
    stamina = on_disk(save)["Bren"]["stamina"]
    assert "an Injury kills" not in screen.text

    screen.press("<ctrl+g>=")
    assert "stamina=1 (with a CON die)" in screen.status and "ad=" not in screen.status
    assert "Take stamina= off" in screen.press("Bite: 3 stamina=1<ctrl+s>").text
    screen.press("<escape>=Bite: 3<enter>Claw: 1<ctrl+s>")
    assert len(on_disk(save)["Rat1"]["attacks"]) == len(on_disk(save)["Rat2"]["attacks"]) == 2
    assert "2 attacks and a note" in screen.text and re.search("1 Bite 3 +2 Claw 1", screen.text)

    screen.press("/bren<enter><ctrl+a>dodge<enter>")
    assert "spends 1 Stamina, on dodge" in screen.status
    assert "Rolled 3" in screen.press("E1<ctrl+a><escape><ctrl+a>2<enter>").text
    screen.press("h")
    assert (on_disk(save)["Bren"]["hp"], on_disk(save)["Bren"]["stamina"]) == (23, stamina - 3)
    assert "Undid: Rat1's attack with Bite" in screen.press("u").status
    assert "an Injury kills" in screen.press("/bren<enter>iiih1<enter>").text


def test_a_parry_is_paid_in_action_dice_before_the_blow_lands(screen, save):
    before = on_disk(save)["Mara"]
    screen.press(":fight Wolf1,Mara<enter>:attack Wolf1 Nip 2<enter>/mara<enter>E")
    screen.press("<ctrl+a><enter>n")
    assert (on_disk(save)["Mara"]["used"], on_disk(save)["Mara"]["hp"]) == (before["used"] + 1, before["hp"])
