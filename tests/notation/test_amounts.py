import pytest

from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.model.refusal import Refusal
from emberwatch.notation import amounts
from tests.playing import Loaded


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("d20", [20], 20, "[20]"),
        ("3D6+2", [1, 2, 3], 8, "[1, 2, 3] + 2"),
        (" d8  -  d4 - 9", [5, 2], -6, "[5] - [2] - 9"),
        ("2 d6", [1, 2], 3, "[1, 2]"),
        ("d%", [100], 100, "[100]"),
        ("4d6kh3", [6, 1, 4, 1], 11, "[6, 1, 4, (1)]"),
        ("2d20kl1", [17, 3], 3, "[(17), 3]"),
        ("2d20kh", [3, 17], 17, "[(3), 17]"),
        ("4d6dl1", [6, 2, 4, 3], 13, "[6, (2), 4, 3]"),
        ("3d6 dh", [6, 2, 4], 6, "[(6), 2, 4]"),
        ("d6!", [6, 6, 2], 14, "[6+6+2]"),
        ("2d6!kh1", [5, 6, 1], 7, "[(5), 6+1]"),
        ("1d20+-1", [7], 6, "[7] + -1"),
        ("15/2", [], 7, "15 / 2"),
        ("2+3*4", [], 14, "2 + 3 * 4"),
        ("20-5-3", [], 12, "20 - 5 - 3"),
        ("7*1.5", [], 10, "7 * 1.5"),
        ("3/2*4", [], 6, "3 / 2 * 4"),
        ("1,200", [], 1200, "1,200"),
        ("(2d6+3)*2", [1, 4], 16, "([1, 4] + 3) * 2"),
        ("2d6x10", [1, 4], 50, "[1, 4] * 10"),
        ("1d6\N{NO-BREAK SPACE}\N{MINUS SIGN}\N{THIN SPACE}1", [4], 3, "[4] - 1"),
        ("1d4 × 10 ÷ 4", [3], 7, "[3] * 10 / 4"),
        ("7 (2d4 + 2)", [1, 2], 5, "[1, 2] + 2"),
        ("7 (2d4 + 2) / 2", [3, 4], 4, "([3, 4] + 2) / 2"),
        ("4 (1d8) slashing damage plus 3 (1d6) fire damage", [8, 2], 10, "([8]) + ([2])"),
        ("d6/2 + d4", [6, 2], 5, "[6] / 2 + [2]"),
        ("12/(1 + 2) * d4", [2], 8, "12 / (1 + 2) * [2]"),
        ("1d8 slashing plus 1d6 fire", [8, 2], 10, "[8] + [2]"),
    ],
)
def test_what_it_comes_to(text, faces, total, working):
    rolled = amounts.read(text).roll(Loaded().fall(*faces))
    assert (rolled.total, rolled.working) == (total, working)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d8 slashing", "slashing"),
        ("2d6 + 3 armour-piercing damage.", "armour-piercing damage."),
        ("1d6 [fire] + 1d4 (cold)", "fire cold"),
        ("d20 dexterity", "dexterity"),
        ("d20 kick at Wolf2", "kick at Wolf2"),
        ("7 xp", "xp"),
    ],
)
def test_labels(text, label):
    assert amounts.read(text).label == label


@pytest.mark.parametrize(
    "text",
    [
        *("", "d", "2d", "d0", "0d6", "101d6", "d1001", "2d6kh3", "2d6kh0", "2d6dl2", "d1!", "1d6r1"),
        *("d6+", "*2", "(2", "2)", "()", "2(3)", "1/0", "2**3", "1,5", "2²", "1½", "10k", "1d4h"),
        *(
            "1 2",
            "1d8 + 2 (1d10 + 2)",
            "2(1d6 + 1)",
            "fire",
            "fire 7",
            "1d6 + STR",
            "10 half",
            "d20 advantage",
            "4d6 drop lowest",
        ),
        *("999999*999999", "1+" * 100 + "1"),
    ],
)
def test_what_is_not_an_amount(text):
    with pytest.raises(Refusal):
        amounts.read(text).roll(RecordingRoller(seed=0))


@pytest.mark.parametrize("text", ["1d4/1d4/1d6", "1d6+1 / 1d6+1", "10/(1 + d4)", "10/-d4", "9/(6/2 + d4)"])
def test_dice_are_never_a_divisor(text):
    with pytest.raises(Refusal, match="divide by dice"):
        amounts.read(text)


def test_the_deepest_brackets_that_fit():
    assert amounts.read("(" * 99 + "7" + ")" * 99).roll(RecordingRoller(seed=0)).total == 7


def test_a_die_explodes_twenty_times_at_most():
    assert amounts.read("d6!").roll(Loaded().fall(*[6] * 30)).total == 21 * 6


def test_every_face_comes_up_and_no_other():
    chance = RecordingRoller(seed=0)
    assert {amounts.read("d6").roll(chance).total for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    assert 100 <= amounts.read("100d1000").roll(chance).total <= 100_000
