"""Foes are free of the party's limits on dice (H7)."""

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.reports import show
from emberwatch.storage import save_files
from tests.playing import SavedTable, Table

RAT = "add Rat side=foe CON=d4 PRE=d6 DEX=d6 STR=d8"
GIANT = "add Giant side=foe CON=d20"


def test_a_d20_steps_down_to_d12_and_back():
    table = Table(GIANT).reads("hp=40 stamina=20", "Giant")
    for die in 12, 10, 8, 6:
        table.do("injure Giant CON").reads(f"CON=d{die} max_hp={2 * die} dead=False", "Giant")
    table.do("set Giant CON=d12/20; mend Giant").reads("CON=d20", "Giant")


@pytest.mark.parametrize(("ability", "said"), [("CON", "already at d4"), ("PRE", "already at d6")])
def test_an_injury_at_d4_or_d6_kills(ability, said):
    assert said in Table(RAT, f"injure Rat {ability}").reads("dead=True CON=d4", "Rat").said


def test_an_injury_that_makes_another_d6_does_not():
    table = Table(RAT)
    assert "beware" not in table.said
    assert any(it.endswith("CON d4!  PRE d6!  DEX d6!  STR d8") for it in show.as_text(table.campaign))
    table.do("injure Rat STR").reads("STR=d6 wound=True dead=False", "Rat")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add Ann CON=d20", "Only a foe can have a d20"),
        ("add Ann CON=d12/20", "Only a foe can have a d20"),
        ("set Rat side=party", "Only a foe can have a d4"),
        ("set Rat side=party CON=d8", "Only one Ability can be at d6"),
        ("set Rat STR=d4/8", "below d6"),
        ("set Rat STR=d14", "for a foe d20 or d4"),
    ],
)
def test_what_is_refused(line, reason):
    assert reason in Table(RAT).refusal(line)


def test_a_foe_changes_side_with_dice_that_fit():
    Table(RAT, "set Rat side=party CON=d8 PRE=d8").reads("side=party DEX=d6", "Rat")


def test_saves_encounters_and_templates_keep_them(tmp_path):
    script = "set Giant CON=d6/20; keep Giant as=Titan; add Imp CON=d4 PRE=d4 to=Nest"
    with SavedTable(save := tmp_path / "camp.toml", RAT, GIANT, script) as table:
        before = table.campaign
        assert table.reopened().campaign == before
        table.do("add Titan; deploy Nest").reads("CON=d20", "Titan").reads("PRE=d4", "Imp")
        assert "Only a foe" in table.refusal("add Titan side=party")
    save.write_text(save.read_text().replace('side = "foe"', "", 1))
    with pytest.raises(Refusal, match=r"Rat.*Only a foe can have a d4"):
        save_files.load(save)


def test_a_template_written_with_no_side_may_have_them(tmp_path, home):
    with SavedTable(tmp_path / "camp.toml") as table:
        (home / "bestiary.toml").write_text('[[character]]\nname = "Imp"\nabilities = { CON = "d4" }\n')
        table.do("template add Mite CON=d6 PRE=d6; add Imp").reads("side=foe hp=8", "Imp")
