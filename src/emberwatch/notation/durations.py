"""Lengths of time, and times of day."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from emberwatch.model import clock, limits
from emberwatch.model.calendar import NUMBERED
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import amounts, ranges
from emberwatch.notation.amounts import Amount, Roll
from emberwatch.notation.numbers import DECIMAL
from emberwatch.notation.symbols import tidy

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

RollAmount = Callable[[Amount], Roll]


def duration(
    text: str,
    least: int = 1,
    most: int = limits.DURATION,
    roll: RollAmount | None = None,
    days_in_week: int = NUMBERED.days_in_week,
) -> int:
    """Returns the minutes. Without `roll`, as in a save, nothing is dice: `1d4h` is a day and four hours."""
    minutes_in = {"w": days_in_week * clock.DAY, "d": clock.DAY, "h": clock.HOUR, "m": 1}
    plain = _normalized(text)
    if roll and (both := DAYS_OR_DICE.fullmatch(plain)) and both["sides"] in DIE_SIZES:
        days, sides, unit = both["days"], both["sides"], both["unit"][0]
        raise Refusal(
            f"{quoted(text)} could be days or dice. Say {days}d+{sides}{unit} to add them, "
            f"or ({days}d{sides}){unit} to roll."
        )
    is_rolled = roll and re.search(r"\d ?d\d+ [a-z]", plain)
    if not is_rolled and (parts := _parts(plain)):
        minutes = sum((count * minutes_in[unit] for unit, count in parts.items()), Fraction(0))
    elif roll and (counted := _amount_and_unit(plain)):
        amount = amounts.read(counted[0])
        minutes = Fraction(math.floor(roll(amount).exact * minutes_in[counted[1]]))
        if amount.dice:
            minutes = max(minutes, Fraction(least))
    else:
        raise Refusal(f"{quoted(text)} is not a duration. Give units, as in 20m, 3h, 7h30m or 2d.")
    if minutes.denominator > 1:
        raise Refusal(f"{quoted(text)} is not a whole number of minutes.")
    if not least <= minutes <= most:
        allowed = f"from {clock.span(least)} to {clock.span(most)}"
        raise Refusal(f"{quoted(text)} is not a duration {allowed}. {ranges.advice(text)}".strip())
    return int(minutes)


def is_duration(text: str) -> bool:
    plain = _normalized(text)
    return bool(_parts(plain) or _amount_and_unit(plain))


def rounds(text: str) -> str | None:
    """Returns the amount in `3r` or `1d4 rounds`."""
    found = ROUNDS.fullmatch(_normalized(text))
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
    """Returns whether it is written as a time of day, even if no clock shows it."""
    plain = tidy(text).lower()
    return plain in NAMED_TIMES or bool(TIME.fullmatch(plain))


def _normalized(text: str) -> str:
    """Returns `1 hour` for `an hour`, and nothing for a text too long to be a duration."""
    plain = tidy(text).lower()
    if len(plain) > amounts.LONGEST:
        return ""
    first, space, rest = re.sub("^an? ", "1 ", re.sub("^half an? ", "0.5 ", plain)).partition(" ")
    plain = f"{DIGITS.get(first, first)}{space}{rest}"
    found = FORTNIGHTS.fullmatch(plain)
    return f"{14 * int(found[1] or 1)} days" if found else plain


def _parts(plain: str) -> dict[str, Fraction]:
    """Returns the number of each unit in `1h30` or `2d 6h`, or nothing if it is not written so."""
    if plain == "0":
        return {"m": Fraction(0)}
    if found := re.fullmatch(r"(\d{1,12}):([0-5]\d)", plain):
        return {"h": Fraction(found[1]), "m": Fraction(found[2])}
    found = PARTS.fullmatch(plain)
    if not found or (found["odd"] and (not found["h"] or found["m"])):
        return {}
    counts = {unit: found[unit] for unit in UNITS} | {"m": found["m"] or found["odd"]}
    return {unit: Fraction(count.replace(",", "")) for unit, count in counts.items() if count}


def _amount_and_unit(plain: str) -> tuple[str, str] | None:
    """Returns `1d4+1` and `h` for `1d4+1 hours`."""
    found = COUNTED.fullmatch(plain)
    if not found or found["amount"].startswith(("+", "-")) or not amounts.is_arithmetic(found["amount"]):
        return None
    return found["amount"], found["unit"][0]
