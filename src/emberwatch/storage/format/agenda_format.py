"""The `[agenda]` table. Days are kept by number, so that a change of calendar moves no event."""

import re
from functools import partial

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.appointment import Appointment
from emberwatch.model.calendar import Calendar
from emberwatch.model.refusal import Refusal
from emberwatch.notation import moments
from emberwatch.notation.moments import MONTH
from emberwatch.storage.format.reading import Table, entries, named, tally_from_1, typed
from emberwatch.storage.toml.merge import Data

KEYS = ("day", "time", "every", "on")


def read(data: object, now: int, calendar: Calendar) -> tuple[Appointment, ...]:
    return named(partial(_read_one, now=now, calendar=calendar), most=limits.EVENTS)(data)


def _read_one(name: str, data: object, now: int, calendar: Calendar) -> Appointment:
    if not isinstance(data, dict):
        raise Refusal('Write it as { day = 6, time = "18:00" }.')
    table = Table(data, KEYS)
    day = table.need("day", typed(_day, now, calendar))
    at = clock.at(day, table.get("time", typed(notation.time_of_day), clock.START))
    every = table.get("every", typed(_every, calendar), 0)
    if every is None:
        on = table.get("on", typed(notation.number, 1, limits.DAYS_IN_MONTH), 0)
        return Appointment(name, at, monthly=True, on=on)
    if "on" in table:
        raise Refusal(f'on is only for an event with every = "{MONTH}". Take it out.')
    return Appointment(name, at, every)


def _day(written: str, now: int, calendar: Calendar) -> int:
    if calendar.is_named and _is_a_date(written):
        return moments.day_of(written, clock.day(now), calendar)
    return tally_from_1(written)


def _every(written: str, calendar: Calendar) -> int | None:
    if written.strip().lower() == MONTH:  # whether there are months is checked with the whole campaign
        return None
    return moments.interval(written, calendar, lambda length: notation.duration(length, 1, clock.END))


def _is_a_date(written: object) -> bool:
    return any(map(str.isalpha, str(written)))


def with_words_as_written(agenda: Data | None, written: object) -> Data | None:
    """A date or a `week` would shift with the clock or the calendar, so a save must replace it by numbers."""
    if not agenda:
        return agenda
    events: Data = dict(agenda)
    for key, event in entries(written).items():
        name, own = notation.label(key), {word.lower(): value for word, value in event.items()}
        words = {"day": own["day"]} if _is_a_date(own["day"]) else {}
        if re.search("(?i)week|year", str(own.get("every"))):
            words["every"] = own["every"]
        events[name] = {**entries(agenda[name]), **words}
    return events


def write(agenda: tuple[Appointment, ...]) -> Data | None:
    return {it.name: _write_one(it) for it in agenda} or None


def _write_one(event: Appointment) -> Data:
    every = clock.span(event.every) if event.every else None
    return {
        "day": clock.day(event.at),
        "time": clock.time(event.at),
        "every": MONTH if event.monthly else every,
        "on": event.on or None,
    }
