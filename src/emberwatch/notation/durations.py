"""Lengths of time, and times of day."""

import re

from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted

DURATION = re.compile(
    r"(?:(\d{1,12})d(?:ays?)?)?(?:(\d{1,12})h(?:ours?|rs?)?)?(?:(\d{1,12})m(?:inutes?|ins?)?)?"
)
TIME = re.compile(r"(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)? ?([ap]m)?")


def duration(text: str, least: int = 1, most: int = limits.DURATION) -> int:
    packed = text.lower().replace(" ", "")
    found = DURATION.fullmatch("0m" if packed == "0" else packed)
    if not found or not any(found.groups()):
        raise Refusal(f"{quoted(text)} is not a duration. Give units, as in 20m, 3h, 7h30m or 2d.")
    days, hours, minutes = (int(part or 0) for part in found.groups())
    total = days * clock.DAY + hours * clock.HOUR + minutes
    if not least <= total <= most:
        raise Refusal(f"{quoted(text)} is not a duration from {clock.span(least)} to {clock.span(most)}.")
    return total


def time_of_day(text: str) -> int:
    if found := TIME.fullmatch(text.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2]), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return (hour % 12 + 12 * (half == "pm") if half else hour) * clock.HOUR + minute
    raise Refusal(f'{quoted(text)} is not a time of day from "00:00" to "23:59".')
