"""Nights on the way, and of those left out: T3, R6, F2 and F4."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.model import why
from emberwatch.model.clock import DAY, HOUR
from tests.playing import SavedTable, Table
from tests.reports.players.helpers import called

ANN = "add Ann CON=d12"
NIGHT_LENGTHS = st.just(6 * HOUR) | st.integers(4 * HOUR, 12 * HOUR)


def nights(table):
    """How many were slept, and how many of those counted."""
    told = next(filter(None, (event.reason(why.Nights) for event in table.events)), None)
    return (getattr(told, "slept", told.count), told.count) if told else (0, 0)


def test_t3_a_day_from_an_early_waking_holds_a_night():
    Table(ANN, "time 22:00; rest safe; damage Ann 20; time +1d nightly=safe").reads("hp=24 fatigue=0", "Ann")


def test_t3_a_nap_until_noon_costs_one_night_its_benefit_and_no_night_its_sleep():
    table = Table(ANN, "rest safe; time day 30 06:00 nightly=safe")
    assert "29 nights slept, 28 counting as Safe Long Rest" in table.said
    table.do("time +6h").reads("fatigue=0", "Ann")


@given(
    st.integers(0, 12 * HOUR - 1),
    st.integers(1, 40),
    st.sampled_from(["", "damage Ann 3", "wound Ann 5"]),
    NIGHT_LENGTHS,
)
@settings(max_examples=100)
def test_t3_whole_days_from_waking_before_noon_hold_as_many_nights_that_count(woke, days, harm, night):
    table = Table(f"setup rest_healing=1 long_rest={night}m; time +{18 * HOUR - night + woke}m")
    table.do(f"{ANN} max_vit=6; rest unsafe", harm)
    assert table.campaign.clock == DAY + woke
    assert nights(table.do(f"time +{days}d nightly=safe")) == (days, days)
    assert table.shown["due"] == []


@given(
    st.integers(1, DAY),
    st.sampled_from(["", "rest unsafe", "rest respite", "rest short"]),
    st.integers(1, DAY),
    st.integers(HOUR, 9 * DAY),
    st.sampled_from(["CON=d12", "max_hp=9"]),
    NIGHT_LENGTHS,
)
@settings(max_examples=300)
def test_t3_a_jump_holds_every_night_that_it_covers_from_any_hour(first, rest, pause, jump, sheet, night):
    table = Table(f"setup long_rest={night}m; add Ann {sheet}; time +{first}m", rest, f"time +{pause}m")
    start = table.campaign.clock
    dawns = range(6 * HOUR, start + jump + max(night, 6 * HOUR) + 1, DAY)
    covered = sum(start <= it - max(night, 6 * HOUR) and it <= start + jump for it in dawns)
    touched = sum(start < it for it in dawns)
    slept, counted = nights(table.do(f"time +{jump}m nightly=unsafe"))
    assert covered <= slept <= touched and slept - 1 <= counted <= slept
    if covered:
        table.reads("fatigue=0", "Ann")


@pytest.mark.parametrize("hour", range(24))
def test_t3_by_the_vitality_book_each_day_holds_one_night_from_any_hour(hour):
    table = Table(f"add Ann max_vit=6 vit=1; setup rest_healing=1; time {hour}:00; time +3d nightly=safe")
    table.reads("vit=4", "Ann")


def test_r6_a_sleep_is_not_lengthened_past_dawn_and_the_longer_one_is_offered():
    table = Table(ANN, "rest safe; time midnight; damage Ann 20; rest safe").reads("hp=16 time=06:00", "Ann")
    assert "or sleep on until day 2 12:00" in table.said
    table.do("time midnight; rest safe").reads("hp=24 time=06:00", "Ann")


def test_f2_fatigue_on_the_way_is_logged_at_its_time_and_stays_due():
    table = Table(f"{ANN} awake=20h; time +1d nightly=safe").reads("fatigue=0", "Ann")
    (event,) = (it for it in table.events if it.has(why.Fatigue))
    assert (event.at, event.reasons[:2]) == (10 * HOUR, (why.Tired(1), why.MoreTired(3)))
    assert table.shown["due"] == ["Fatigue Check: Ann"]
    assert table.do("settle fatigue").shown["due"] == []


@pytest.mark.parametrize("script", ["time +20h; rest safe", "time +25h; rest safe", "time +20h; downtime 2d"])
def test_f2_a_completed_rest_raises_no_reminder_and_clears_an_earlier_one(script):
    assert Table(ANN, script).shown["due"] == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("downtime 7 Ann", "hp=24 stamina=12 CON=d12 fatigue=0"),
        ("downtime 2 Ann", "stamina=8"),
        ("set Ann CON=d8/12 PRE=d8/12; plan safe Ann go", "hp=24 fatigue=0"),
        ("damage Ann 20; plan safe Ann go", "hp=1"),
        ("away Bo; time +2d", "hp=24 stamina=8"),
        ("away Bo rest=none; time +2d", "hp=1 stamina=0"),
        ("set Bo side=foe; away Bo; time +2d", "hp=1"),
        ("set Bo side=foe; downtime 2", "hp=1"),
        ("away Bo rest=respite; time +23h; back Bo", "hp=24 stamina=8"),
        ("away Bo; time +20h; back Bo", "hp=13 stamina=1"),
        ("away Bo rest=respite; time +23h; away Bo rest=none", "stamina=8"),
    ],
)
def test_f4_and_a1_people_sleep(script, expected):
    Table(ANN, "add Bo CON=d12 hp=1 stamina=0", script).reads(expected, "Bo")


def test_a1_whoever_is_stored_as_away_with_no_rest_stays_frozen(tmp_path):
    save = tmp_path / "old.toml"
    save.write_text(
        'format = 2\n\n[[character]]\nname = "Bo"\nabilities = { CON = "d12" }\nhp = 1\naway = true\n'
    )
    with SavedTable(save, "time +7d") as table:
        table.reads("hp=1", "Bo")


@pytest.mark.parametrize("since", ["", "time +2h"])
def test_a_later_clock_ends_the_wait_for_a_long_rest_and_tires_nobody(tmp_path, since):
    with SavedTable(save := tmp_path / "camp.toml", ANN, "rest safe", since, "damage Ann 20"):
        assert "Long Rest now" not in called("show", save)[1]
    save.write_text(save.read_text().replace("day = 1", "day = 4"))
    assert "Long Rest now" in called("show", save)[1]
    with SavedTable(save) as table:
        table.reads("fatigue=0", "Ann").do("rest safe").reads("hp=24", "Ann")


def test_an_earlier_clock_does_not_lengthen_the_wait(tmp_path):
    with SavedTable(tmp_path / "camp.toml", "time +9d", ANN, "rest safe; damage Ann 20") as table:
        table.edit("day = 10", "day = 2").do("time +18h; rest safe").reads("hp=24 time=12:00", "Ann")
