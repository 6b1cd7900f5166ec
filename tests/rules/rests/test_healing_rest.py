"""V5: the Vitality book's Rest, on every path."""

import re

import pytest

from tests.playing import Table

VI = "add Vi max_vit=6; wound Vi 5"
ANN = "add Ann CON=d10"


@pytest.mark.parametrize(
    ("line", "rests"),
    [("rest safe", 1), ("rest respite", 1), ("downtime 2d", 2), ("time +2d nightly=unsafe", 2)],
)
@pytest.mark.parametrize("others", ["", ANN])
@pytest.mark.parametrize(
    ("option", "each"), [("", 2), ("restore=1", 1), ("restore=Vi:1", 1), ("restore=0", 0)]
)
def test_it_heals_as_told_or_else_as_the_table_does(line, rests, others, option, each):
    Table(VI, others, "setup rest_healing=2", f"{line} {option}").reads(f"vit={1 + rests * each}", "Vi")


def test_a_plan_heals_as_the_table_does():
    table = Table(VI, "setup rest_healing=5")
    assert "restore=N" in table.refusal("plan safe restore=0")
    table.do("plan safe go").reads("vit=6 time=14:00", "Vi")


@pytest.mark.parametrize(
    ("script", "line", "until"),
    [
        pytest.param("add Vi max_vit=6", "rest safe", "14:00", id="Vitality only"),
        pytest.param(f"{ANN}; add Vi max_vit=6", "rest safe Vi", "14:00", id="only Vitality rests"),
        pytest.param(f"{ANN}; add Vi max_vit=6", "rest safe deny=Ann", "14:00", id="Health is denied"),
        pytest.param(
            f"{ANN}; add Vi max_vit=6", "rest safe restore=2", "12:00", id="mixed, with nobody to heal"
        ),
        pytest.param(f"{ANN}; {VI}", "rest safe", "12:00", id="mixed, with no healing set"),
        pytest.param(f"{ANN}; {VI}; setup rest_healing=1", "rest safe", "14:00", id="mixed, and it heals"),
        pytest.param(
            f"{ANN}; {VI}; setup rest_healing=1", "rest safe restore=0", "12:00", id="healing turned off"
        ),
        pytest.param(
            f"{ANN}; {VI}; setup rest_healing=1", "rest safe deny=Vi", "12:00", id="the wounded one is denied"
        ),
        pytest.param(f"{ANN}; {VI}; setup rest_healing=1", "rest safe for=6h", "12:00", id="length stated"),
        pytest.param(f"{ANN}; {VI}; wound Vi 2", "rest safe restore=1", "12:00", id="below 0 VIT"),
        pytest.param(f"{VI}; setup rest_healing=1", "rest short", "06:30", id="Short Rest"),
    ],
)
def test_how_long_it_lasts(script, line, until):
    Table(script, line).reads(f"time={until}", "Vi")


@pytest.mark.parametrize("line", ["rest safe", "downtime 9d", "time +9d nightly=safe"])
def test_it_cancels_no_last_gasp(line):
    table = Table("add Vi max_vit=3; wound Vi 4; pool Vi 0", f"{line} restore=2")
    table.reads("vit=-1 state=dying", "Vi")
    Table("add Vi max_vit=3; wound Vi 3", f"{line} restore=3").reads("vit=3", "Vi")


@pytest.mark.parametrize("line", ["rest safe", "downtime 7d", "time +7d nightly=safe"])
def test_a_table_that_has_set_no_healing_is_told_so(line):
    assert "no Wounds heal" in Table(VI, line).said
    assert "no Wounds heal" not in Table(VI, f"{line} restore=0").said


def test_time_alone_heals_nothing():
    assert "nightly=" in Table(VI).refusal("time +1d restore=1")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("rest short", "Breather of 30 min"),
        ("rest short for=30h", "Breather of 30 h"),
        ("rest unsafe", "Rest of 8 h"),
        ("rest safe for=3h", "Breather, the Rest was broken after 3 h"),
        ("rest unsafe for=1d", "Rest of 24 h"),
        ("rest respite broken=Vi:9h", "Rest of 24 h"),
        ("downtime 3d", "rested for 3 d"),
        ("time +3d nightly=safe", "3 nights of Rest"),
        ("plan safe go", "Rest, 8 h"),
    ],
)
def test_a_vitality_only_table_never_meets_the_other_books_kinds(line, said):
    table = Table(VI, "add Wolf CON=d8 side=foe; setup rest_healing=2", line)
    assert said in table.said and not re.search("Short|Long|Safe|Unsafe|Respite", table.said)
