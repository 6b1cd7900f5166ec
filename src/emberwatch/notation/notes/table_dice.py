"""The dice of a random table, and the numbers beside its rows."""

import re
from collections.abc import Sequence
from itertools import product

from emberwatch.model.dice import Roller
from emberwatch.model.random_table import UNBOUNDED, Row
from emberwatch.notation import amounts
from emberwatch.notation.symbols import tidy

DIE = r"(?:[1-9]\d?)?d(?:[1-9]\d{0,2}|1000|00|%)(?!\d)"
DICE = re.compile(rf"(?<!\w){DIE}(?: ?\+ ?{DIE}){{0,3}}(?: ?[+-] ?\d{{1,2}})?(?!\w)", re.IGNORECASE)
DIGITS = re.compile(r"d([468]{2,3})")  # as in d66, where each die gives one digit
NUMBER = r"(-?\d{1,4})\.?"
CLOSED = re.compile(rf"{NUMBER}(?: ?(?:-+|~|to|\.\.+|…) ?{NUMBER})?")
OR_MORE = re.compile(rf"{NUMBER} ?(?:\+|(?:or|and) (?:more|higher|over|above|up))|(?:≥|>=) ?{NUMBER}")
OR_LESS = re.compile(rf"{NUMBER} ?(?:-|(?:or|and) (?:less|lower|under|below))|(?:≤|<=|up to) ?{NUMBER}")
BEYOND = re.compile(rf"([<>]) ?{NUMBER}")
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


def named_in(text: str) -> str:
    """Returns the first dice in a heading or a sentence, or nothing."""
    found = DICE.search(tidy(text))
    dice = found[0].lower().replace(" ", "") if found else ""
    return re.sub(r"(?<!\d)1d", "d", re.sub("d(%|00)", "d100", dice))


def ranges(text: str) -> list[tuple[int, int]]:
    """Returns the lowest and highest of each part of `3`, `4-6, 9` or `11+`; or none, if it is not that."""
    if whole := _range(text := tidy(text).lower()):
        return [whole]
    parts = [_range(part.strip()) for part in re.split(",| or |&", text)]
    return [it for it in parts if it] if all(parts) else []


def _range(text: str) -> tuple[int, int] | None:
    if found := CLOSED.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        if found[2] and high == 0 < low:  # 96-00, or 9-0
            high = 10 ** len(found[2])
        return (low, high) if low <= high else None
    if found := OR_MORE.fullmatch(text):
        return int(found[1] or found[2]), UNBOUNDED
    if found := OR_LESS.fullmatch(text):
        return -UNBOUNDED, int(found[1] or found[2])
    if found := BEYOND.fullmatch(text):
        return (-UNBOUNDED, int(found[2]) - 1) if found[1] == "<" else (int(found[2]) + 1, UNBOUNDED)
    return None


def fitting(rows: Sequence[Row]) -> str:
    """Returns the dice that these rows' numbers imply, or nothing. From 2 to 12 is 2d6, and never flat."""
    low, high = min(it.low for it in rows), max(it.high for it in rows)
    if high == UNBOUNDED:
        least = max(it.low for it in rows)
        high = next((low * sides for sides in USUAL_SIDES if low * sides >= least), 0)
    if low == 1 and 1 < high <= 1000:
        return f"d{high}"
    if low == 0 and high in (9, 99):
        return f"d{high + 1}"
    if low in (11, 111) and DIGITS.fullmatch(f"d{high}"):
        return f"d{high}"
    return next((f"{low}d{sides}" for sides in USUAL_SIDES if 1 < low <= 10 and low * sides == high), "")


def faces(dice: str, rows: Sequence[Row]) -> Sequence[int]:
    """Returns every number that the dice can give, lowest first."""
    if each := digits(dice, rows):
        return [_joined(it) for it in product(*(range(1, sides + 1) for sides in each))]
    amount = _amount(dice, rows)
    return range(amount.roll(_Lowest()).total, amount.roll(_Highest()).total + 1)


def roll(dice: str, rows: Sequence[Row], roller: Roller) -> int:
    if each := digits(dice, rows):
        return _joined([roller.roll(sides) for sides in each])
    return _amount(dice, rows).roll(roller).total


def digits(dice: str, rows: Sequence[Row]) -> list[int]:
    """Returns the sides of each die of a d66. A list of 66 things, from 1, is an ordinary die."""
    found = DIGITS.fullmatch(dice)
    return [int(it) for it in found[1]] if found and not 0 < rows[0].low < 11 else []


def _joined(fallen: Sequence[int]) -> int:
    return int("".join(map(str, fallen)))


def _amount(dice: str, rows: Sequence[Row]) -> amounts.Amount:
    is_from_0 = rows[0].low == 0 and dice == f"d{rows[-1].high + 1}" and dice in ("d10", "d100")
    return amounts.read(f"{dice}-1" if is_from_0 else dice)


class _Lowest:
    def roll(self, sides: int) -> int:
        return 1


class _Highest:
    def roll(self, sides: int) -> int:
        return sides
