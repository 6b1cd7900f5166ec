"""A moment ahead, as a referee would say it: `18:00`, `day 6 18:00`, `3 Thaw`, `in five days at dusk`."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from emberwatch.model import clock, limits
from emberwatch.model.appointment import Interval, Unit
from emberwatch.model.calendar import Calendar
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.notation import dates, durations, numbers
from emberwatch.notation.names import phrase
from emberwatch.notation.symbols import tidy

ReadDuration = Callable[[str], int]  # reads a duration, which may roll dice

DAY_NUMBER = re.compile(r"(?:\D+ )?day ?(\d\S*)", re.IGNORECASE)  # perhaps after its weekday
DAYS_AWAY = {"today": 0, "tonight": 0, "tomorrow": 1}
ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
MONTHS_OR_YEARS = re.compile(r"(?:(?P<count>a|other|[-\d.]+) ?)?(?P<unit>month|year)s?")
LONGEST_MOMENT = 10  # words


def moment(text: str, now: int, calendar: Calendar, length: ReadDuration | None = None) -> int:
    """Returns the clock's reading then. A day alone means its dawn, and a day's `midnight` ends it."""
    length = length or partial(durations.duration, days_in_week=calendar.days_in_week)
    plain = tidy(phrase(text))
    if ahead := _length_in(plain, calendar):
        return now + length(ahead)
    day, time = _day_and_time(plain.replace(",", " ").split())
    minute = _minute(time or ("dusk" if day.lower() == "tonight" else "dawn"))
    if time and day.lower() in ("", "tonight"):
        return now + ((minute - now) % clock.DAY or clock.DAY)
    if ahead := _length_in(day, calendar):
        at = clock.at(clock.day(now + length(ahead)), minute)
    else:
        at = clock.at(_day_number(day, minute, now, calendar), minute)
    if at <= now:
        raise Refusal(f"It is already {calendar.moment(now)}, so {calendar.moment(at)} is not ahead.")
    return at


def split_off(text: str, now: int, calendar: Calendar) -> tuple[str, str]:
    """Splits `Ransom due in five days at dusk` into a name and a moment, which is empty if there is none."""
    words = text.split()
    for index in range(max(1, len(words) - LONGEST_MOMENT), len(words)):
        start, end = " ".join(words[:index]).rstrip(",:"), " ".join(words[index:]).rstrip(".")
        with suppress(Refusal):
            moment(end, now, calendar, lambda _: clock.DAY)  # no dice are rolled yet
            # The time alone will not do where the day before it was refused.
            return (text, "") if is_moment(words[index - 1], calendar) else (start, end)
    return text, ""


def interval(text: str, calendar: Calendar, length: ReadDuration) -> Interval:
    """Reads `28d`, `week`, `3 months` or `year`. The length of `never` is 0."""
    plain = tidy(text).lower().removeprefix("every ")
    plain = ADVERBS.get(plain, plain)
    if plain in ("", "never", "none"):
        return Interval(0)
    if found := MONTHS_OR_YEARS.fullmatch(_in_digits(plain)):
        unit, many = Unit(found["unit"]), found["count"] or "1"
        if not calendar.months:
            raise Refusal(f"The table's setup names no months, so give a {unit} in days, as in 30d.")
        return Interval(numbers.number({"a": "1", "other": "2"}.get(many, many), 1, limits.YEARS), unit)
    if days := {"week": calendar.days_in_week, "fortnight": 14, "day": 1}.get(plain):
        return Interval(days * clock.DAY)
    return Interval(length(_in_digits("1h" if plain == "hour" else plain)))


def is_moment(text: str, calendar: Calendar) -> bool:
    """Returns whether it is written as a day, rather than as a length or a time of day alone."""
    words = fold(tidy(text)).replace(",", " ").split()
    known = [*DAYS_AWAY, *calendar.weekdays, *(month.name for month in calendar.months)]
    spaced = f" {' '.join(words)} "
    if any(f" {fold(name)} " in spaced for name in known) or spaced.startswith((" day ", " in ")):
        return True
    return all(_day_and_time(words)) and not durations.is_duration(text)


def _length_in(text: str, calendar: Calendar) -> str | None:
    """Returns the duration in `in five days`, `+5d` or `5 days from now`."""
    plain = re.sub(r"^(?:in |\+ ?)|(?: from now| later|'? time)$", "", text.lower())
    if plain == text.lower() and durations.is_time_of_day(plain):
        return None
    plain = _in_digits(plain)
    # Release 2 read these by the calendar too, though its steps replay with 7-day weeks elsewhere.
    if weeks := re.fullmatch(r"(a|\d{1,4}) weeks?", plain):
        return f"{int(weeks[1].replace('a', '1')) * calendar.days_in_week}d"
    return plain if durations.is_duration(plain) else None


def _in_digits(text: str) -> str:
    return " ".join(durations.DIGITS.get(word, word) for word in text.split())


def _day_and_time(words: list[str]) -> tuple[str, str]:
    """Splits the words into a day and a time of day, which may come last or first."""
    for size in 2, 1:
        for day, time in (words[:-size], words[-size:]), (words[size:], words[:size]):
            if durations.is_time_of_day(said := re.sub("(?i)^at ", "", " ".join(time))):
                return re.sub("(?i)(?:^| )at$", "", " ".join(day)), said
    return " ".join(words), ""


def _minute(time: str) -> int:
    return clock.DAY if time.lower() == "midnight" else durations.time_of_day(time)


def _day_number(text: str, minute: int, now: int, calendar: Calendar) -> int:
    plain, today = re.sub("(?i)^(?:on |next )+", "", text), clock.day(now)
    if plain.lower() in DAYS_AWAY:
        return today + DAYS_AWAY[plain.lower()]
    if numbered := DAY_NUMBER.fullmatch(plain):
        return numbers.number(numbered[1], 1, limits.TALLY)
    if not calendar.is_named or not re.search(r"[^\W\d]", plain) or re.match("(?i)in |none$", plain):
        raise Refusal(f"{quoted(text)} is not a day or a time. Say 18:00, day 6 18:00, or in 5 days at dusk.")
    return day_of(plain, today if clock.at(today, minute) > now else today + 1, calendar)


def day_of(text: str, soonest: int, calendar: Calendar) -> int:
    """Returns the number of the day. A weekday, or a date with no year, is the next such day."""
    dates.check_in(calendar, date := dates.with_festival(calendar, dates.date(text)))
    if not date.month:
        return next(day for day in count(soonest) if fold(calendar.date(day).weekday) == fold(date.weekday))
    if date.year is not None and calendar.start.year is None:
        raise Refusal("This calendar counts no years. Leave the year out, or give day 1 one in the setup.")
    years = count(calendar.year_of(soonest)) if date.year is None else [date.year]
    found = (it for year in years if (it := calendar.number(date, year)) is not None)
    number = next(it for it in found if it >= soonest or date.year is not None)
    dates.check_weekday(calendar, number, date)
    return number
