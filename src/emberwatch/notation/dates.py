"""The months and weekdays of a table's calendar, and its dates."""

import re
from itertools import pairwise

from emberwatch.model import limits
from emberwatch.model.calendar import Calendar, Date
from emberwatch.model.campaign import Setup
from emberwatch.model.refusal import Refusal, concerning, error_field, unknown
from emberwatch.model.text import counted, fold, quoted
from emberwatch.model.value import find, names
from emberwatch.model.years import Leap, Month
from emberwatch.notation import numbers
from emberwatch.notation.names import label
from emberwatch.notation.symbols import tidy

MONTH = re.compile(r"(?P<name>.*?) ?[:= ] ?(?P<days>[^\s:=]*\d[^\s:=]*)")
DATE = re.compile(
    r"(?P<before>\D*?) ?(?:the )?(?:(?P<day>\d{1,6})(?:st|nd|rd|th|\.)?(?: of)?"
    r"(?: (?P<after>\D+?))?(?: (?P<year>\d{1,6}))?)?",
    re.IGNORECASE,
)


def months(items: list[str]) -> tuple[Month, ...]:
    """Reads months that are written as `Frost:30`, and festivals, which have no number."""
    found = tuple(map(_month, _given(items, limits.MONTHS, "months")))
    _check_differ(names(found))
    if found and all(it.is_festival for it in found):
        raise Refusal(f"{quoted(found[0].name)} needs its number of days, as in Frost:30,Thaw:31.")
    return found


def weekdays(items: list[str]) -> tuple[str, ...]:
    found = tuple(map(_name, _given(items, limits.WEEKDAYS, "weekdays")))
    _check_differ(list(found))
    return found


def leap(text: str) -> Leap | None:
    """Reads `Thaw:4`, or `February:4/100/400`, where each number is an exception to the one before."""
    plain = tidy(text)
    if plain.lower() in ("", "none"):
        return None
    if not (found := MONTH.fullmatch(label(plain, limits.PHRASE))):
        raise Refusal(f"{quoted(text)} needs a month or festival and a number of years, as in Thaw:4.")
    years = tuple(numbers.number(it, 2, limits.YEARS) for it in found["days"].split("/"))
    if any(later == earlier or later % earlier for earlier, later in pairwise(years)):
        raise Refusal("Each number must be a larger multiple of the one before, as in February:4/100/400.")
    return Leap(_name(found["name"]), years)


def date(text: str) -> Date:
    """Reads `3 Thaw`, `Thaw 3, 412`, `Moonday the 3rd of Thaw 412` or `Moonday`, in any calendar."""
    plain = tidy(text.replace(",", " "))
    if plain.lower() in ("", "none"):
        return Date()
    found = DATE.fullmatch(label(plain, limits.PHRASE))
    if not found or not (found["before"] or found["after"]):
        raise _not_a_date(text)
    if not found["day"]:
        return Date(weekday=found["before"])
    year = int(found["year"]) if found["year"] else None
    if found["after"]:
        return Date(int(found["day"]), found["after"], year, found["before"])
    return Date(int(found["day"]), found["before"], year)


def with_festival(calendar: Calendar, given: Date) -> Date:
    """Corrects a festival's date, whose name `date` takes for a weekday, and whose year for a day."""
    words = (given.month or given.weekday).split()
    if find(calendar.months, " ".join(words)) and not calendar.is_festival(" ".join(words)):
        return given
    for at in range(len(words)):
        weekday, name = " ".join(words[:at]), " ".join(words[at:])
        if calendar.is_festival(name) and (not weekday or fold(weekday) in map(fold, calendar.weekdays)):
            if not given.month:
                return Date(0, name, None, weekday)
            if given.year is None:
                return Date(0, name, given.day, weekday or given.weekday)
            return given.but(day=0) if given.day == 1 else given
    return given


def check_calendar(setup: Setup) -> None:
    """Refuses a calendar whose parts do not fit together."""
    calendar, start = setup.calendar, setup.start
    if setup.is_gregorian and (setup.months or setup.weekdays or setup.leap):
        raise Refusal("The Gregorian calendar has its own months, weekdays and leap years.", "calendar")
    if twice := next(filter(calendar.is_festival, calendar.weekdays), None):
        raise Refusal(f"{quoted(twice)} is both a festival and a weekday. Rename one.", "months")
    if setup.leap:
        with error_field("leap"), concerning(f"The leap day is in {setup.leap.name}"):
            _check_month(calendar, setup.leap.name, "List a leap festival among the months too.")
    with error_field("start"), concerning(f"The calendar starts on {start}"):
        check_start(calendar)
        if setup.is_gregorian and start.weekday and calendar.dates_fix_weekdays:
            check_weekday(calendar.but(start=start.but(weekday="")), 1, start)


def check_start(calendar: Calendar) -> None:
    """Refuses a calendar that lacks its own first day."""
    check_in(calendar, start := calendar.start)
    if start.month and start.year is None and calendar.number(start, 1) is None:
        raise Refusal("That day comes only in leap years, so give the year.")


def check_weekday(calendar: Calendar, number: int, given: Date) -> None:
    """Refuses a date whose weekday is not that of the day with this number."""
    if given.weekday and fold(actual := calendar.date(number).weekday) != fold(given.weekday):
        raise Refusal(f"{given.but(weekday='')} falls on {actual or 'no weekday'}, not on {given.weekday}.")


def check_in(calendar: Calendar, given: Date) -> None:
    """Refuses a date that this calendar does not have."""
    if given.weekday and fold(given.weekday) not in map(fold, calendar.weekdays):
        if find(calendar.months, given.weekday):
            raise Refusal(f"Give the day of the month too, as in 1 {given.weekday}.")
        advice = "" if calendar.weekdays else "The table's setup names no weekdays."
        raise unknown(given.weekday, "a weekday", calendar.weekdays, advice)
    if not given.month:
        return
    month = _check_month(calendar, given.month)
    if not (given.day or month.is_festival):
        raise _not_a_date(f"0 {given.month}")
    if given.day > (most := calendar.most_days_in(month.name)):
        raise Refusal(f"There is no {given.day} {month.name}: it has {counted(most, 'day')}.")
    if given.year is not None and calendar.but(start=Date()).number(given, given.year) is None:
        raise Refusal(f"There is no {given.but(weekday='')}: that is not a leap year.")


def _check_month(calendar: Calendar, name: str, advice: str = "") -> Month:
    if (month := find(calendar.months, name)) is None:
        advice = advice if calendar.months else "The table's setup names no months."
        raise unknown(name, "a month", names(calendar.months), advice)
    return month


def _not_a_date(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a date. Give the day, the month and any year: 3 Thaw 412.")


def _given(items: list[str], most: int, what: str) -> list[str]:
    given = [tidy(item) for item in items if item.strip()]
    if len(given) > most:
        raise Refusal(f"The limit is {most} {what}.")
    return [] if [item.lower() for item in given] == ["none"] else given


def _month(text: str) -> Month:
    if not (found := MONTH.fullmatch(label(text, limits.PHRASE))):
        return Month(_name(text), 1, is_festival=True)
    name = _name(found["name"])
    with concerning(name):
        return Month(name, numbers.number(found["days"], 1, limits.DAYS_IN_MONTH))


def _name(text: str) -> str:
    name = label(text, limits.CALENDAR_NAME)
    if re.search(r'[\d,:="]', name) or fold(name) == "day":
        raise Refusal(
            f"{quoted(name)} could not be read in a date. Name months and weekdays in words, "
            "with commas between."
        )
    return name


def _check_differ(given: list[str]) -> None:
    folded = list(map(fold, given))
    if twice := next((name for name in given if folded.count(fold(name)) > 1), None):
        raise Refusal(f"{quoted(twice)} is named twice. Give each a name of its own.")
