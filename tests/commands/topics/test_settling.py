"""Commands that settle or replace something say so."""

import pytest

from tests.playing import MARA, SavedTable, Table

DOWN = MARA, "add Korr max_vit=3 vit=0"


def owes_a_roll(table):
    return any("Recovery Roll" in item for item in table.shown["due"])


@pytest.mark.parametrize(("fall", "roll"), [("", "Unconscious"), ("wound Korr 1; pool Korr 2", "Critical")])
def test_no_change_is_logged_and_settles_the_roll_for_this_turn(fall, roll):
    table = Table(*DOWN, fall, "fight Korr,Mara", "unchanged Korr")
    assert table.said == f"Korr: {roll} Recovery Roll, no change"
    assert not owes_a_roll(table)
    assert "no Recovery Roll due" in table.refusal("unchanged Korr")
    assert not owes_a_roll(table.do("next"))
    assert owes_a_roll(table.do("next"))


@pytest.mark.parametrize(
    "then", ["time +1m", "rest short", "fight Mara; end", "restore Korr 1; wound Korr 1"]
)
def test_the_roll_comes_due_again(then):
    assert owes_a_roll(Table(*DOWN, "unchanged Korr", then))


@pytest.mark.parametrize("state", ["restore Korr 1", "wound Korr 1", "wound Korr 1; pool Korr 0"])
def test_only_a_recovery_roll_is_settled_so(state):
    assert "no Recovery Roll due" in Table(*DOWN, state).refusal("unchanged Korr")


def test_a_settled_roll_is_saved_and_undone(tmp_path):
    save = tmp_path / "a.toml"
    with SavedTable(save, *DOWN, "unchanged Korr") as table:
        assert not owes_a_roll(table.reopened())
        assert owes_a_roll(table.do("undo")) and "rolled" not in save.read_text()


@pytest.mark.parametrize(
    ("first", "second", "replaced"),
    [
        ("condition Mara Cursed", "condition Mara Cursed for=1r", "in place of Cursed until cleared"),
        ("condition Mara Sick for=2h", "condition Mara sick", "in place of Sick for 2h"),
        ("timer torch 1h; time +20m", "timer torch 10m", "in place of the 40m that it had left"),
    ],
)
def test_what_was_replaced_is_said(first, second, replaced):
    table = Table(MARA, first)
    assert "in place of" not in table.said
    assert replaced in table.do(second).said


def test_so_is_a_template_that_was_replaced(tmp_path):
    with SavedTable(tmp_path / "a.toml", "add Imp1 max_vit=1; keep Imp1; set Imp1 max_vit=2") as table:
        assert table.do("keep Imp1").said == "Imp1: kept in the bestiary as Imp, in place of VIT 1"
