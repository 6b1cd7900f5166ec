"""An event on the referee's agenda. An `Event` is one that has happened, in the log."""

from enum import StrEnum
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.value import Value


class Chance(Value, frozen=True):
    hits: int
    sides: int

    def __str__(self) -> str:
        return f"{self.hits} in {self.sides}"


class Unit(StrEnum):
    MINUTE = "minute"
    MONTH = "month"
    YEAR = "year"


class Interval(NamedTuple):
    """The time between two comings of an event. Months and years are counted, as their lengths differ."""

    length: int
    unit: Unit = Unit.MINUTE

    def __str__(self) -> str:
        if self.unit is Unit.MINUTE:
            return clock.span(self.length)
        return self.unit.value if self.length == 1 else f"{self.length} {self.unit}s"


class Appointment(Value, frozen=True):
    """An event that is still to come.

    From `at` on, it waits in the Due list. Settling drops it, or moves it on to its next time.
    One with a chance comes only when that hits, and moves on by itself when it misses.
    """

    name: str
    at: int
    every: int = 0  # minutes
    monthly: bool = False
    yearly: bool = False
    period: int = 1  # in months or years
    on: int = 0  # the day of the month that it keeps to, while `at` is in a month too short for that
    chance: Chance | None = None
    draw: str = ""  # the name of a random table
    seed: int = 0  # from which all its rolls follow, so that a preview or a pause changes none
    result: str = ""  # of its last draw, as Markdown

    @property
    def recurs(self) -> bool:
        return bool(self.every or self.keeps_its_date)

    @property
    def keeps_its_date(self) -> bool:
        return self.monthly or self.yearly

    @property
    def interval(self) -> Interval:
        if self.keeps_its_date:
            return Interval(self.period, Unit.MONTH if self.monthly else Unit.YEAR)
        return Interval(self.every)

    def recurring(self, interval: Interval) -> "Appointment":
        length, unit = interval
        if unit is Unit.MINUTE:
            return self.but(every=length, monthly=False, yearly=False, period=1, on=0)
        return self.but(every=0, monthly=unit is Unit.MONTH, yearly=unit is Unit.YEAR, period=length)

    @property
    def rolls(self) -> bool:
        return bool(self.chance or self.draw)

    @property
    def stays_in_sight(self) -> bool:
        """Returns whether it is like the weather: drawn every time, never due, and stopping nothing."""
        return bool(self.draw and self.recurs and not self.chance)
