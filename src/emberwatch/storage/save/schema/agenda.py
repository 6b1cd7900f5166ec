"""The keys of `[agenda]`. Days are written by number, so that a change of calendar moves no event."""

from functools import lru_cache
from typing import Any

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.appointment import Appointment, Interval
from emberwatch.model.calendar import Calendar
from emberwatch.model.refusal import Refusal
from emberwatch.notation import chances, moments
from emberwatch.rules.chance.dice import SEEDS
from emberwatch.storage.save.data import STALE, Data
from emberwatch.storage.save.schema.codecs import NOTE, TALLY_FROM_1, TIME, lower_keys, number, typed
from emberwatch.storage.save.schema.records import Record, SaveKey


@lru_cache(maxsize=1)
def event_record(today: int, calendar: Calendar) -> Record[Appointment]:
    """Returns the keys of an event, whose dates are read from this day on."""

    def read_day(written: str) -> int:
        is_date = calendar.is_named and _is_a_date(written)
        return moments.day_of(written, today, calendar) if is_date else TALLY_FROM_1.read(written)

    def read_every(written: str) -> Interval:
        return moments.interval(written, calendar, lambda length: notation.duration(length, 1, clock.END))

    return Record(
        Appointment,
        SaveKey("day", typed(read_day), "at", get=lambda event: clock.day(event.at)),
        SaveKey("time", TIME, default=clock.START, get=lambda event: event.at, always=True),
        SaveKey("every", typed(read_every), get=_write_every),
        SaveKey("on", number(1, limits.DAYS_IN_MONTH)),
        SaveKey("chance", typed(chances.chance, write=str)),
        SaveKey("draw", NOTE),
        SaveKey("seed", number(0, SEEDS)),
        SaveKey("result", NOTE),
        build=_build_event,
    )


def read(data: object, now: int, calendar: Calendar) -> tuple[Appointment, ...]:
    return event_record(clock.day(now), calendar).by_name(most=limits.EVENTS).read(data)


def write(agenda: tuple[Appointment, ...]) -> object:
    return _WRITTEN.write(agenda)


def with_dates_stale(agenda: Data, written: Data) -> Data:
    """Marks each date and week to be rewritten in days, as it would shift with the calendar."""
    events = dict(agenda)
    for key, event in written.items():
        name, own = notation.label(key), lower_keys(event)
        if _is_a_date(own["day"]):
            events[name] = events[name] | {"day": STALE}
        if "week" in str(own.get("every")).lower():
            events[name] = events[name] | {"every": STALE}
    return events


def _build_event(name: str, at: int, time: int, every: Interval | None = None, **others: Any) -> Appointment:
    event = Appointment(name, clock.at(at, time), **others).recurring(every or Interval(0))
    if "on" in others and not event.keeps_its_date:
        raise Refusal("on is only for an event that comes every so many months or years. Take it out.")
    return event


def _write_every(event: Appointment) -> str | None:
    return str(event.interval) if event.recurs else None


def _is_a_date(written: object) -> bool:
    return any(map(str.isalpha, str(written)))


_WRITTEN = event_record(1, Calendar()).by_name()
