"""Chances, as in `1in6`."""

import re

from emberwatch.model import limits
from emberwatch.model.appointment import Chance
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation.symbols import tidy

CHANCE = re.compile(r"(\d{1,4})(?:[ -]?(?:in|/)[ -]?d?(\d{1,4})| ?%)", re.IGNORECASE)


def chance(text: str) -> Chance:
    """Reads `1in6`, `2 in 6`, `1-in-6`, `1/6` or `15%`."""
    if not (found := CHANCE.fullmatch(tidy(text))):
        raise Refusal(f"{quoted(text)} is not a chance, such as 1in6 or 15%.")
    hits, sides = int(found[1]), int(found[2] or 100)
    if not 1 <= hits <= sides <= limits.SIDES:
        raise Refusal(f"{quoted(text)} is not a chance from 1 in {limits.SIDES} up to certain.")
    return Chance(hits, sides)
