"""Checks with a modifier and a number to reach, Abilities in attacks, and armour that soaks (H8, G13)."""

import pytest

from emberwatch.notation import ability_dice, stat_block
from tests.playing import MARA, TAM, SavedTable, Table

ORC = "add Orc max_hp=20 side=foe; attack Orc Axe 1d12"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("CON+PRE", "CON d12 [5] + PRE d8 [4] = 9"),
        ("CON+PRE+1", "CON d12 [5] + PRE d8 [4] + 1 = 10"),
        ("con + pre \N{MINUS SIGN} 2", "CON d12 [5] + PRE d8 [4] - 2 = 7"),
        ("2+CON+1+PRE", "CON d12 [5] + PRE d8 [4] + 3 = 12"),
        ("CON+PRE+1 vs=10", "CON d12 [5] + PRE d8 [4] + 1 = 10, reaching 10"),
        ("CON+PRE vs 10", "CON d12 [5] + PRE d8 [4] = 9, short of 10"),
    ],
)
def test_a_check_does_the_sum(typed, said):
    assert Table(MARA).rolling(5, 4).do(f"check Mara {typed}").said == f"Mara: Check {said}"


def test_a_check_for_several_says_who_reached_it():
    table = Table(MARA, TAM)
    assert table.rolling(2, 2, 5, 5).do("check party CON+PRE vs=10").said.startswith("10 is reached by Tam\n")
    assert (
        table.rolling(2, 2, 5, 4).do("check party CON+PRE vs=10").said.startswith("10 is reached by nobody")
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3", "not a Check"),
        ("CON+", "not a Check"),
        ("CON+DEX+1", "DEX"),
        ("CON+PRE+99999", "not a whole number"),
        ("CON+PRE vs=hard", "not a whole number"),
        ("CON+PRE vs 9 vs=10", "twice"),
    ],
)
def test_a_bad_check_is_refused(typed, cause):
    assert cause in Table(MARA).refusal(f"check Mara {typed}")


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("STR", "d6"),
        ("str + DEX + 1", "d6 + d6 + 1"),
        ("2*(MIGHT+1) slashing", "2*(d6+1) slashing"),
        ("1d8 - STR", "1d8 - d6"),
        *(
            (it, it)
            for it in ("1D8+D4", "1d6 FIRE", "1d6 (STR)", "1d6 ARMOUR-PIERCING", "1d6 [A+B]", "HIT: 1d6")
        ),
    ],
)
def test_only_a_word_in_a_dies_place_is_an_ability(typed, rolled):
    assert ability_dice.with_any_die(typed) == rolled


def test_an_injury_weakens_an_attack_that_rolls_that_ability(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, "attack Mara Sword STR + 2") as saved:
        table = Table(TAM, campaign=saved.reopened().campaign)
    assert "STR + 2 = d10 + 2 = [10] + 2 = 12" in table.rolling(10).do("strike Mara Sword at=Tam").said
    assert (
        "STR + 2 = d8 + 2 = [1] + 2 = 3"
        in table.rolling(1).do("injure Mara STR; strike Mara Sword at=Tam").said
    )
    table.reads("hp=1", "Tam")


def test_an_ability_that_they_lack_is_named():
    table = Table(TAM, 'set Tam attacks="Club: STR+1"')
    assert table.refusal("strike Tam Club") == "Club rolls STR, and Tam has no such Ability."
    assert table.refusal("attack Tam Bow DEX") == "Bow rolls DEX, and Tam has no such Ability."


@pytest.mark.parametrize(
    ("options", "mara", "tam"),
    [
        ("rolled=9", 6, 9),
        ("rolled=2", 0, 2),
        ("rolled=9 deal=half", 3, 4),
        ("rolled=9 deal=Mara:5", 5, 9),
        ("rolled=9 deal=none", 0, 0),
    ],
)
def test_armour_comes_off_the_roll_before_it_is_halved_and_never_off_a_number(options, mara, tam):
    table = Table(MARA, TAM, ORC, "stat Mara Armour 3 (mail)", "setup soak=armour")
    table.do(f"strike Orc Axe at=party {options}").reads(f"hp={24 - mara}").reads(f"hp={16 - tam}", "Tam")


def test_armour_soaks_wounds_too_and_only_while_the_table_says_so():
    table = Table(MARA, ORC, "stat Mara Armour 1; attack Orc Hex 1d4 deals=wounds")
    table.do("strike Orc Axe at=Mara rolled=5").reads("hp=19")
    assert (
        "after Armour 1"
        in table.do("setup soak=Armour", "strike Orc Hex at=Mara rolled=3").reads("vit=3").said
    )
    table.do("damage Mara 2").reads("hp=17").do("setup soak=none", "strike Orc Axe at=Mara rolled=5").reads(
        "hp=12"
    )


@pytest.mark.parametrize(
    ("fact", "soaks"),
    [
        *(("2", 2), ("+2", 2), ("2 (3 with a shield)", 2), ("leather 2", 2), ("mail (4)", 4)),
        *((it, None) for it in ("mail", "1d4", "d6", "-1", "1/2", "1.5", "mail 2 or 3")),
    ],
)
def test_the_number_in_a_fact(fact, soaks):
    assert stat_block.soak(fact) == soaks


def test_armour_that_is_no_number_is_pointed_out():
    table = Table(MARA, ORC, "stat Mara Armour mail; setup soak=Armour", "strike Orc Axe at=Mara rolled=5")
    assert "their Armour is no number" in table.reads("hp=19").said
