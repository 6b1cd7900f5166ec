import pytest

from tests.playing import MARA, TAM, SavedTable, Table


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", "day=1 time=06:00 phase=morning"),
        ("time +5h59m", "time=11:59 phase=morning"),
        ("time +6h", "time=12:00 phase=afternoon"),
        ("time +11h59m", "phase=afternoon"),
        ("time +12h", "time=18:00 phase=evening"),
        ("time +17h59m", "day=1 time=23:59 phase=evening"),
        ("time +18h", "day=2 time=00:00 phase=night"),
        ("time +23h59m", "day=2 phase=night"),
        ("time +1d", "day=2 time=06:00 phase=morning"),
        ("time +90m", "time=07:30"),
        ("time phase", "time=12:00"),
        ("time +17h59m; time PHASE", "day=2 time=00:00"),
    ],
)
def test_t1_the_clock_and_its_phases(script, expected):
    Table(MARA, script).reads(expected)


@pytest.mark.parametrize(
    ("awake", "level"), [("23h59m", 0), ("24h", 1), ("29h59m", 1), ("30h", 2), ("35h59m", 2), ("36h", 3)]
)
def test_f1_fatigue_levels(awake, level):
    table = Table(MARA, f"time +{awake}").reads(f"fatigue={level}")
    assert table.shown["due"] == (["Fatigue Check: Mara"] if level else [])


def test_f1_the_timer_starts_on_arrival():
    Table(MARA, "time +20h", TAM, "time +4h").reads("fatigue=1").reads("fatigue=0", "Tam")


def test_f2_one_reminder_for_a_jump_and_only_about_the_party():
    table = Table(MARA, TAM, "add Wolf CON=d8 side=foe; time +3d").reads("hp=24 stamina=12")
    assert table.shown["due"] == ["Fatigue Check: Mara and Tam"]
    assert table.said.count("a Check may be called") == 2


def test_f2_a_settled_reminder_returns_at_the_next_level():
    table = Table(MARA, "time +24h; settle fatigue; time +5h59m")
    assert table.shown["due"] == []
    assert table.do("time +1m").shown["due"] == ["Fatigue Check: Mara"]


@pytest.mark.parametrize(
    ("rest", "reminded"), [("unsafe", False), ("respite", False), ("unsafe for=5h", True)]
)
def test_f2_levels_passed_in_a_completed_rest_raise_no_reminder(rest, reminded):
    table = Table(MARA, f"time +23h; rest {rest}")
    assert bool(table.shown["due"]) == ("a Check may be called" in table.said) == reminded


def test_f2_a_check_rolls_the_current_dice_and_judges_nothing():
    table = Table(MARA, TAM, "injure Mara CON")
    before = table.campaign
    assert table.rolling(10, 3, 1, 1).do("check party con + PRE").said.splitlines() == [
        "Mara: Check CON d10 [10] + PRE d8 [3] = 13",
        "Tam: Check CON d8 [1] + PRE d10 [1] = 2",
    ]
    assert table.campaign == before
    assert table.rolling(2, 5).do("check Tam CON+CON").said == "Tam: Check CON d8 [2] + CON d8 [5] = 7"


@pytest.mark.parametrize(
    "passing", ["time +1m", "rest short", "rest safe", "downtime 1d", "time +2d nightly=safe"]
)
def test_a_timer_runs_out_into_the_due_list_however_time_passes(passing):
    table = Table(MARA, "timer torch 1h; time +59m")
    assert (table.shown["timers"], table.shown["due"]) == ({"torch": 1}, [])
    assert "Timer torch has run out" in table.do(passing).said
    assert "torch" not in table.do("time +1m").said
    assert table.shown["due"] == ["torch has run out"]
    assert table.do("settle").shown["timers"] == {}


def test_a_timer_can_be_restarted_or_stopped():
    table = Table(MARA, "timer torch 1h; time +2h; timer torch 20m")
    assert (table.shown["timers"], table.shown["due"]) == ({"torch": 20}, [])
    assert table.do("timer TORCH off").shown["timers"] == {}


@pytest.mark.parametrize(
    ("script", "lasts"),
    [
        ("time +9m", True),
        ("time +10m", False),
        ("time +5m; time +4m", True),
        ("time +5m; time +5m", False),
        ("rest short", False),
        ("downtime 1d", False),
        ("fight; time +1h", True),
        ("time +9m; condition Mara Blessed for=3r; time +9m", True),
    ],
)
def test_g5_outside_a_fight_rounds_last_ten_minutes(script, lasts):
    table = Table(MARA, "condition Mara Blessed for=3r", script)
    assert table.shown["due"] == ([] if lasts else ["Mara: Blessed has ended"])


def test_g5_the_minutes_so_far_are_saved_and_cost_no_rounds(tmp_path):
    with SavedTable(tmp_path / "camp.toml", MARA, "condition Mara Blessed for=3r; time +6m") as table:
        assert table.reopened()["Mara"].conditions[0].rounds == 3
        assert "Blessed has ended" in table.do("time +4m").said
