"""Ranges, as old bestiaries write dice: `2-8` for 2d4. As an amount, one only gets advice."""

import re

from emberwatch.model.text import quoted
from emberwatch.notation.symbols import tidy

# Not after + or -, where it is arithmetic: the 1-2 of 1d8+1-2.
RANGE = re.compile(r"(?:^|[(/*x]) ?((\d{1,4}) ?(?:-+|~|to) ?(\d{1,4}))(?! ?d ?[\d%]|[\d.])", re.IGNORECASE)
SIDES = (6, 4, 8, 10, 12, 20, 3, 2, 100)  # where several fit, the first is the likeliest


def advice(text: str) -> str:
    """Returns what to write for the first range in the text, or nothing if it has none."""
    for written, low, high in RANGE.findall(tidy(text)):
        if int(low) < int(high):
            dice = _dice_for(int(low), int(high))
            return f"{quoted(written)} looks like a range. Write it as dice, such as {dice}."
    return ""


def usual_dice(low: int, high: int) -> str:
    """Returns the dice that give this range, or nothing if it would take a die that nobody owns."""
    dice = _dice_for(low, high) if low < high else ""
    return dice if any(re.search(rf"d{sides}\b", dice) for sides in SIDES) else ""


def _dice_for(low: int, high: int) -> str:
    """Returns dice with these least and greatest totals, and the smallest bonus that allows."""
    spread = high - low
    fitting = [(spread // (sides - 1), sides) for sides in SIDES if spread % (sides - 1) == 0]
    usual = [(count, sides) for count, sides in fitting if count <= max(low, 1)]
    count, sides = min(usual, key=lambda it: abs(low - it[0]), default=(1, spread + 1))
    return f"{count}d{sides}{low - count:+}".removesuffix("+0")
