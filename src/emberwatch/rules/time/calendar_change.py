"""Changing the calendar during a campaign. Days keep their numbers, so the date of day 1 gives way."""

from collections.abc import Iterator, Set
from contextlib import suppress

from emberwatch.model import clock, why
from emberwatch.model.appointment import Appointment, Interval, Unit
from emberwatch.model.calendar import GREGORIAN, Calendar, Date
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.notation import dates
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.time import agenda

PARTS = {"months", "weekdays", "leap"}


def follow(before: Campaign, outcome: Outcome, given: Set[str]) -> Outcome:
    """Completes a change to the setup, of which these options were given, and says what it moves."""
    if given.isdisjoint({"calendar", "start", *PARTS}):
        return outcome
    old, today = before.calendar, clock.day(before.clock)
    setup = _with_parts(before.setup, outcome.campaign.setup, given)
    if "start" in given:
        start = dates.with_festival(setup.calendar, setup.start)
    else:
        start = _start_for(setup, old, today)
        if start.month and not _is_in(setup.calendar, start):
            raise Refusal(f"Day 1 is {start}, which that calendar lacks. Give a new start too.", "start")
    dates.check_calendar(setup := setup.but(start=start))
    new = setup.calendar
    keeps_dates = "start" not in given and _same_date(old.date(today), new.date(today))
    events = tuple(_carried_over(it, old, new, before.clock, keeps_dates) for it in before.agenda)
    outcome = outcome.set(setup=setup, agenda=events)
    for reason in _moves(before, outcome.campaign):
        outcome = outcome.say(reason)
    return outcome


def _with_parts(old: Setup, new: Setup, given: Set[str]) -> Setup:
    """Settles the parts that were not given. Altering the Gregorian calendar makes a copy of it."""
    if new.is_gregorian and "calendar" in given:
        return new if given & PARTS else new.but(months=(), weekdays=(), leap=None)
    if old.is_gregorian and not given.isdisjoint({"calendar", *PARTS}):
        new = new.but(is_gregorian=False, **{part: getattr(GREGORIAN, part) for part in PARTS - given})
    if new.leap and "leap" not in given and not find(new.months, new.leap.name):
        return new.but(leap=None)
    return new


def _start_for(setup: Setup, old: Calendar, today: int) -> Date:
    """Returns the date of day 1 that keeps today's date and weekday, as far as they still exist."""
    new = setup.calendar.but(start=Date())
    start = _start_keeping_date(new, old, today) or _start_left(setup)
    new, weekday = new.but(start=start.but(weekday="")), _weekday(old, today)
    weekdays = list(map(fold, new.weekdays))
    if new.dates_fix_weekdays or not _is_in(new, new.start) or not weekdays:
        return new.start
    if fold(weekday) not in weekdays or (today == 1 and not old.start.weekday and not old.dates_fix_weekdays):
        return start if fold(start.weekday) in weekdays else new.start
    shift = weekdays.index(fold(weekday)) - new.place_in_week(today)
    if not (shift or start.weekday):
        return start
    return start.but(weekday=new.weekdays[shift % len(weekdays)])


def _start_keeping_date(new: Calendar, old: Calendar, today: int) -> Date | None:
    """Returns the date of day 1 by counting back from today's, unless that needs no change or is gone."""
    date = old.date(today)
    if not find(new.months, date.month) or (today == 1 and not old.start.month):
        return None
    unchanged = old.start.but(weekday="")
    if _is_in(new, unchanged) and _same_date(new.but(start=unchanged).date(today), date):
        return None
    if (number := new.number(date, old.year_of(today))) is None:
        return None
    first = number - today + 1
    year = None if date.year is None else new.year_of(first)
    start = new.date(first).but(year=year, weekday=old.start.weekday)
    if (year or 0) < 0 or not _is_in(new, start.but(weekday="")):
        return None
    return start if _same_date(new.but(start=start.but(weekday="")).date(today), date) else None


def _start_left(setup: Setup) -> Date:
    """Returns the date of day 1, less whatever the table has done away with."""
    start, months = setup.start, setup.calendar.months
    if setup.is_gregorian and start.year and not find(months, start.month):
        return Date(1, months[0].name, start.year)
    if not months or (setup.is_gregorian and not find(months, start.month)):
        return Date(weekday=start.weekday)
    if not start.month:
        return start
    return start.but(day=0 if setup.calendar.is_festival(start.month) else max(1, start.day))


def _carried_over(event: Appointment, old: Calendar, new: Calendar, now: int, keep_date: bool) -> Appointment:
    """Returns the event on the new calendar. A monthly or yearly one keeps its date, and others their day."""
    if not new.months:
        length = Interval(event.period * old.days_in_year * clock.DAY)
        return event.recurring(length) if event.yearly else event
    if agenda.is_a_year(event.every, old) and not agenda.is_a_year(event.every, new):
        event = event.recurring(Interval(1, Unit.YEAR))
    if not event.keeps_its_date:
        return event
    day = clock.day(event.at)
    date = old.date(day)
    if keep_date and event.at > now and find(new.months, date.month):
        year = old.year_of(day) - old.year_of(clock.day(now)) + new.year_of(clock.day(now))
        if days := new.days_of(date.month, year):
            wanted = event.on or max(1, date.day)
            at = clock.at(days[min(wanted, len(days)) - 1], event.at % clock.DAY)
            if at > now:
                return event.but(at=at, on=wanted if wanted > len(days) else 0)
    return event if _same_date(date, new.date(day)) else event.but(on=0)


def _moves(before: Campaign, after: Campaign) -> Iterator[Reason]:
    old, new = before.calendar, after.calendar
    if not old.is_named or old == new:
        return
    was, today = old.day(before.clock), new.day(before.clock)
    yield why.TodayIs(today) if was == today else why.Redated("Today", today, was)
    if old.months and new.months and not _same_date(old.date(1), new.date(1)) and clock.day(before.clock) > 1:
        yield why.Redated("Day 1", new.day(0, weekday=False), old.day(0, weekday=False))
    for earlier, event in zip(before.agenda, after.agenda, strict=True):
        was, date = old.day(earlier.at, weekday=False), new.day(event.at, weekday=False)
        if was != date:
            yield why.Redated(event.name, date, was)
        elif days := clock.day(event.at) - clock.day(earlier.at):
            yield why.KeptItsDate(event.name, date, abs(days), "later" if days > 0 else "sooner")


def _weekday(calendar: Calendar, day: int) -> str:
    return calendar.weekdays[calendar.place_in_week(day)] if calendar.weekdays else ""


def _is_in(calendar: Calendar, start: Date) -> bool:
    """Returns whether the calendar can start on this date."""
    with suppress(Refusal):
        dates.check_start(calendar.but(start=start))
        return True
    return False


def _same_date(one: Date, other: Date) -> bool:
    """Ignores weekdays, and takes a festival for the first of a month of its name."""
    return len({(max(1, it.day), fold(it.month), it.year) for it in (one, other)}) == 1
