"""The clock: minutes since midnight at the start of day 1 (T1)."""

from functools import lru_cache

from emberwatch.model import limits

HOUR = 60
PHASE = 6 * HOUR
DAY = 24 * HOUR
START = 6 * HOUR
END = limits.TALLY * DAY
PHASES = ("night", "morning", "afternoon", "evening")


def at(day: int, minute: int) -> int:
    return (day - 1) * DAY + minute


def day(clock: int) -> int:
    return clock // DAY + 1


def time(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR:02}"


def moment(clock: int) -> str:
    return f"day {day(clock)} {time(clock)}"


def phase(clock: int) -> str:
    return PHASES[clock % DAY // PHASE]


def phase_start(clock: int) -> int:
    return clock - clock % PHASE


def until_next_phase(clock: int) -> int:
    return PHASE - clock % PHASE


@lru_cache(maxsize=4096)
def span(minutes: int) -> str:
    """Returns a duration as it is typed: `7h30m`. Anything up to two days is given in hours."""
    days, rest = divmod(minutes, DAY) if minutes >= 2 * DAY else (0, minutes)
    parts = zip((days, *divmod(rest, HOUR)), "dhm", strict=True)
    return "".join(f"{number}{unit}" for number, unit in parts if number) or "0m"
