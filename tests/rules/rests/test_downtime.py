import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.model.clock import DAY, HOUR
from emberwatch.rules.rests import benefit
from tests.commands.lines import chances
from tests.playing import MARA, TAM, Table
from tests.rules.rests.helpers import any_house_rules, without_checks

SPENT = "set Mara hp=0 stamina=0"


def spent(*scripts):
    return Table(MARA, SPENT, *scripts)


def test_downtime_is_that_many_respites():
    Table("add Mara CON=d8/12 PRE=d6/12; downtime 2d").reads("CON=d12 PRE=d10 day=3")


@pytest.mark.parametrize(
    ("start", "hours_awake"),
    [
        pytest.param("24h", 0, id="ends at dawn"),
        pytest.param("33h", 9, id="ends in the afternoon"),
        pytest.param("44h", 20, id="ends in the night"),
    ],
)
def test_f4_anyone_left_out_of_downtime_sleeps_ordinary_nights(start, hours_awake):
    table = Table(MARA, TAM, f"time +{start}; damage Tam 3; wound Tam 1; injure Tam PRE")
    table.do("downtime 7d Mara").reads("hp=16 vit=5 PRE=d8 fatigue=0", "Tam")
    assert table["Tam"].health.awake == hours_awake * HOUR


@pytest.mark.parametrize("passing", ["time +3d", "downtime 3d", "time +3d nightly=safe", "rest respite"])
def test_f4_foes_never_tire(passing):
    table = Table(MARA, "add Wolf CON=d8 side=foe", passing).reads("fatigue=0", "Wolf")
    table.do("set Wolf side=party; time +1h").reads("fatigue=0", "Wolf")


def test_a_journey_can_be_slept_through():
    table = spent("injure Mara STR; time +3d nightly=unsafe")
    table.reads("stamina=12 STR=d8 fatigue=0 day=4 time=06:00")
    assert "3 nights of Unsafe Long Rest" in table.said
    spent("injure Mara STR; time +1d nightly=safe").reads("stamina=8 STR=d10")
    assert "nightly=" in spent("time +1d").said
    assert "nightly=" not in spent("time +23h").said


@pytest.mark.parametrize(
    ("before", "jump", "nights", "hours_awake"),
    [
        pytest.param("", "24h", 1, 0, id="dawn to dawn"),
        pytest.param("", "47h59m", 2, 0, id="a minute short of the second dawn"),
        pytest.param(
            "time +20h", "3d", 3, 20, id="sets out at 02:00"
        ),  # sleeps at 02:00, and then at two midnights
        pytest.param("time +20h", "6h", 1, 0, id="one night begun late"),
        pytest.param(
            "time +16h; rest unsafe", "26h", 1, 0, id="just risen at 04:00"
        ),  # has just risen, at 04:00
        pytest.param("time +12h; rest unsafe", "30h", 1, 0, id="just risen at midnight"),
        pytest.param("time +21h; rest unsafe", "10d", 10, 3, id="ten nights, risen at 09:00"),
    ],
)
def test_t3_the_nights_that_are_slept(before, jump, nights, hours_awake):
    table = Table(MARA, before, SPENT, f"time +{jump} nightly=unsafe").reads(f"stamina={min(12, 4 * nights)}")
    assert f": {nights} night" in table.said and "too early" not in table.said
    assert table["Mara"].health.awake == hours_awake * HOUR


def test_a_journey_counts_only_the_nights_that_gave_their_benefit():
    table = Table(MARA, "time +11h; rest unsafe", SPENT, "time +31h nightly=unsafe").reads("stamina=5")
    assert "2 nights slept, 1 counting as Unsafe Long Rest, 12 h too early" in table.said


@pytest.mark.parametrize(
    ("before", "jump"),
    [
        pytest.param("", "2h", id="by day"),
        pytest.param("", "17h59m", id="a minute short of midnight"),
        pytest.param("time +20h", "5h", id="too short for a night"),
        pytest.param("time +16h; rest unsafe", "8h", id="just risen"),
        pytest.param("rest unsafe", "17h", id="part of a night, which would not count"),
    ],
)
def test_t3_if_nobody_sleeps_it_says_so(before, jump):
    table = Table(MARA, before, SPENT, f"fight; time +{jump} nightly=safe").reads("hp=0 round=1")
    assert "Nobody slept" in table.said


def test_t3_a_night_that_is_too_early_for_one_costs_the_others_nothing():
    table = Table(MARA, TAM, "rest unsafe Mara; set party hp=0; time +18h nightly=unsafe")
    table.reads("hp=16 time=06:00", "Tam").reads("hp=12")


def test_a_journey_with_no_party_only_passes_time():
    assert Table("time +3d nightly=safe").shown["day"] == 4


@st.composite
def parties(draw):
    table = Table(draw(st.sampled_from(["", "setup rest_healing=1", "setup rest_healing=2 limits=advisory"])))
    table.do(any_house_rules(draw(chances)))
    sheets = ["CON=d8/12 PRE=d8/12", "CON=d10 PRE=d6/12 max_vit=8", "max_vit=6", "CON=d12 max_vit=4"]
    for name in ["Ann", "Bo", "Cy"][: draw(st.integers(1, 3))]:
        sheet = draw(st.sampled_from(sheets))
        table.do(f"add {name} {sheet}", draw(st.sampled_from(["", f"rest unsafe {name}", "time +5h10m"])))
        if "CON" in sheet:
            table.do(f"set {name} hp=1 stamina=0", draw(st.sampled_from(["", f"reduce {name} 1/0"])))
        if "vit" in sheet:
            table.do(f"wound {name} {draw(st.integers(1, 7))}")
        trigger = draw(st.sampled_from(["short", "long", "safe", "respite"]))
        table.do(f"counter {name} ki 0 max=3 refill={trigger}; condition {name} Sore until={trigger}")
        table.do(f"condition {name} Cursed for={draw(st.integers(1, 600))}h")
    return table.do("timer ransom 17d")


def settled(table):
    """Less the ended conditions, which leave with the next command that moves the clock (G10)."""
    campaign = table.campaign
    return campaign.with_characters(it.but(conditions=it.running_conditions) for it in campaign.characters)


@given(parties(), st.integers(1, 20))
@settings(max_examples=30)
def test_skipping_ahead_in_downtime_equals_day_by_day(table, days):
    by_day = Table(*["rest respite"] * days, campaign=table.campaign)
    assert settled(table.do(f"downtime {days}d")) == settled(by_day)


@given(parties(), st.integers(1, 20), st.sampled_from(["safe", "unsafe"]))
@settings(max_examples=40)
def test_skipping_ahead_on_a_journey_equals_night_by_night(table, days, kind):
    table.do(f"time +{DAY - (table.campaign.clock - 15 * HOUR) % DAY}m")  # between any lie-in and any bedtime
    table.do(f"rest unsafe {table.names[0]} for=7h; time +17h" if days % 2 else "")
    by_night = Table(*[f"time +1d nightly={kind}"] * days, campaign=table.campaign)
    assert without_checks(settled(table.do(f"time +{days}d nightly={kind}"))) == without_checks(
        settled(by_night)
    )


@pytest.mark.parametrize("line", ["downtime 1000d", "time +1000d nightly=safe"])
def test_a_thousand_days_take_only_as_many_rests_as_make_a_difference(line, monkeypatch):
    table, taken, take = spent("set Mara CON=d8/12 STR=d8/12"), [], benefit.take
    monkeypatch.setattr(benefit, "take", lambda *given: taken.append(given) or take(*given))
    table.do(line).reads("day=1001 CON=d12 STR=d12 hp=24 stamina=12")
    assert len(taken) <= 6 and "1000 " in table.said.splitlines()[1]
