"""The agenda in a few words, the same on the screen and in `show`."""

from itertools import islice
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.appointment import Appointment
from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.notation.notes import markdown
from emberwatch.reports.words import duration
from emberwatch.rules.time import agenda
from emberwatch.rules.time.agenda import Coming

WEEKS_ON_A_PAGE = 4  # where there are no months
NARROWEST_WEEK = 4  # days: shorter weeks go two or more to a row


class Page(NamedTuple):
    """One month of the calendar, laid out in weeks."""

    title: str
    days: range  # with the festivals that follow the month
    weekdays: tuple[str, ...]  # over the columns, if they have names
    rows: list[list[int | None]]  # the numbers of the days
    festivals: range


def listed(campaign: Campaign) -> list[Coming]:
    """Returns each event and timer once: first those that have come, and then the rest by date."""
    due = [Coming(it.at, it.name, it) for it in agenda.waiting(campaign)]
    return due + [
        it
        for it in agenda.coming(campaign)
        if not it.event or not agenda.is_waiting(it.event, campaign.clock)
    ]


def how_soon(minutes: int) -> str:
    """Words a wait, as in `in 5 d 12 h`. Days away, the odd minutes are left out."""
    return f"in {duration(minutes - minutes % clock.HOUR if minutes >= 2 * clock.DAY else minutes)}"


def standing(it: Coming, campaign: Campaign) -> str:
    """Words when it comes and how often, as in `in 3 h, every day`."""
    words = [how_soon(it.at - campaign.clock) if it.at > campaign.clock else "due now"]
    if it.event is None:
        return f"{words[0]}, a timer"
    if it.event.recurs:
        words.append(f"every {agenda.interval(it.event, campaign.calendar)}")
    if it.event.chance:
        words.append(str(it.event.chance))
    if it.event.draw:
        words.append(f"{it.event.draw}: {result(it.event)}" if it.event.result else f"draws {it.event.draw}")
    return ", ".join(words)


def result(event: Appointment) -> str:
    """Returns what it last drew, as plain text."""
    return markdown.prose(event.result).text if event.result else ""


def with_result(event: Appointment) -> str:
    """Words an event and what it drew, as in `Weather: Sleet`."""
    return f"{event.name}: {result(event)}" if event.result else event.name


def on_day(campaign: Campaign, day: int) -> list[Coming]:
    """Returns what is still to come or to be settled on that day, each at its first time."""
    start, end = clock.at(day, -1), clock.at(day + 1, -1)
    found = [it for it in listed(campaign) if it.event is None and start < it.at <= end]
    for event in campaign.agenda:
        if times := agenda.times(event, campaign.calendar, start, end):
            found.append(Coming(times[0], event.name, event))
    return sorted(found, key=lambda it: it.at)


def page(calendar: Calendar, day: int) -> Page:
    """Returns the month that holds this day, or its four weeks."""
    weeks = -(-NARROWEST_WEEK // calendar.days_in_week)
    columns = weeks * calendar.days_in_week
    if calendar.months:
        days, following = islice(calendar.months_from(day), 2)
        title, festivals = str(calendar.date(days[0]).but(day=0, weekday="")), range(days.stop, following[0])
    else:
        size = WEEKS_ON_A_PAGE * columns
        first = day - (day - 1) % size
        days, title = range(first, first + size), f"Days {first} to {first + size - 1}"
        festivals = range(days.stop, days.stop)
    blanks = calendar.place_in_week(days[0]) if calendar.weekdays else 0
    cells = [None if at < 0 else days[at] for at in range(-blanks, len(days))]
    rows = [cells[at : at + columns] for at in range(0, len(cells), columns)]
    return Page(title, range(days.start, festivals.stop), calendar.weekdays * weeks, rows, festivals)


def as_data(campaign: Campaign) -> list[dict[str, object]]:
    return [
        {
            "name": it.name,
            "day": clock.day(it.at),
            "time": clock.time(it.at),
            "date": date(campaign.calendar, it.at),
            "every": _every_as_data(it.event, campaign.calendar),
            "due": it.at <= campaign.clock,
        }
        | _rolls_as_data(it.event)
        for it in listed(campaign)
        if it.event
    ]


def _every_as_data(event: Appointment, calendar: Calendar) -> int | str | None:
    """Returns minutes wherever the interval has one length, and otherwise words such as `3 months`."""
    if event.yearly and not calendar.leap:
        return event.period * calendar.days_in_year * clock.DAY
    return str(event.interval) if event.keeps_its_date else event.every or None


def _rolls_as_data(event: Appointment) -> dict[str, object]:
    if not event.rolls:
        return {}
    chance = event.chance and f"{event.chance.hits}in{event.chance.sides}"
    return {"chance": chance, "draw": event.draw or None, "result": result(event) or None}


def date(calendar: Calendar, minutes: int) -> str | None:
    """Returns the date as `start=` and `at=` take it, or None where days are only numbered."""
    return calendar.day(minutes, weekday=not calendar.months) if calendar.is_named else None
