"""The arithmetic of years with months, festivals and leap days.

Days are counted from 0, the first day of year 1. Months are counted likewise, and festivals are not months.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from emberwatch.model.text import fold
from emberwatch.model.value import Value


class Month(Value, frozen=True):
    """A month, or a festival: one day that is outside every month and week."""

    name: str
    days: int
    is_festival: bool = False

    def __str__(self) -> str:
        return self.name if self.is_festival else f"{self.name}:{self.days}"


class Leap(Value, frozen=True):
    """The month that gains a day in a leap year, or the festival that comes only then.

    A leap year divides by the first number. Each further number is an exception to the one before it.
    """

    name: str
    years: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.name}:{'/'.join(map(str, self.years))}"


class PlaceInYear(NamedTuple):
    year: int
    part: int  # the index of its month or festival
    day: int  # of that, from 1


class Years:
    def __init__(self, parts: tuple[Month, ...], leap: Leap | None) -> None:
        self._leap_years = leap.years if leap else ()
        leaps = [leap is not None and fold(it.name) == fold(leap.name) for it in parts]
        common = [it.days - (leaps[at] and it.is_festival) for at, it in enumerate(parts)]
        lengths = common, [days + extra for days, extra in zip(common, leaps, strict=True)]
        self._months = [at for at, it in enumerate(parts) if not it.is_festival]
        # The days before each part: in a common year, and in a leap year.
        self._days = [_totals(each) for each in lengths]
        self._weekdays = [
            _totals(0 if it.is_festival else days for it, days in zip(parts, each, strict=True))
            for each in lengths
        ]

    @property
    def common_length(self) -> int:
        return self._days[0][-1]

    def days_of(self, year: int, part: int) -> range:
        """Returns the days of a month or festival. A leap festival has none in a common year."""
        return range(self._before(self._days, year, part), self._before(self._days, year, part + 1))

    def longest(self, part: int) -> int:
        return self._days[1][part + 1] - self._days[1][part]

    def place(self, day: int) -> PlaceInYear:
        cycle = self._leap_years[-1] if self._leap_years else 1
        year = day * cycle // self._before(self._days, cycle + 1) + 1  # near enough, by the mean year
        while (first := self._before(self._days, year)) > day:
            year -= 1
        while (following := self._before(self._days, year + 1)) <= day:
            year, first = year + 1, following
        starts = self._days[following - first - self.common_length]
        part = bisect_right(starts, day - first) - 1
        return PlaceInYear(year, part, day - first - starts[part] + 1)

    def weekdays_before(self, day: int) -> int:
        """Returns how many earlier days belong to a week."""
        year, part, day_of_month = self.place(day)
        return self._before(self._weekdays, year, part) + day_of_month - 1

    def month_at(self, day: int) -> int:
        """Returns the count of the month that holds this day, or that its festival follows."""
        year, part, _ = self.place(day)
        return (year - 1) * len(self._months) + bisect_right(self._months, part) - 1

    def days_of_month(self, count: int) -> range:
        years, index = divmod(count, len(self._months))
        return self.days_of(years + 1, self._months[index])

    def _before(self, totals: list[list[int]], year: int, part: int = 0) -> int:
        common, leap = totals
        if not self._leap_years:
            return (year - 1) * common[-1] + common[part]
        leaps = self._leaps_up_to(year - 1)
        into_year = totals[self._leaps_up_to(year) - leaps][part]
        return (year - 1) * common[-1] + leaps * (leap[-1] - common[-1]) + into_year

    def _leaps_up_to(self, year: int) -> int:
        return sum((-1) ** at * (year // every) for at, every in enumerate(self._leap_years))


def _totals(lengths: Iterable[int]) -> list[int]:
    return list(accumulate(lengths, initial=0))
