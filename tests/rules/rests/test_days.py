"""How rests follow one another over days of play."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.model import why
from emberwatch.model.clock import DAY, HOUR
from tests.playing import SavedTable, Table

ANN = "add Ann CON=d10 PRE=d8"  # 20 HP, 10 Stamina
LATE_NIGHT = "time +21h; rest safe; time +13h; rest safe"
KI = "counter Ann ki 0 max=3 refill=short"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("set Ann stamina=0; injure Ann PRE; rest safe for=24h", "stamina=10 PRE=d8"),
        ("time +8h; rest respite; damage Ann 19; time +8h; rest safe", "hp=20 day=3 time=04:00"),
        (LATE_NIGHT, "day=3 time=06:00"),
        (f"{LATE_NIGHT}; time +14h; damage Ann 19; rest safe", "hp=20 day=4 time=06:00"),
        ("rest unsafe; damage Ann 19; rest unsafe wait", "hp=20 day=2 time=12:00"),
        ("time +16h; rest unsafe; damage Ann 19; time +26h nightly=unsafe", "hp=20"),
        ("set Ann PRE=d6/12; plan safe aid=Ann go", "PRE=d12 day=2 time=13:00"),
        ("reduce Ann 4/1; rest unsafe; damage Ann 19; rest short", "hp=5"),
    ],
)
def test_worked_example(script, expected):
    Table(ANN, script).reads(expected, "Ann")


def test_r4_a_short_rest_that_refills_a_counter_counts():
    table = Table(ANN, KI, "rest short; counter Ann ki -3; rest short").reads("short_rests=1", "Ann")
    assert table["Ann"].counters[0].left == 0


@pytest.mark.parametrize(
    ("before", "counted"),
    [
        pytest.param("condition Ann Shaken until=short", 1, id="ends a condition"),
        pytest.param("damage Ann 1; reduce Ann 0/0", 1, id="uses up reduced recovery"),
        pytest.param("condition Ann Shaken until=long", 0, id="condition needs a longer rest"),
        pytest.param("condition Ann Lit for=20m", 0, id="condition runs out anyway"),
        pytest.param("counter Ann ki 3 max=3 refill=short", 0, id="counter is full"),
        pytest.param("set Ann max_vit=5; spend Ann 2", 0, id="only dice Refresh"),
    ],
)
def test_r4_a_short_rest_is_free_only_if_it_gives_nothing(before, counted):
    Table(ANN, before, "rest short").reads(f"short_rests={counted}", "Ann")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("rest unsafe wait", "hp=20 day=1 time=12:00", id="no need to wait"),
        pytest.param("rest short; rest short wait", "hp=20 time=12:30", id="until the next phase"),
        pytest.param(
            "rest unsafe; time +17h; damage Ann 19; rest unsafe wait",
            "hp=20 day=2 time=12:00",
            id="an hour too early",
        ),
        pytest.param(
            "rest unsafe; damage Ann 19; rest unsafe for=9h wait",
            "hp=20 day=2 time=12:00",
            id="a longer rest waits less",
        ),
        pytest.param(
            "rest unsafe; damage Ann 19; rest unsafe broken=Ann:7h for=9h wait",
            "hp=20 day=2 time=14:00",
            id="broken rest ends sooner",
        ),
        pytest.param(
            "rest unsafe; damage Ann 19; rest unsafe force=Ann wait", "hp=20 day=1 time=18:00", id="forced"
        ),
        pytest.param("rest unsafe; rest respite wait", "day=2 time=12:00", id="Respite"),
        pytest.param(
            "rest unsafe; setup limits=advisory; rest unsafe wait", "day=1 time=18:00", id="advisory limits"
        ),
        pytest.param(
            "add Bo CON=d8; rest unsafe Ann; rest unsafe Bo; rest unsafe wait",
            "day=2 time=18:00",
            id="for the last to have slept",
        ),
        pytest.param("set Ann short_rests=3; rest short wait", "hp=1 time=06:30", id="no wait would help"),
    ],
)
def test_r12_waiting_passes_the_least_time_that_makes_a_rest_count(script, expected):
    table = Table(ANN, "damage Ann 19", script).reads(expected, "Ann")
    assert "over so that" not in table.said


def test_r12_a_rest_says_what_wait_it_lacked_and_what_wait_it_had():
    assert "too soon unless they wait 18 h" in Table(ANN, "rest unsafe; rest unsafe").said
    table = Table(ANN, "rest unsafe; timer torch 7h; rest unsafe wait")
    assert "of 6 h, until day 2 12:00, after waiting 18 h" in table.said and "torch has run out" in table.said


def test_r12_the_wait_and_the_rest_are_one_step(tmp_path):
    with SavedTable(tmp_path / "camp.toml", ANN, "rest unsafe; rest unsafe wait; undo") as table:
        table.reads("day=1 time=12:00", "Ann")


@pytest.mark.parametrize(
    ("since", "hp"),
    [
        pytest.param("17h", 20, id="ended at 01:00"),
        pytest.param("13h", 20, id="ended at 05:00"),
        pytest.param("12h", 11, id="ended at 06:00"),
    ],
)
def test_r5_reads_the_time_since_a_long_rest_as_format_1_wrote_it(tmp_path, since, hp):
    """It is 18:00, so these ended at 01:00, 05:00 and 06:00. The next ends at midnight."""
    save = tmp_path / "old.toml"
    save.write_text(
        'format = 1\nname = "Old"\nday = 3\ntime = "18:00"\n\n[[character]]\nname = "Ann"\n'
        f'abilities = {{ CON = "d10" }}\nhp = 1\nsince_long_rest = "{since}"\n'
    )
    with SavedTable(save, "rest unsafe for=6h") as table:
        table.reads(f"hp={hp}", "Ann")


def test_editing_the_clock_by_hand_tires_nobody_and_heals_nobody(tmp_path):
    with SavedTable(tmp_path / "camp.toml", ANN, "rest unsafe; damage Ann 19") as table:
        table.edit("day = 1", "day = 40").reads("day=40 fatigue=0 hp=1", "Ann")


def sleep_at(table, bedtime, line):
    """Who had a Long Rest that counted."""
    if bedtime > table.campaign.clock:
        table.do(f"time +{bedtime - table.campaign.clock}m")
    table.do(line)
    rested = (event for event in table.events if event.reason(why.Rested))
    return {event.who for event in rested if "Long" in event.reason(why.Rested).title}


@given(
    st.lists(
        st.tuples(st.integers(18 * HOUR, DAY), st.sampled_from(["safe", "unsafe"]), st.booleans()),
        min_size=14,
        max_size=14,
    )
)
@settings(max_examples=40)
def test_a_fortnight_of_uneven_bedtimes_loses_no_night(nights):
    table = Table(ANN, "add Bo CON=d8 max_vit=5; setup rest_healing=1")
    woke = []
    for day, (bedtime, kind, wounded) in enumerate(nights):
        table.do("set Ann hp=1", "wound Bo 1" if wounded else "")
        assert sleep_at(table, day * DAY + bedtime, f"rest {kind}") == {"Ann", "Bo"}
        table.reads("hp=20 fatigue=0", "Ann").reads("vit=5", "Bo")
        woke.append(table.campaign.clock)
    assert all(moment % DAY <= 8 * HOUR for moment in woke)
    assert all(later - earlier > 18 * HOUR for earlier, later in pairwise(woke))


RESTS = [
    "safe",
    "unsafe",
    "safe wait",
    "unsafe Ann",
    "safe Bo",
    "safe for=9h",
    "respite for=7h",
    "respite",
    "short",
]


@given(st.lists(st.tuples(st.integers(1, 20 * HOUR), st.sampled_from(RESTS)), min_size=25, max_size=25))
@settings(max_examples=40)
def test_no_two_long_rests_that_count_end_within_18_hours(rests):
    table, woke = Table(ANN, "add Bo CON=d8"), {"Ann": [], "Bo": []}
    for pause, rest in rests:
        counted = sleep_at(table, table.campaign.clock + pause, f"rest {rest}")
        assert counted == {"Ann", "Bo"} or "wait" not in rest
        for name in counted:
            woke[name].append(table.campaign.clock)
    assert all(later - earlier > 18 * HOUR for ends in woke.values() for earlier, later in pairwise(ends))
