"""One stretch of rest gives one benefit, however many commands it takes (R13)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.commands.lines import chances
from tests.playing import SavedTable, Table
from tests.rules.rests.helpers import any_house_rules

INJURED = "add Ann CON=d8/12 PRE=d8/12"
SPENT = "add Ann CON=d12 hp=2 stamina=0"


@pytest.mark.parametrize(
    ("script", "mended"),
    [
        ("rest respite; rest safe", 2),
        ("rest safe; rest respite", 2),
        ("rest safe; time +1h; rest respite", 3),
        ("rest respite; rest respite", 4),
        ("rest respite for=48h", 4),
        ("rest safe for=12h; rest safe for=12h", 2),
        ("rest unsafe for=18h; rest safe", 1),
        ("rest unsafe for=3h; rest safe for=3h", 0),
        ("downtime 1d; rest safe", 2),
        ("rest safe; downtime 1d", 2),
        ("rest safe; fight; end; rest respite", 3),
        ("rest safe; damage Ann 1; rest respite", 3),
        ("rest safe; damage Ann 1; heal Ann 1; rest respite", 3),
        ("rest safe; counter Ann arrows 3; rest respite", 2),
        ("time 22:00; rest safe; counter Ann silver 5; give Ann party silver 2; rest respite", 2),
        ("rest safe; condition Ann Wet; stat Ann Armour 2; rank Ann approved; rest respite", 2),
        ("rest safe; counter Ann doom 3 secret=yes; condition Ann Cursed secret=yes; rest respite", 2),
        ("rest safe; note Ann snores; rename Ann Bea; rename Bea Ann; rest respite", 2),
        ("condition Ann Sore until=long; rest safe; settle; rest respite", 2),
        ("rest safe; away Ann rest=respite; time +1d", 2),
        ("away Ann rest=respite; time +23h; back Ann; rest safe for=1h", 2),
        ("rest safe; rest respite force=Ann", 3),
        ("setup limits=advisory; rest safe; rest respite", 3),
    ],
)
def test_injuries_mended(script, mended):
    assert 4 - sum(it.injuries for it in Table(INJURED, script)["Ann"].abilities) == mended


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("rest unsafe; rest short", "stamina=4"),
        ("rest short; rest unsafe", "stamina=4 short_rests=0"),
        ("rest unsafe for=3h; rest unsafe for=5h", "hp=24 stamina=4"),
        ("rest unsafe for=3h; rest short for=5h", "hp=14 stamina=1"),
        ("rest short for=5m; rest short for=5m", "hp=14 short_rests=1"),
        ("time 11:45; rest short; rest short", "hp=14 short_rests=1"),
        ("rest unsafe; rest safe", "stamina=8"),
        ("rest safe cap=Ann:4/1; rest safe", "hp=6 stamina=1"),
        ("rest safe; rest short cap=Ann:0/0", "hp=24 stamina=8"),
        ("rest unsafe cap=Ann:half; rest respite", "hp=24 stamina=12"),
        ("reduce Ann 4/1; rest unsafe for=3h; rest unsafe for=3h", "hp=6 stamina=1"),
    ],
)
def test_points_regained(script, expected):
    Table(SPENT, script).reads(expected, "Ann")


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("counter Ann ki 0; rest short; counter Ann ki -2; rest safe", 1),
        ("counter Ann ki 0; rest safe; counter Ann ki -2; rest respite", 1),
        ("counter Ann ki 0; rest respite; counter Ann ki -2; rest safe", 1),
        ("counter Ann ki 0; rest respite; counter Ann ki -2; rest respite", 3),
        ("counter Ann ki 0; rest short; counter Ann ki -2; time +1h; rest safe", 3),
        ("rest respite; counter Ann ki -2; rest safe", 3),
    ],
)
def test_a_stretch_refills_a_counter_once(script, left):
    assert Table(SPENT, "counter Ann ki 3 max=3 refill=short", script)["Ann"].counters[0].left == left


@pytest.mark.parametrize(("more", "has_ended"), [("rest safe", True), ("rest short", False)])
def test_a_condition_given_inside_a_stretch_waits_for_a_rest_of_its_kind(more, has_ended):
    (sore,) = Table(SPENT, "downtime 2; condition Ann Sore until=long", more)["Ann"].conditions
    assert sore.ended == has_ended


def test_days_that_carry_a_stretch_on_are_not_said_to_count_once():
    said = Table(SPENT, "rest safe for=8h; downtime 3").said
    assert "3 Respites, one stretch with the rest before, so no hour counts twice" in said


def test_wounds_heal_once_in_a_stretch_but_vitality_alone_knows_no_stretches():
    table = Table("add Ann CON=d12 max_vit=6; add Bo max_vit=6; wound party 4; setup rest_healing=1")
    table.do("rest safe; rest safe").reads("vit=3", "Ann").reads("vit=4", "Bo")


def test_the_log_says_whether_a_rest_carries_a_stretch_on():
    assert "one stretch" not in Table(SPENT, "rest short").said
    carried = Table(SPENT, "rest unsafe for=3h; rest unsafe for=5h").said
    assert "Unsafe Long Rest, one stretch with the rest before" in carried and "too soon" not in carried
    assert "counted apart" in Table(SPENT, "rest unsafe; rest short force=Ann").said


@given(
    st.sampled_from(["short", "unsafe", "safe", "respite"]),
    st.lists(st.sampled_from([4, 25, 170, 360, 500, 1100, 1440, 3000]), min_size=2, max_size=4),
    st.sampled_from(["", "reduce Ann 3/1", "rest unsafe; time +9h", "set Ann short_rests=3", "time +22h"]),
    st.sampled_from(["", "aid=Ann", "cap=Ann:half", "unsafe=Ann", "restore=1"]),
    chances.map(any_house_rules),
)
@settings(max_examples=150)
def test_rests_back_to_back_give_what_one_of_their_whole_length_does(kind, lengths, before, exception, rules):
    if exception.startswith("restore"):
        before, exception = f"setup rest_healing=1; {before}", ""
    table = Table("add Ann CON=d8/12 PRE=d6/12 max_vit=8", rules, before, "set Ann hp=1 stamina=0 vit=2")
    start = table.campaign
    in_parts = Table(*(f"rest {kind} for={it}m {exception}" for it in lengths), campaign=start)["Ann"]
    at_once = Table(f"rest {kind} for={sum(lengths)}m {exception}", campaign=start)["Ann"]
    assert (in_parts.health, in_parts.vitality) == (at_once.health, at_once.vitality)


@pytest.mark.parametrize(
    ("edit", "stamina"),
    [
        pytest.param(('name = "Test"', 'name = "Other"'), 4, id="nothing of hers"),
        pytest.param(("\nhp = 14", "\nhp = 13"), 1, id="her sheet"),
        pytest.param(('time = "09:00"', 'time = "10:00"'), 1, id="the clock"),
    ],
)
def test_a_stretch_outlasts_a_restart_but_not_an_edit(tmp_path, edit, stamina):
    with SavedTable(tmp_path / "camp.toml", SPENT, "rest unsafe for=3h") as table:
        table.edit(*edit).reopened().do("rest unsafe for=5h").reads(f"stamina={stamina}", "Ann")


def test_a_stretch_leaves_the_save_once_it_is_over(tmp_path):
    with SavedTable(save := tmp_path / "camp.toml", SPENT, "rest short") as table:
        assert "stretch" in save.read_text()
        table.do("time +1m")
    assert "stretch" not in save.read_text()
