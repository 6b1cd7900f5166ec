"""The values of house rules."""

import re
from fractions import Fraction

from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_rules import ALL, Gain
from emberwatch.model.text import quoted
from emberwatch.notation import durations, numbers
from emberwatch.notation.symbols import tidy

GAIN_WORDS = {"all": ALL, "half": Gain(1, 2), "none": Gain(0)}


def gain(text: str) -> Gain:
    """Reads a share such as `1/3`, a flat number, or `all`."""
    plain = tidy(text).lower()
    if plain in GAIN_WORDS:
        return GAIN_WORDS[plain]
    if re.fullmatch(numbers.WHOLE, plain):
        return Gain(numbers.number(plain))
    if not (found := numbers.out_of(plain)):
        raise Refusal(f"{quoted(text)} is not a share such as 1/3, a whole number, all or book.")
    parts, whole = map(numbers.number, found)
    if not 0 < parts <= whole:
        raise Refusal(f"{quoted(text)} is not a share of the maximum, such as 1/3. For nothing, write 0.")
    return Gain(*Fraction(parts, whole).as_integer_ratio())


def long_rest(text: str) -> int:
    least, most = limits.SHORTEST_LONG_REST, limits.LONGEST_LONG_REST
    minutes = durations.duration(text, least=0)
    if not least <= minutes <= most:
        raise Refusal(
            f"A Long Rest lasts from {clock.span(least)} to {clock.span(most)}, not {clock.span(minutes)}."
        )
    return minutes


def short_rests(text: str) -> int:
    return 0 if tidy(text).lower() == "none" else numbers.number(text, 0, limits.SHORT_RESTS)
