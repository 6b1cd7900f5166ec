"""Festivals, leap days, events by the month and the year, and changing the calendar."""

import datetime
from calendar import monthrange

import pytest

from emberwatch.model import clock
from emberwatch.model.calendar import Date
from emberwatch.reports import agenda
from emberwatch.rules.time.agenda import times
from tests.playing import Table

# Twelve months of three tendays, five festivals, and a sixth every fourth year.
MONTHS = (
    "Rime:30,Midwinter,Sleet:30,Thaw:30,Rain:30,Sowing,Bloom:30,Hay:30,Sun:30,Midsummer,Great Moot,"
    "Corn:30,Fruit:30,Harvest Home,Leaf:30,Mist:30,Feast of the Dead,Dark:30"
)
TENDAY = "First,Second,Third,Fourth,Fifth,Sixth,Seventh,Eighth,Ninth,Tenth"
TENDAYS = f'setup months="{MONTHS}" weekdays={TENDAY} leap="Great Moot:4" start="28 Rime 1491"'
GREGORIAN = "setup calendar=gregorian start=30 January 1896"
PLAIN = 'setup months=Frost:30,Thaw:31,Sun:10 weekdays=Ash,Elm,Oak start="Elm 28 Frost 412"'


def today(table):
    return table.campaign.calendar.day(table.campaign.clock)


def dates(table, days):
    """The dates of its first event, in so many days from now."""
    campaign = table.campaign
    its = times(campaign.agenda[0], campaign.calendar, campaign.clock, campaign.clock + days * clock.DAY)
    return [campaign.calendar.day(at, weekday=False) for at in its]


def test_the_gregorian_calendar_agrees_with_datetime_over_400_years():
    calendar, first = Table(GREGORIAN).campaign.calendar, datetime.date(1896, 1, 30)
    for number in range(1, 146_097 + 2):
        real = first + datetime.timedelta(number - 1)
        date = Date(real.day, f"{real:%B}", real.year, f"{real:%A}")
        assert calendar.date(number) == date
        if real.day == 1:
            assert calendar.number(date, real.year) == number
            assert len(calendar.month_of(number)) == monthrange(real.year, real.month)[1]


def test_every_month_of_three_tendays_starts_on_a_first_day():
    calendar = Table(TENDAYS).campaign.calendar
    days = [calendar.date(number) for number in range(1, 9 * 365)]
    assert {it.weekday for it in days if it.day in (1, 11, 21)} == {"First"}
    assert {it.weekday for it in days if not it.day} == {""}
    assert [sum(it.year == year for it in days) for year in range(1492, 1497)] == [366, 365, 365, 365, 366]
    assert [it.year for it in days if it.month == "Great Moot"] == [1492, 1496]


def test_a_festival_interrupts_any_week():
    table = Table('setup months=Frost:2,Yule,Thaw:2 weekdays=Ash,Elm,Oak start="Oak Yule 7"')
    assert [today(table), *(today(table.do("time +1d")) for _ in range(6))] == [
        *("Yule 7", "Oak 1 Thaw 7", "Ash 2 Thaw 7", "Elm 1 Frost 8", "Oak 2 Frost 8"),
        *("Yule 8", "Ash 1 Thaw 8"),
    ]


@pytest.mark.parametrize(
    ("setup", "typed", "date"),
    [
        (TENDAYS, "Midwinter", "Midwinter 1491"),
        (TENDAYS, "dusk on feast of the dead", "Feast of the Dead 1491"),
        (TENDAYS, "Midwinter 1493 noon", "Midwinter 1493"),
        (TENDAYS, "Great Moot", "Great Moot 1492"),
        (TENDAYS, "First", "1 Sleet 1491"),
        (GREGORIAN, "Saturday 29 February", "29 February 1896"),
        ("setup calendar=gregorian start=1 March 1896", "February 29th", "29 February 1904"),
        ("setup calendar=gregorian", "Tuesday", "2 January"),
    ],
)
def test_a_date_can_be_typed(setup, typed, date):
    assert Table(setup, f"event Fair at={typed}").shown["events"][0]["date"] == date


@pytest.mark.parametrize(
    ("setup", "event", "days", "expected"),
    [
        (TENDAYS, "at=1 Sleet every=month", 100, "1 Sleet 1491, 1 Thaw 1491, 1 Rain 1491, 1 Bloom 1491"),
        (TENDAYS, "at=Midwinter every=month", 70, "Midwinter 1491, 30 Sleet 1491, 30 Thaw 1491"),
        (TENDAYS, "at=5 Corn every=year", 1000, "5 Corn 1491, 5 Corn 1492, 5 Corn 1493"),
        (TENDAYS, "at=Great Moot every=year", 2100, "Great Moot 1492, Great Moot 1496"),
        (TENDAYS, "at=Sowing every=other year", 1000, "Sowing 1491, Sowing 1493"),
        (GREGORIAN, "at=31 January every=3 months", 200, "31 January 1896, 30 April 1896, 31 July 1896"),
        (
            GREGORIAN,
            "at=29 February every=four years",
            3000,
            "29 February 1896, 28 February 1900, 29 February 1904",
        ),
    ],
)
def test_an_event_comes_every_so_many_months_or_years(setup, event, days, expected):
    table = Table(setup, f"event Rent {event}")
    assert dates(table, days) == expected.split(", ")
    assert dates(table.do("time next; settle"), 4000)[0] == expected.split(", ")[1]


def test_a_yearly_event_returns_to_the_leap_day():
    table = Table("setup calendar=gregorian start=1 January 2000", "event Fair at=29 February every=year")
    came = [table.do("time next; settle").shown["date"] for _ in range(5)]
    assert came == [
        "29 February 2000",
        *(f"28 February {it}" for it in (2001, 2002, 2003)),
        "29 February 2004",
    ]


def test_json_gives_a_year_in_minutes_while_all_years_are_alike():
    table = Table(PLAIN, "event Fair every=year")
    assert table.shown["events"][0]["every"] == 71 * clock.DAY
    assert table.do("setup leap=Sun:4").shown["events"][0]["every"] == "year"


def test_a_month_page_holds_the_festivals_that_follow_it():
    calendar = Table(TENDAYS).campaign.calendar
    moot = calendar.days_of("Great Moot", 1492)[0]
    page = agenda.page(calendar, moot)
    assert (page.title, list(page.festivals), len(page.days)) == ("Sun 1492", [moot - 1, moot], 32)
    assert [len(row) for row in page.rows] == [10, 10, 10]


def test_a_change_keeps_today_and_says_what_moves():
    table = Table(PLAIN, "time 5 Thaw", "event Rent at=2 Sun every=month", "event Ransom at=3 Sun")
    assert today(table) == "Oak 5 Thaw 412"
    assert table.do("setup months=Frost:30,Yule,Thaw:31,Fair,Sun:10").said.splitlines()[1:] == [
        "Today is Oak 5 Thaw 412",
        "Day 1 is now 29 Frost 412, and was 28 Frost 412",
        "Rent stays on 2 Sun 412, which is now 1 day later",
        "Ransom is now 2 Sun 412, and was 3 Sun 412",
    ]


def test_a_date_that_is_gone_is_named():
    table = Table(PLAIN, "time 31 Thaw", "setup months=Frost:30,Thaw:30,Sun:10")
    assert "Today is now Elm 1 Sun 412, and was Elm 31 Thaw 412" in table.said


def test_a_month_of_one_day_can_become_a_festival():
    table = Table("setup months=Frost:4,Yule:1,Thaw:4 weekdays=Ash,Elm start=1 Yule 9", "time 1 Thaw 11")
    assert today(table.do("setup months=Frost:4,Yule,Thaw:4")) == "Ash 1 Thaw 11"
    assert str(table.campaign.setup.start) == "Yule 9"


def test_an_event_stored_as_a_year_of_days_follows_a_new_leap_day():
    table = Table(PLAIN, "event Fair at=2 Sun every=71d", "setup leap=Thaw:2")
    assert dates(table, 200) == ["2 Sun 412", "2 Sun 413", "2 Sun 414"]
    assert table.do("setup months=none").campaign.agenda[0].every == 71 * clock.DAY


def test_altering_the_gregorian_calendar_keeps_the_rest_of_it():
    table = Table(GREGORIAN, "time 2 March")
    assert today(table.do("setup leap=none")) == "Monday 2 March 1896"
    assert not table.campaign.setup.is_gregorian
    assert today(table.do("setup calendar=gregorian")) == "Monday 2 March 1896"
    assert table.campaign.setup == Table(GREGORIAN).campaign.setup
    assert today(Table(PLAIN, "setup calendar=gregorian")) == "Sunday 1 January 412"


@pytest.mark.parametrize(
    ("setup", "line", "cause"),
    [
        (TENDAYS, "event Fair at=Great Moot 1493", "not a leap year"),
        (TENDAYS, "event Fair at=First Midwinter", "falls on no weekday"),
        (TENDAYS, "event Fair at=2 Midwinter 1492", "it has 1 day"),
        (TENDAYS, "event Fair at=0 Rime", "not a date"),
        (TENDAYS, "event Fair every=0 months", "1"),
        (TENDAYS, "setup leap=Yule:4", '"Yule" is not a month'),
        (TENDAYS, "setup leap=Rime", "a number of years"),
        (TENDAYS, "setup leap=Rime:4/10", "larger multiple"),
        (TENDAYS, "setup weekdays=Sowing,Reaping", "both a festival and a weekday"),
        (GREGORIAN, "setup start=29 February 1900", "not a leap year"),
        (GREGORIAN, "setup start=29 February", "give the year"),
        (GREGORIAN, "setup start=Monday 1 May 1920", "falls on Saturday"),
        (PLAIN, "setup calendar=gregorian months=Frost:30", "has its own months"),
        ("setup weekdays=Ash,Elm", "event Fair every=2 years", "names no months"),
    ],
)
def test_a_mistake_is_named(setup, line, cause):
    assert cause in Table(setup).refusal(line)
