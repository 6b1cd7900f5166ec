"""Dice as published bestiaries write them."""

import pytest

from emberwatch.commands.language.syntax import quote
from tests.playing import MARA, SavedTable, Table

BEAR = "add Bear max_hp=30 side=foe"
REFUSED = [
    ("1d4/1d4/1d6", "write 1d4+1d4+1d6"),
    ("1d6 / 1d6", "give each on its own"),
    ("1/1", "several attacks"),
    ("1d4/1/1", "several attacks"),
    ("1-6", "such as 1d6."),
    ("2\N{EN DASH}8", "such as 2d4."),
    ("2--7", "such as 1d6+1."),
    ("1-4/1-4/2-8", "such as 1d4."),
    ("1d8+1/19-20", "critical"),
]


@pytest.mark.parametrize(
    ("dice", "advice"),
    [*REFUSED, ("3 \N{FIGURE DASH} 18", "3d6."), ("0 to 3", "1d4-1."), ("1d8 or 1d10", "Give one part")],
)
def test_it_is_refused_when_typed(dice, advice):
    table = Table(BEAR)
    assert advice in table.refusal(f"attack Bear Claw {dice}")
    assert advice in table.refusal(f"set Bear attacks={quote(f'Claw: {dice}')}")


@pytest.mark.parametrize(("dice", "advice"), REFUSED)
def test_a_save_that_holds_it_opens_and_the_strike_is_refused(tmp_path, dice, advice):
    with SavedTable(tmp_path / "save.toml", MARA, BEAR, "attack Bear Claw 1d12") as table:
        table.edit('"1d12"', f'"{dice}"').reopened().do("damage Bear 1")
        assert advice in table.refusal("strike Bear Claw at=Mara")
        table.do("strike Bear Claw at=Mara rolled=4").reads("hp=20")


@pytest.mark.parametrize(
    ("dice", "damage"),
    [("7 (2d4 + 2)", 8), ("d6+d6", 6), ("2x1d6", 6), ("1d8+1-2", 2), ("1d6/2", 1), ("7-2", 5), ("15/2", 7)],
)
def test_what_is_dealt_when_every_die_shows_3(dice, damage):
    for script in f"attack Bear Claw {dice}; strike Bear Claw at=Mara", f"damage Mara {dice}":
        Table(MARA, BEAR).rolling(3, 3).do(script).reads(f"hp={24 - damage}")


def test_the_average_is_not_kept():
    assert Table(BEAR, "attack Bear Claw 7 (2d4 + 2) slashing")["Bear"].attacks[0].dice == "2d4 + 2 slashing"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("damage Mara 2-8", "such as 2d4."),
        ("time +1-6 hours", "such as 1d6."),
        ("heal Mara 1d6/1d6", "divide by dice"),
        ("roll 20/d4", "divide by dice"),
        ("timer lamp 6/1d4 hours", "divide by dice"),
        ("fight roll=20/d6", "divide by dice"),
    ],
)
def test_other_amounts(line, advice):
    assert advice in Table(MARA).refusal(line)
