"""The months and weekdays of a table's calendar, and its dates."""

import re

from emberwatch.model import limits
from emberwatch.model.calendar import Calendar, Date, Month
from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.model.text import counted, fold, quoted
from emberwatch.model.value import find, names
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
    """Reads months that are written as `Frost:30`."""
    found = tuple(map(_month, _given(items, limits.MONTHS, "months")))
    _check_differ(names(found))
    return found


def weekdays(items: list[str]) -> tuple[str, ...]:
    found = tuple(map(_name, _given(items, limits.WEEKDAYS, "weekdays")))
    _check_differ(list(found))
    return found


def date(text: str) -> Date:
    """Reads `3 Thaw`, `Thaw 3, 412`, `Moonday the 3rd of Thaw 412` or `Moonday`, in any calendar."""
    plain = tidy(text.replace(",", " "))
    if plain.lower() in ("", "none"):
        return Date()
    found = DATE.fullmatch(label(plain, limits.PHRASE))
    if not found or not (found["before"] or found["after"]) or (found["day"] and not int(found["day"])):
        raise Refusal(f"{quoted(text)} is not a date. Give the day, the month and any year: 3 Thaw 412.")
    if not found["day"]:
        return Date(weekday=found["before"])
    year = int(found["year"]) if found["year"] else None
    if found["after"]:
        return Date(int(found["day"]), found["after"], year, found["before"])
    return Date(int(found["day"]), found["before"], year)


def check_in(calendar: Calendar, given: Date) -> None:
    """Refuses a date that this calendar does not have."""
    if given.weekday and fold(given.weekday) not in map(fold, calendar.weekdays):
        if find(calendar.months, given.weekday):
            raise Refusal(f"Give the day of the month too, as in 1 {given.weekday}.")
        advice = "" if calendar.weekdays else "The table's setup names no weekdays."
        raise unknown(given.weekday, "a weekday", calendar.weekdays, advice)
    if given.month:
        if (month := find(calendar.months, given.month)) is None:
            advice = "" if calendar.months else "The table's setup names no months."
            raise unknown(given.month, "a month", names(calendar.months), advice)
        if given.day > month.days:
            raise Refusal(f"There is no {given.day} {month.name}: it has {counted(month.days, 'day')}.")


def _given(items: list[str], most: int, what: str) -> list[str]:
    given = [tidy(item) for item in items if item.strip()]
    if len(given) > most:
        raise Refusal(f"The limit is {most} {what}.")
    return [] if [item.lower() for item in given] == ["none"] else given


def _month(text: str) -> Month:
    if not (found := MONTH.fullmatch(label(text, limits.PHRASE))):
        raise Refusal(f"{quoted(text)} needs its number of days, as in Frost:30,Thaw:31.")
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
