"""The `[agenda]` table. Days are kept by number, so that a change of calendar moves no event."""

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.appointment import Appointment
from emberwatch.model.refusal import Refusal
from emberwatch.notation.moments import MONTH
from emberwatch.storage.format.reading import Table, named, tally_from_1, text, typed
from emberwatch.storage.toml.merge import Data

KEYS = ("day", "time", "every", "on")


def _read_one(name: str, data: object) -> Appointment:
    if not isinstance(data, dict):
        raise Refusal('Write it as { day = 6, time = "18:00" }.')
    table = Table(data, KEYS)
    at = clock.at(
        table.need("day", tally_from_1), table.get("time", typed(notation.time_of_day), clock.START)
    )
    if table.get("every", text, "").strip().lower() == MONTH:
        on = table.get("on", typed(notation.number, 1, limits.DAYS_IN_MONTH), 0)
        return Appointment(name, at, monthly=True, on=on)
    if "on" in table:
        raise Refusal(f'on is only for an event with every = "{MONTH}". Take it out.')
    return Appointment(name, at, table.get("every", typed(notation.duration, 1, clock.END), 0))


read = named(_read_one, most=limits.EVENTS)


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
