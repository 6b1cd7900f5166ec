"""Each key, on the example party: Mara (selected), Tam, Korr, Ælin, Ka'el, Wren, Wolf1 and Wolf2."""

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.ui.screens.keys import KEYS
from tests.playing import Table
from tests.ui.driving import example, on_disk


@pytest.mark.parametrize(
    ("script", "who", "expected"),
    [
        ("7d", "Mara", {"hp": 7}),
        ("12d", "Mara", {"hp": 2}),
        ("12<backspace>d", "Mara", {"hp": 13}),
        ("d4<enter>", "Mara", {"hp": 10}),
        ("d3d1 + 1<enter>", "Mara", {"hp": 10}),
        ("d4<escape>", "Mara", {"hp": 14}),
        ("3h", "Mara", {"hp": 17}),
        ("s", "Mara", {"stamina": 6}),
        ("3sS", "Mara", {"stamina": 5}),
        ("j2d", "Tam", {"hp": 3}),
        ("<down><down><up>2d", "Tam", {"hp": 3}),
        ("5jd1<enter>", "Tam", {"hp": 4}),
        ("5<escape>s", "Mara", {"stamina": 6}),
        ("/wren<enter>2d", "Wren", {"hp": 10}),
        ("3djj.", "Korr", {"hp": 14}),
        ("d2<enter>jj.", "Korr", {"hp": 15}),
        ("7du", "Mara", {"hp": 14}),
        ("7duU", "Mara", {"hp": 7}),
        ("i<enter>", "Mara", {"max_hp": 16}),
        ("I", "Mara", {"max_hp": 24, "hp": 14}),
        ("istr<enter>I<down><enter>", "Mara", {"max_hp": 24}),
        ("ji<enter>", "Tam", {"dead": False}),
        ("ji<enter><enter>", "Tam", {"dead": False}),
        ("d2d6+<enter>2d1+1<enter>", "Mara", {"hp": 11}),
        ("j kF<enter>nn5d", "Korr", {"hp": 12}),
        ("Bbandit<enter><enter>H", "Bandit", {"hidden": True}),
        ("Bbandit<enter>2h<enter>", "Bandit2", {"hidden": True}),
        (
            "xrations 5<enter>x<enter><enter>",
            "Mara",
            {"counters": {"rations": {"left": 4, "max": None, "refill": None}}},
        ),
        ("oSlowed<enter>soon<enter>safe<enter>r3<enter>", "Mara", {"conditions": [], "hp": 24}),
        ("ji<enter>n", "Tam", {"dead": False}),
        ("ji<enter>y", "Tam", {"dead": True}),
        ("2a", "Mara", {"ready": 2, "used": 2}),
        ("2af", "Mara", {"ready": 4, "used": 0}),
        ("2tm", "Mara", {"ready": 2, "magic": 1, "used": 1}),
        ("3t2cWall of Fire<enter>", "Mara", {"magic": 1, "effects": {"Wall of Fire": 2}}),
        ("jjjC", "Ælin", {"committed": 0, "used": 1}),
        ("jjjcLight<enter>Cward<enter>", "Ælin", {"effects": {"Light": 1}}),
        ("w", "Mara", {"vit": 3}),
        ("W", "Mara", {"vit": 5}),
        ("jjj2v<enter>", "Ælin", {"ready": 4, "magic": 0, "wounded": 2}),
        ("V<enter>", "Mara", {"vit": 5, "used": 1}),
        ("3Vmax<enter>", "Mara", {"vit": 7}),
        ("6wp<enter>", "Mara", {"vit": -2, "pool": 3}),
        ("6w0pg<enter>", "Mara", {"vit": 0, "state": "unconscious"}),
        ("6w0pgmiss<enter>", "Mara", {"state": "deceased"}),
        ("G<enter>", "Mara", {"rank": 2}),
        ("Z<enter>G", "Mara", {"rank": 2, "hp": 24}),
        ("H", "Mara", {"hidden": True}),
        ("HH", "Mara", {"hidden": False}),
        ("oProne<enter><enter>y", "Mara", {"conditions": []}),
        ("/ka<enter>3x", "Ka'el", {"counters": {"arrows": {"left": 11, "max": 20, "refill": None}}}),
        (
            "xwards<enter>1/3<enter>long<enter>",
            "Mara",
            {"counters": {"wards": {"left": 1, "max": 3, "refill": "long"}}},
        ),
        ("Bwolf<enter>2<enter>", "Wolf4", {"side": "foe", "hp": 16}),
        ("3Bbandit<enter>", "Bandit3", {"max_vit": 5}),
        ("jjYBkorr<enter><enter>", "Korr1", {"hp": 20, "used": 0}),
    ],
)
def test_a_key_acts_and_saves(screen, save, script, who, expected):
    screen.press(script)
    character = on_disk(save)[who]
    assert {field: character[field] for field in expected} == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("T<enter>", {"time": "18:00"}),
        ("T90m<enter>", {"time": "16:00"}),
        ("T2d<enter><enter>", {"day": 5, "time": "14:30", "due": []}),
        ("T3<enter>3h<enter>", {"time": "17:30"}),
        ("3Z", {"day": 6}),
        ("F<enter>", {"round": 1, "turn": "Mara"}),
        ("F<enter>nn", {"turn": "Korr"}),
        ("FJJ<enter>", {"turn": "Tam"}),
        ("F <enter>", {"turn": "Tam"}),
        ("F3jj18j9<enter><enter>n", {"turn": "Ælin"}),
        ("F<enter>Dkorr<enter>nn", {"turn": "Mara", "round": 1}),
        ("F<enter>M<end>KKKKKK<enter>n", {"turn": "Wolf2"}),
        ("F<enter>jJn", {"turn": "Korr"}),
        ("F<enter>X", {"turn": "Tam"}),
        ("F<enter>F", {"round": 0, "turn": None}),
        ("z<enter>20m<enter>T30m<enter><enter>", {"due": ["torch has run out"]}),
        ("z<enter>20m<enter>T30m<enter><enter><tab><enter>", {"due": [], "timers": {}}),
    ],
)
def test_a_key_acts_on_the_campaign(screen, save, script, expected):
    screen.press(script)
    assert {field: on_disk(save)[field] for field in expected} == expected


def test_marks_show_what_is_pending_and_clear_once_acted_on(screen, save):
    assert "7 → Wolf1, Wolf2" in screen.press("/wolf1<enter> j 7").status
    screen.press("d1d")
    assert [on_disk(save)[name]["hp"] for name in ("Wolf1", "Wolf2")] == [9, 8]


def test_escape_clears_the_marks(screen, save):
    screen.press(" j<escape>1d")
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Tam")] == [14, 4]


def test_a_new_turn_selects_its_owner(screen, save):
    screen.press("F<enter>nn2d")
    assert on_disk(save)["Korr"]["hp"] == 15


def test_ending_a_fight_offers_to_clear_the_foes_without_blocking(screen, save):
    assert "clear 2 foes" in screen.press("F<enter>F").status
    screen.press("2d")
    assert on_disk(save)["Mara"]["hp"] == 12 and "Wolf1" in on_disk(save)
    screen.press("<end>HF<enter>Fy")
    assert "Wolf1" not in on_disk(save) and on_disk(save)["Wolf2"]["hidden"]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("m", "Mara has 0 Ready MD"),
        ("C", "Mara holds no effect"),
        ("n", "There is no fight"),
        ("jjI", "Korr has no Injury"),
        ("p", "only for below 0"),
        (".", "no amount to repeat"),
        ("<tab>", "Nothing is due"),
        ("0d", "not a whole number from 1"),
        ("%", "% does nothing here"),
    ],
)
def test_a_key_that_does_not_apply_says_why(screen, save, script, reason):
    before = save.read_bytes()
    assert reason in screen.press(script).status
    assert save.read_bytes() == before


def test_the_footer_offers_only_what_applies(launch, tmp_path):
    health = launch(example(tmp_path, "salt-marsh"), (160, 40))
    assert "d damage" in health.lines[-1] and "w wound" not in health.lines[-1]
    vitality = launch(example(tmp_path, "lantern-deep"), (160, 40))
    assert "w wound" in vitality.lines[-1] and "d damage" not in vitality.lines[-1]
    assert "n next" not in vitality.lines[-1]
    assert "n next" in vitality.press("F<enter>").lines[-1]


def test_no_two_keys_clash():
    defaults = [key.default for key in KEYS.values() if key.default]
    assert len(set(defaults)) == len(defaults)


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("release", "holds no effect"),
        ("clear", "no condition"),
        ("damage", "no Health sheet"),
        ("spend_magic", "Trance first"),
        ("next", "no fight"),
    ],
)
def test_each_key_has_its_own_reason_not_to_apply(key, reason):
    table = Table("add Wisp max_vit=2")
    with pytest.raises(Refusal, match=reason):
        KEYS[key].check_applies(table.campaign, [table["Wisp"]])
