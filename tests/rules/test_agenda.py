import pytest

from emberwatch.model import clock, limits, why
from emberwatch.reports import log
from tests.playing import MARA, TAM, SavedTable, Table

# Day 1 is the 28th, so day 4 is 1 Thaw, day 35 is 1 Sun, and the year turns on day 45.
CALENDAR = 'setup months=Frost:30,Thaw:31,Sun:10 weekdays=Ash,Elm,Oak start="Elm 28 Frost 412"'


def events(table):
    return [(it["name"], it["day"], it["time"]) for it in table.shown["events"]]


def timed(table):
    named = (it for it in table.events if it.at is not None and not it.has(why.Tired))
    return [(clock.moment(it.at), it.reasons[0].name) for it in named]


@pytest.mark.parametrize(
    ("when", "day", "time"),
    [
        ("at=18:00", 1, "18:00"),
        ("at=5am", 2, "05:00"),
        ("at=6 pm", 1, "18:00"),
        ('at="day 6 18:00"', 6, "18:00"),
        ("at=day 6, at 6 pm", 6, "18:00"),
        ("at=day 6", 6, "06:00"),
        ("at=day 6 midnight", 7, "00:00"),
        ("in=90m", 1, "07:30"),
        ("in=1:30", 1, "07:30"),
        ("in=5d", 6, "06:00"),
        ("in=5d at=dusk", 6, "18:00"),
        ("in=five days at dusk", 6, "18:00"),
        ("at=in five days at dusk", 6, "18:00"),
        ("at=dusk in 5 days", 6, "18:00"),
        ("at=in a fortnight", 15, "06:00"),
        ("in=two weeks", 7, "06:00"),
        ("at=noon tomorrow", 2, "12:00"),
        ("at=tonight", 1, "18:00"),
        ("at=tonight at 2am", 2, "02:00"),
        ("at=3 Thaw", 6, "06:00"),
        ("at=thaw 3, 412 at noon", 6, "12:00"),
        ("at=on the 3rd of Thaw", 6, "06:00"),
        ("at=Ash 3 Thaw 412 18:00", 6, "18:00"),
        ("at=1 Frost", 45, "06:00"),
        ("at=2 Frost 414", 117, "06:00"),
        ("at=Oak", 2, "06:00"),
        ("at=Elm noon", 1, "12:00"),
        ("at=next Elm", 4, "06:00"),
        ("every=28d", 29, "06:00"),
        ("every=month", 31, "06:00"),
    ],
)
def test_when_needs_no_arithmetic(when, day, time):
    assert events(Table(CALENDAR, f"event The ransom of Korr {when}")) == [("The ransom of Korr", day, time)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("event Fair", "Say when"),
        ("event Fair every=never", "Say when"),
        ("event Fair at=day 1 05:00", "is not ahead"),
        ("event Fair at=3 Thaw 411", "is not ahead"),
        ("event Fair at=32 Thaw", "it has 31 days"),
        ("event Fair at=3 Thow", "Did you mean Thaw?"),
        ("event Fair at=Thaw", "Give the day of the month"),
        ("event Fair at=Oak 3 Thaw", "falls on Ash"),
        ("event Fair at=25:00", "not a time of day"),
        ("event Fair in=5", "not a day or a time"),
        ("event Fair in=5d at=3 Thaw", "only a time of day"),
        ("event Fair at=noon every=0", "not a duration"),
        ("event Fair at=1 Sun 999999", "where the clock stops"),
        ("event Fair off", "not on the agenda"),
        ("event Rent done", "has not come yet"),
        ("event Rent off at=noon", "stands alone"),
        ("event Rent name=moon", "already on the agenda"),
        ("setup months=none", "Rent comes every month"),
        ("setup months=Wet:9", "Day 1 is 28 Frost 412, which that calendar lacks"),
        ("setup months=Frost", "needs its number of days"),
        ("setup months=Frost:30,frost:2", "named twice"),
        ("setup months=Frost:401", "400"),
        ("setup weekdays=" + ",".join("ABCDEFGHIJKLMNOPQRSTU"), "The limit is 20"),
        ("time 1 Sun 499", "further than the clock moves"),
    ],
)
def test_a_mistake_is_named(line, cause):
    assert cause in Table(CALENDAR, "event Rent every=month; event Moon in=1d").refusal(line)


def test_the_agenda_has_a_limit():
    table = Table(*(f"event E{n} in=1d" for n in range(limits.EVENTS)))
    assert table.refusal("event More in=1d") == "The limit is 200 events."


def test_the_date_follows_the_calendar_and_goes_with_it():
    table = Table(CALENDAR)
    dates = [table.do(f"time +{days}d").shown["date"] for days in (2, 1, 40, 1)]
    assert dates == ["30 Frost 412", "1 Thaw 412", "10 Sun 412", "1 Frost 413"]
    assert table.do("setup months=none").shown["date"] == "Ash, day 45"
    assert table.do("setup weekdays=none").shown["date"] is None


def test_an_event_that_has_come_is_due_until_it_is_settled():
    table = Table("event Ransom in=2h; event Moon at=dusk every=28d; timer torch 1h")
    assert table.do("time next").shown["due"] == ["torch has run out"]
    table.do("time next; time next; time +30d")
    assert table.shown["due"] == ["Event: Ransom", "Event: Moon", "torch has run out"]
    assert events(table.do("event moon done")) == [("Ransom", 1, "08:00"), ("Moon", 57, "18:00")]
    assert events(table.do("settle")) == [("Moon", 57, "18:00")]
    assert table.do("event Moon off").refusal("time next") == "No event or timer lies ahead."


def test_a_monthly_event_keeps_its_day_through_a_short_month():
    table = Table(CALENDAR, "event Rent at=30 Frost every=month")
    dates = [table.do("time next; settle").shown["date"] for _ in range(4)]
    assert dates == ["30 Frost 412", "30 Thaw 412", "10 Sun 412", "30 Frost 413"]


def test_the_agenda_lists_events_and_timers_by_date():
    table = Table("event Moon at=dusk every=day; timer torch 1h; event Fair in=3d; agenda")
    assert table.said.splitlines() == [
        "day 1 07:00  Timer torch runs out, in 1 h",
        "day 1 18:00  Moon, in 12 h, then every day",
        "day 4 06:00  Fair, in 3 d",
    ]


@pytest.mark.parametrize("jump", ["time +3d", "time +3d nightly=safe", "downtime 3d", "rest respite for=3d"])
def test_what_falls_inside_a_jump_is_logged_at_its_own_time(jump):
    table = Table(MARA, "event Bell at=noon every=2d; timer torch 1h; condition Mara Soaked for=30h")
    assert timed(table.do("condition Mara Dazed for=2r", jump)) == [
        ("day 1 06:10", "Dazed"),
        ("day 1 07:00", "torch"),
        ("day 1 12:00", "Bell"),
        ("day 2 12:00", "Soaked"),
        ("day 3 12:00", "Bell"),
    ]


def test_a_condition_that_waits_for_a_rest_ends_with_the_first_of_many():
    assert timed(Table(MARA, "condition Mara Sore until=long; downtime 9d")) == [("day 2 06:00", "Sore")]


def test_a_frequent_event_is_logged_once_with_a_count():
    table = Table("event Bell every=hour; time +1000d")
    assert table.said.splitlines()[1:] == ["Event: Bell, and 23999 times more up to day 1001 06:00"]


def test_many_recurring_events_are_each_logged_once():
    table = Table(*(f"event E{n} every=100d" for n in range(50)), "time +1000d")
    assert sum(bool(it.reason(why.EventCame)) for it in table.events) == 50


@pytest.mark.parametrize(
    ("ahead", "line", "readings"),
    [
        pytest.param("3h", "time +2d", "day=1 time=09:00 hp=1", id="a jump"),
        pytest.param("3h", "time +1h", "time=07:00", id="a jump that ends sooner"),
        pytest.param("3h", "rest safe", "time=09:00 hp=13", id="a Long Rest falls to a Short Rest"),
        pytest.param("3h", "rest safe broken=Mara:5h", "time=09:00 hp=13", id="before its own break"),
        pytest.param("5m", "rest short", "time=06:05 hp=1", id="too short for anything"),
        pytest.param("3h", "downtime 9d", "day=1 time=09:00 hp=13 STR=d8", id="on the first day"),
        pytest.param("60h", "downtime 9d", "day=3 time=18:00 hp=24 STR=d10 fatigue=0", id="downtime"),
        pytest.param("45m", "plan safe go", "time=06:45 STR=d8", id="a plan"),
    ],
)
def test_time_can_stop_at_an_event(ahead, line, readings):
    Table(MARA, f"injure Mara STR; damage Mara 23; event Raid in={ahead}; {line} stop=next").reads(readings)


def test_a_stop_during_the_wait_for_a_rest_leaves_it_untaken():
    table = Table(MARA, "damage Mara 23; rest short; event Raid at=9:00; rest short wait stop=next")
    table.reads("time=09:00 hp=13 short_rests=1")


def test_the_agenda_and_calendar_are_saved_as_a_person_would_write_them(tmp_path):
    with SavedTable(tmp_path / "save.toml", TAM, CALENDAR) as table:
        table.do("event Full moon at=dusk every=28d; event Rent at=30 Thaw every=month; time +35d; settle")
        text, played = table.store.path.read_text(encoding="utf-8"), table.campaign
        for line in (
            'months = ["Frost:30", "Thaw:31", "Sun:10"]',
            'start = "Elm 28 Frost 412"',
            '"Full moon" = { day = 57, time = "18:00", every = "28d" }',
            'Rent = { day = 44, time = "06:00", every = "month", on = 30 }',
        ):
            assert line in text.splitlines()
        assert table.reopened().campaign == played
        assert events(table.edit('57, time = "18:00"', '40, time = "noon"'))[0] == ("Full moon", 40, "12:00")
        table.do("event Rent off; event Full moon off; setup months=none weekdays=none")
        assert "[agenda]" not in table.store.path.read_text(encoding="utf-8")


def test_the_log_gives_dates_and_each_line_its_own_time(tmp_path):
    with SavedTable(tmp_path / "save.toml", CALENDAR, "event Ransom in=3d at=dusk; time +5d") as table:
        *_, jump, ransom = log.as_text(table.store.timeline.log_forwards(), table.campaign.calendar)
    assert jump.endswith("  28 Frost 412 06:00  5 d later: 3 Thaw 412 06:00")
    assert ransom == "       1 Thaw 412 18:00  Event: Ransom"
