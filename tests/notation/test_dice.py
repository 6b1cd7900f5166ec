from random import Random

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.notation import dice
from tests.playing import MARA, TAM, Loaded, Table


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("d20", [20], 20, "[20]"),
        ("3D6+2", [1, 2, 3], 8, "[1, 2, 3] + 2"),
        (" d8  -  d4 - 9", [5, 2], -6, "[5] - [2] - 9"),
        ("4d6kh3", [6, 1, 4, 1], 11, "[6, 1, 4, (1)]"),
        ("2d20kl1", [17, 3], 3, "[(17), 3]"),
        ("2d20kh", [3, 17], 17, "[(3), 17]"),
        ("d%", [100], 100, "[100]"),
    ],
)
def test_notation(text, faces, total, working):
    assert dice.roll(text, Loaded().fall(*faces)) == dice.Roll(total, working)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "2d",
        "d0",
        "0d6",
        "d6+",
        "2 d6",
        "d6*2",
        "2d6kh3",
        "2d6kh0",
        "101d6",
        "d1001",
        "1+" * 50 + "1",
    ],
)
def test_what_is_not_a_roll(text):
    with pytest.raises(Refusal):
        dice.roll(text, Random(0))


def test_every_face_comes_up_and_no_other():
    chance = Random(0)
    assert {dice.roll("d6", chance).total for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    assert 100 <= dice.roll("100d1000", chance).total <= 100_000


def test_a_roll_is_logged():
    assert Table().rolling(3, 4).do("roll 2d6 + 1").said == "Rolled 2d6 + 1: [3, 4] + 1 = 8"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("damage Mara d6+1", "hp=20"),
        ("damage Mara d6-5", "hp=24"),
        ("stamina Mara -d6+1", "stamina=8"),
        ("spend Mara d4", "used=3"),
        ("wound Mara D4", "vit=2"),
    ],
)
def test_any_amount_may_be_dice(line, expected):
    assert Table(MARA).rolling(3).do(line).reads(expected).said.startswith("Rolled")


def test_so_may_a_count_of_creatures():
    assert Table().rolling(3).do("add wolf count=1d4").names == ["Wolf1", "Wolf2", "Wolf3"]


def test_an_amount_is_rolled_once_for_everyone():
    Table(MARA, TAM).rolling(2, 3).do("damage party 2d6").reads("hp=19").reads("hp=11", "Tam")
