"""A number, or dice that are kept to be rolled later: how many creatures appear, and each one's HP."""

import re
from collections.abc import Callable
from typing import NamedTuple

from emberwatch.model.dice import NumberOrDice
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import amounts, names, numbers

BONUS = re.compile(r"(?<=[\w)!%]) ?([-+]) ?(\d+)$")


class _Fixed(NamedTuple):
    """Dice that all show the face that a function picks, given their sides."""

    face: Callable[[int], int]

    def roll(self, sides: int) -> int:
        return self.face(sides)


def has_dice(text: str) -> bool:
    return amounts.is_arithmetic(text) and amounts.parse(text).dice > 0


def read(text: str, most: int) -> NumberOrDice:
    """Returns a number from 1 to `most`, or dice that cannot come to more."""
    if not has_dice(text):
        return numbers.number(text, 1, most)
    dice = names.without_control_codes(amounts.read(text).text)
    if dice.startswith(("+", "-")):
        raise Refusal(f"{quoted(text)} has a sign, which does not belong here.")
    if (highest := bounds(dice)[1]) > most:
        raise Refusal(f"{quoted(text)} could come to {highest}, and the limit is {most}.")
    return dice


def bounds(kept: NumberOrDice) -> tuple[int, int]:
    """Returns what it comes to with every die lowest, and highest. A roll counts as at least 1."""
    if isinstance(kept, int):
        return kept, kept
    amount = amounts.read(kept)
    totals = [max(1, amount.roll(_Fixed(face)).total) for face in (lambda sides: 1, lambda sides: sides)]
    return min(totals), max(totals)


def middle(kept: NumberOrDice) -> int:
    return sum(bounds(kept)) // 2


def plus(one: NumberOrDice, other: NumberOrDice) -> NumberOrDice:
    """Returns their sum: `1d4+3` for `1d4+2` and 1."""
    if isinstance(one, int):
        return one + other if isinstance(other, int) else plus(other, one)
    if isinstance(other, str):
        return f"{one}+{other}"
    bonus = int(found[1] + found[2]) if (found := BONUS.search(one)) else 0
    return BONUS.sub("", one) + (f"{bonus + other:+}" if bonus + other else "")
