"""Dice stay dice in a template or an encounter: how many appear, and each one's HP."""

import pytest

from emberwatch.notation import kept_dice
from emberwatch.storage.disk import paths
from tests.playing import MARA, SavedTable, Table

DEN = "add Rat max_hp=2d8 count=1d4+1 to=Den"


def hp(table):
    return {it.name: (it.health.hp, it.health.max_hp) for it in table.campaign.characters if it.is_foe}


def test_each_deploy_rolls_how_many_and_the_hp_of_each():
    table = Table().rolling().do(DEN)
    assert hp(table.rolling(1, 1, 2, 8, 7).do("deploy Den")) == {"Rat1": (3, 3), "Rat2": (15, 15)}
    assert "Rat: HP 2d8 came to 3, 15" in table.said
    table.rolling(2, 1, 1, 2, 2, 3, 3).do("deploy Den")
    assert list(hp(table).values())[2:] == [(2, 2), (4, 4), (6, 6)]
    assert table.campaign.encounters[0].outline == "Rat ×1d4+1"


def test_a_roll_below_one_counts_as_one():
    table = Table("add Rat max_hp=1d4-2 count=1d4-2 to=Den").rolling(1, 1).do("deploy Den")
    assert hp(table) == {"Rat": (1, 1)}


def test_copies_added_to_the_roster_roll_their_own_hp_and_set_rolls_once():
    table = Table().rolling(2, 5).do("add Rat max_hp=d6 side=foe count=2")
    assert hp(table) == {"Rat1": (2, 2), "Rat2": (5, 5)}
    assert hp(table.rolling(7).do("set foes max_hp=d8")) == {"Rat1": (7, 7), "Rat2": (7, 7)}
    assert not table["Rat1"].health.hp_dice


def test_survivors_go_back_with_the_hp_that_they_rolled():
    table = Table(DEN).rolling(1, 1, 2, 8, 7).do("deploy Den; damage Rat1 3; damage Rat2 5; prepare Den foes")
    assert list(hp(table.rolling().do("remove foes; deploy Den")).values()) == [(10, 15)]


@pytest.mark.parametrize(
    ("line", "count", "hp_dice"),
    [
        ("muster Den Rat +1", "1d4+2", "2d8"),
        ("muster Den Rat -1", "1d4", "2d8"),
        ("muster Den Rat 2d6", "2d6", "2d8"),
        ("muster Den Rat 3", 3, "2d8"),
        ("add Rat to=Den count=2", "1d4+3", "2d8"),
        ("add Rat to=Den count=d6", "1d4+1+d6", "2d8"),
        ("revise Den set Rat count=d6 max_hp=3d6", "d6", "3d6"),
        ("revise Den set Rat count=1 max_hp=9", 1, ""),
        ("revise Den set Rat name=Mouse CON=d8", "1d4+1", "2d8"),
    ],
)
def test_dice_are_changed_without_being_rolled(line, count, hp_dice):
    (troop,) = Table(DEN).rolling().do(line).campaign.encounters[0].troops
    assert (troop.count, troop.creature.health.hp_dice) == (count, hp_dice)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("muster Den Rat 3d100", "limit is 200"),
        ("add Imp max_hp=100d1000 to=Den", "could come to 100000"),
        ("add Imp max_hp=-1d4 to=Den", "sign"),
        ("set Mara count=2", "Only a template or an encounter"),
    ],
)
def test_dice_that_could_not_be_deployed_are_refused(line, says):
    assert says in Table(MARA, DEN).refusal(line)


def test_the_json_still_lists_names_and_gives_the_dice_beside_them():
    shown = Table(DEN, "add Ogre max_hp=30 to=Den").shown
    assert shown["encounters"] == {"Den": ["Rat1", "Rat2", "Ogre"]}
    assert shown["encounter_dice"] == {"Den": {"Rat": {"count": "1d4+1", "max_hp": "2d8"}}}


def test_the_save_holds_the_dice_and_a_revert_keeps_what_they_gave(tmp_path):
    with SavedTable(tmp_path / "a.toml", MARA, DEN) as table:
        assert 'count = "1d4+1"\nmax_hp = "2d8"\n' in table.store.path.read_text()
        table.edit('"1d4+1"', '"d2+4"').edit('"2d8"', '"d20+100"').reopened().do("damage Mara 1")
        slip, rolled = table.store.timeline.head, hp(table.do("deploy Den"))
        assert len(rolled) in (5, 6) and all(100 < left == most <= 120 for left, most in rolled.values())
        assert hp(table.do(f"revert {slip}").reopened()) == rolled


def test_a_template_says_how_many_appear(tmp_path):
    with SavedTable(tmp_path / "a.toml", "template add Imp max_hp=d20+100 count=d2+4") as table:
        assert 'count = "d2+4"' in paths.bestiary().read_text()
        rolled = hp(table.reopened().do("add Imp"))
        assert len(rolled) in (5, 6) and len(set(rolled.values())) > 1
        assert table.do("remove foes; add Imp count=2; add Nix from=Imp").names == ["Imp1", "Imp2", "Nix"]
        assert table["Nix"].count is None
        assert table.do("add Imp to=Pit").shown["encounter_dice"]["Pit"]["Imp"]["count"] == "d2+4"
        assert table.do("remove foes; template set Imp count=1; add Imp").names == ["Imp"]


@pytest.mark.parametrize(
    ("dice", "bounds"), [("2d8", (2, 16)), ("1d4-2", (1, 2)), ("10-d4", (6, 9)), ("4d6kh3", (3, 18))]
)
def test_bounds(dice, bounds):
    assert kept_dice.bounds(dice) == bounds
