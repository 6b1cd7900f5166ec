"""Checks: Abilities, a modifier and a number to reach, as in `DEX+INT+1 vs 10`."""

import re
from typing import NamedTuple

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import numbers
from emberwatch.notation.symbols import tidy

VERSUS = re.compile(r"(.+?),? (?:vs\.?|dc) ?[=:]? ?(\d+)", re.IGNORECASE)
LOOSE_VERSUS = re.compile(r" (?:vs|dc)\b", re.IGNORECASE)
MODIFIER = re.compile(r"(?:^|[+-]) ?\d+ ?(?=[+-]|$)")


class Check(NamedTuple):
    abilities: tuple[str, ...]
    modifier: int = 0
    vs: int | None = None

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{'+'.join(self.abilities)}{modifier}{'' if self.vs is None else f' vs {self.vs}'}"

    def written_out(self, dice: list[str]) -> str:
        """Returns these, one for each Ability, as a sum with the modifier: `d8 + d10 - 1`."""
        sign = "-" if self.modifier < 0 else "+"
        return " + ".join(dice) + (f" {sign} {abs(self.modifier)}" if self.modifier else "")


def read(text: str) -> Check:
    rolled, vs = split_vs(tidy(text))
    if LOOSE_VERSUS.search(rolled):
        raise Refusal(f"{quoted(text)} needs a whole number to reach, as in DEX+INT vs 10.")
    modifier = sum(numbers.number(it, -limits.AMOUNT) for it in MODIFIER.findall(rolled))
    abilities = tuple(name.strip() for name in MODIFIER.sub("", rolled).removeprefix("+").split("+"))
    if not all(abilities) or len(abilities) > limits.ABILITIES:
        raise Refusal(f"{quoted(text)} is not a Check. Join Abilities with +, as in CON+PRE or DEX+INT+1.")
    return Check(abilities, modifier, None if vs is None else numbers.number(vs))


def split_vs(text: str) -> tuple[str, str | None]:
    """Returns what is rolled, and any number to reach that follows it: `Stealth vs 12`."""
    found = VERSUS.fullmatch(text.strip())
    return (found[1], found[2]) if found else (text, None)
