"""Dice notation: `d20`, `3D6+2`, `4d6kh3`, `2d20kl1`, `d%`."""

import re
from random import Random

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import quoted
from emberwatch.model.value import Value
from emberwatch.notation.numbers import number

TERM = r"(?:(\d*)d(\d+|%)(?:k([hl]?)(\d*))?|(\d+))"
LONGEST = 100


class Roll(Value, frozen=True):
    total: int
    working: str  # every die as it fell, the dropped ones in brackets: "[6, 4, 3, (1)] + 2"


def roll(text: str, chance: Random) -> Roll:
    packed = re.sub(r" ?([+-]) ?", r"\1", " ".join(text.lower().split()))
    if len(packed) > LONGEST or not re.fullmatch(rf"{TERM}(?:[+-]{TERM})*", packed):
        raise Refusal(f"{quoted(text)} is not a roll. Try d20, 3d6+2 or 4d6kh3.")
    total, working = 0, []
    with concerning(quoted(text)):
        for term in re.finditer(rf"([+-]?){TERM}", packed):
            sign, count, sides, end, keep, flat = term.groups()
            part = Roll(number(flat), flat) if flat else _throw(count, sides, end, keep, chance)
            total += -part.total if sign == "-" else part.total
            working.append(f"{sign} {part.working}".strip())
    return Roll(total, " ".join(working))


def _throw(count: str, sides: str, end: str | None, keep: str | None, chance: Random) -> Roll:
    dice = number(count or "1", 1, limits.DICE)
    faces = 100 if sides == "%" else number(sides, 1, limits.SIDES)
    keeping = dice if keep is None else number(keep or "1", 1, dice)
    fallen = [chance.randint(1, faces) for _ in range(dice)]
    kept = sorted(range(dice), key=fallen.__getitem__, reverse=end != "l")[:keeping]
    shown = (str(face) if place in kept else f"({face})" for place, face in enumerate(fallen))
    return Roll(sum(fallen[place] for place in kept), f"[{', '.join(shown)}]")
