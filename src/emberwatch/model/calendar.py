"""A table's own months and weekdays, and the one place where a day is put into words."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from emberwatch.model import clock
from emberwatch.model.text import fold
from emberwatch.model.value import Value


class Month(Value, frozen=True):
    name: str
    days: int

    def __str__(self) -> str:
        return f"{self.name}:{self.days}"


class Date(Value, frozen=True):
    """A date as it is written, so any part may be missing."""

    day: int = 0  # of the month
    month: str = ""
    year: int | None = None
    weekday: str = ""

    def __str__(self) -> str:
        parts = self.weekday, self.day or "", self.month, "" if self.year is None else self.year
        return " ".join(str(part) for part in parts if part != "")


class Calendar(Value, frozen=True, dict=True):
    """Turns day numbers into dates and back. With no months and no weekdays, days are only numbered."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    start: Date = Date()  # of day 1: by default the first of the first month, and the first weekday

    @property
    def is_named(self) -> bool:
        return bool(self.months or self.weekdays)

    def day(self, minutes: int, weekday: bool = True) -> str:
        """Returns the day of a clock reading: `day 6`, or `Moonday 3 Thaw 412`."""
        number = clock.day(minutes)
        date = self.date(number)
        if self.months:
            return str(date if weekday else date.but(weekday=""))
        return f"{date.weekday}, day {number}" if date.weekday and weekday else f"day {number}"

    def moment(self, minutes: int) -> str:
        """Returns a clock reading as `day 6 18:00` or `3 Thaw 412 18:00`.

        A weekday is given only where there is no month.
        """
        return f"{self.day(minutes, weekday=not self.months)} {clock.time(minutes)}"

    def date(self, number: int) -> Date:
        """Returns the date of the day with this number."""
        weekday = self.weekdays[self.place_in_week(number)] if self.weekdays else ""
        if not self.months:
            return Date(weekday=weekday)
        years, into_year = divmod(number - 1 + self._start_in_year, self.days_in_year)
        index = bisect_right(self._days_before, into_year) - 1
        year = None if self.start.year is None else self.start.year + years
        return Date(into_year - self._days_before[index] + 1, self.months[index].name, year, weekday)

    def number(self, date: Date) -> int:
        """Returns the number of the day with this date. With no year, it is taken to be in that of day 1."""
        years = 0 if date.year is None or self.start.year is None else date.year - self.start.year
        return years * self.days_in_year + self._into_year(date) - self._start_in_year + 1

    def month_of(self, number: int) -> range:
        """Returns the numbers of the days in the month that holds this one."""
        date = self.date(number)
        first = number - date.day + 1
        return range(first, first + next(it.days for it in self.months if it.name == date.month))

    def place_in_week(self, number: int) -> int:
        """Returns the index of this day's weekday."""
        return (number - 1 + self._start_in_week) % len(self.weekdays)

    @property
    def days_in_week(self) -> int:
        return len(self.weekdays) or 7

    @property
    def days_in_year(self) -> int:
        return self._days_before[-1]

    @cached_property
    def _days_before(self) -> list[int]:
        return list(accumulate((month.days for month in self.months), initial=0))

    @cached_property
    def _start_in_year(self) -> int:
        return self._into_year(self.start) if self.start.month else 0

    @cached_property
    def _start_in_week(self) -> int:
        return list(map(fold, self.weekdays)).index(fold(self.start.weekday)) if self.start.weekday else 0

    def _into_year(self, date: Date) -> int:
        index = [fold(month.name) for month in self.months].index(fold(date.month))
        return self._days_before[index] + date.day - 1


NUMBERED = Calendar()
