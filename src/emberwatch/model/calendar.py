"""A table's own months and weekdays, and the one place where a day is put into words."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

from emberwatch.model import clock
from emberwatch.model.text import fold
from emberwatch.model.value import Value, find
from emberwatch.model.years import Leap, Month, Years


class Date(Value, frozen=True):
    """A date as it is written, so any part may be missing."""

    day: int = 0  # of the month; a festival has none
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
    leap: Leap | None = None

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
        place = self._years.place(number + self._offset)
        month, year = self.months[place.part], None if self.start.year is None else place.year
        return Date(0, month.name, year) if month.is_festival else Date(place.day, month.name, year, weekday)

    def year_of(self, number: int) -> int:
        """Returns this day's year. Where no years are counted, day 1 is in year 1."""
        return self._years.place(number + self._offset).year

    def days_of(self, month: str, year: int) -> range:
        """Returns the numbers of the days of a month or festival in that year, of which it may have none."""
        return self._numbered(self._years.days_of(year, self._index(month)))

    def number(self, date: Date, year: int) -> int | None:
        """Returns the number of the day with this date in that year, if it has one."""
        days = self.days_of(date.month, year)
        return days[max(0, date.day - 1)] if len(days) >= max(1, date.day) else None

    def most_days_in(self, month: str) -> int:
        return self._years.longest(self._index(month))

    def is_festival(self, name: str) -> bool:
        month = find(self.months, name)
        return month is not None and month.is_festival

    def month_of(self, number: int) -> range:
        """Returns the numbers of the days in the month that holds this one, or that its festival follows."""
        return next(self.months_from(number))

    def months_from(self, number: int, step: int = 1, near: int | None = None) -> Iterator[range]:
        """Yields the days of this day's month and of every `step`th after it, skipping to `near` if given."""
        first, wanted = (self._years.month_at(it + self._offset) for it in (number, near or number))
        for month in count(wanted - (wanted - first) % step, step):
            yield self._numbered(self._years.days_of_month(month))

    def years_from(self, number: int, step: int, near: int) -> Iterator[range]:
        """Yields the days of this day's month or festival in every `step`th year, skipping to `near`."""
        (first, part, _), wanted = self._years.place(number + self._offset), self.year_of(near)
        for year in count(wanted - (wanted - first) % step, step):
            yield self._numbered(self._years.days_of(year, part))

    def place_in_week(self, number: int) -> int:
        """Returns the index of this day's weekday, or for a festival that of the next day to have one."""
        return (self._weekdays_before(number) + self._week_offset) % len(self.weekdays)

    @property
    def days_in_week(self) -> int:
        return len(self.weekdays) or 7

    @property
    def days_in_year(self) -> int:
        """Returns the length of a year with no leap day."""
        return self._years.common_length

    @cached_property
    def dates_fix_weekdays(self) -> bool:
        """Returns whether a date tells its weekday: in our own years, or in whole weeks between festivals."""
        if self.but(start=Date()) == GREGORIAN:
            return self.start.year is not None
        return (
            any(it.is_festival for it in self.months)
            and all(it.is_festival or it.days % self.days_in_week == 0 for it in self.months)
            and (self.leap is None or self.is_festival(self.leap.name))
        )

    @cached_property
    def _years(self) -> Years:
        return Years(self.months, self.leap)

    @cached_property
    def _offset(self) -> int:
        """Returns what turns a day's number into its count from the start of year 1."""
        start, year = self.start, 1 if self.start.year is None else self.start.year
        first = self._years.days_of(year, self._index(start.month) if start.month else 0).start
        return first + max(1, start.day) - 2

    @cached_property
    def _week_offset(self) -> int:
        weekday = self.start.weekday
        if not weekday and self.dates_fix_weekdays:
            return 0
        wanted = list(map(fold, self.weekdays)).index(fold(weekday)) if weekday else 0
        return wanted - self._weekdays_before(1)

    def _weekdays_before(self, number: int) -> int:
        return self._years.weekdays_before(number + self._offset) if self.months else number

    def _numbered(self, days: range) -> range:
        return range(days.start - self._offset, days.stop - self._offset)

    def _index(self, month: str) -> int:
        return [fold(it.name) for it in self.months].index(fold(month))


NUMBERED = Calendar()
GREGORIAN = Calendar(
    months=(
        *(Month("January", 31), Month("February", 28), Month("March", 31), Month("April", 30)),
        *(Month("May", 31), Month("June", 30), Month("July", 31), Month("August", 31)),
        *(Month("September", 30), Month("October", 31), Month("November", 30), Month("December", 31)),
    ),
    weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    leap=Leap("February", (4, 100, 400)),
)
