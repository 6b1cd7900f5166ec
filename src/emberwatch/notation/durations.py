"""Lengths of time, and times of day."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import amounts
from emberwatch.notation.amounts import Amount, Roll
from emberwatch.notation.numbers import DECIMAL
from emberwatch.notation.symbols import tidy

MINUTES = {"w": 7 * clock.DAY, "d": clock.DAY, "h": clock.HOUR, "m": 1}
UNITS = {"w": "w(?:eeks?|ks?)?", "d": "d(?:ays?)?", "h": "h(?:ours?|rs?)?", "m": "m(?:inutes?|ins?)?"}
BETWEEN = r"\.?(?: ?[+,]? ?(?:and )?(?=[\d.])|$)"
PARTS = re.compile(
    "".join(rf"(?:(?P<{unit}>{DECIMAL}) ?{spelled}{BETWEEN})?" for unit, spelled in UNITS.items())
    + r"(?P<odd>[0-5]?\d)?"  # the minutes of 1h30
)
COUNTED = re.compile(rf"(?P<amount>.*?[\d)%!]) ?(?P<unit>{'|'.join(UNITS.values())})\.?")
ROUNDS = re.compile(r"(.*?[\d)%!]) ?r(?:ounds?|nds?)?\.?")
DAYS_OR_DICE = re.compile(rf"(?P<days>\d+)d(?P<sides>\d+)(?P<unit>{UNITS['h']}|{UNITS['m']})\.?")
COUNTS = "one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(COUNTS.split(), start=1)}
FORTNIGHTS = re.compile(r"(?:(\d{1,4}) ?)?fortnights?")
DIE_SIZES = ("4", "6", "8", "10", "12", "20", "100")
TIME = re.compile(r"(\d{1,2})(?::(\d\d)(?::\d\d(?:\.\d+)?)?|(?:\.(\d\d))?(?= ?[ap]))(?: ?([ap])\.?m\.?)?")
NAMED_TIMES = {
    "midnight": 0,
    **dict.fromkeys(["dawn", "sunrise", "morning"], 6 * clock.HOUR),
    **dict.fromkeys(["noon", "midday", "afternoon"], 12 * clock.HOUR),
    **dict.fromkeys(["dusk", "sunset", "evening"], 18 * clock.HOUR),
}

Roller = Callable[[Amount], Roll]


def duration(text: str, least: int = 1, most: int = limits.DURATION, roll: Roller | None = None) -> int:
    """In minutes. Without `roll`, as in a save, nothing is dice: `1d4h` is a day and four hours."""
    plain = _spelled_out(text)
    if roll and (both := DAYS_OR_DICE.fullmatch(plain)) and both["sides"] in DIE_SIZES:
        days, sides, unit = both["days"], both["sides"], both["unit"][0]
        raise Refusal(
            f"{quoted(text)} could be days or dice. Say {days}d+{sides}{unit} to add them, "
            f"or ({days}d{sides}){unit} to roll."
        )
    minutes = None if roll and re.search(r"\d ?d\d+ [a-z]", plain) else _added_up(plain)
    if minutes is None and roll and (counted := _counted(plain)):
        amount, unit_minutes = counted
        minutes = Fraction(math.floor(roll(amount).exact * unit_minutes))
        if amount.dice:
            minutes = max(minutes, Fraction(least))
    if minutes is None:
        raise Refusal(f"{quoted(text)} is not a duration. Give units, as in 20m, 3h, 7h30m or 2d.")
    if minutes.denominator > 1:
        raise Refusal(f"{quoted(text)} is not a whole number of minutes.")
    if not least <= minutes <= most:
        raise Refusal(f"{quoted(text)} is not a duration from {clock.span(least)} to {clock.span(most)}.")
    return int(minutes)


def is_duration(text: str) -> bool:
    plain = _spelled_out(text)
    return _added_up(plain) is not None or _counted(plain) is not None


def rounds(text: str) -> str | None:
    """The amount in `3r` or `1d4 rounds`."""
    found = ROUNDS.fullmatch(_spelled_out(text))
    return found[1] if found else None


def time_of_day(text: str) -> int:
    plain = tidy(text).lower()
    if plain in NAMED_TIMES:
        return NAMED_TIMES[plain]
    if found := TIME.fullmatch(plain):
        hour, minute, half = int(found[1]), int(found[2] or found[3] or 0), found[4]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return (hour % 12 + (12 if half == "p" else 0) if half else hour) * clock.HOUR + minute
    raise Refusal(f'{quoted(text)} is not a time of day from "00:00" to "23:59".')


def is_time_of_day(text: str) -> bool:
    """Whether it is written as one, even if no clock shows it."""
    plain = tidy(text).lower()
    return plain in NAMED_TIMES or bool(TIME.fullmatch(plain))


def _spelled_out(text: str) -> str:
    """`1 hour` for `an hour`. Text too long to be a duration gives nothing to read."""
    plain = tidy(text).lower()
    if len(plain) > amounts.LONGEST:
        return ""
    first, space, rest = re.sub("^an? ", "1 ", re.sub("^half an? ", "0.5 ", plain)).partition(" ")
    plain = f"{DIGITS.get(first, first)}{space}{rest}"
    found = FORTNIGHTS.fullmatch(plain)
    return f"{14 * int(found[1] or 1)} days" if found else plain


def _added_up(plain: str) -> Fraction | None:
    if plain == "0":
        return Fraction(0)
    if found := re.fullmatch(r"(\d{1,12}):([0-5]\d)", plain):
        return Fraction(int(found[1]) * clock.HOUR + int(found[2]))
    found = PARTS.fullmatch(plain)
    if not plain or not found or (found["odd"] and (not found["h"] or found["m"])):
        return None
    parts = (Fraction(found[unit].replace(",", "")) * each for unit, each in MINUTES.items() if found[unit])
    return sum(parts, Fraction(found["odd"] or 0))


def _counted(plain: str) -> tuple[Amount, int] | None:
    """Dice or arithmetic before one unit: `1d4+1 hours`."""
    found = COUNTED.fullmatch(plain)
    if not found or found["amount"].startswith(("+", "-")) or not amounts.is_arithmetic(found["amount"]):
        return None
    return amounts.read(found["amount"]), MINUTES[found["unit"][0]]
