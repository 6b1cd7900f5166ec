"""Finding the amount in what a condition brings each turn: the `1d6` of "1d6 fire, save ends"."""

import re
from typing import NamedTuple

from emberwatch.notation import amounts
from emberwatch.notation.symbols import tidy

CLAUSE_END = re.compile(r"[,;:.](?: |$)")
WORD = re.compile(r"[^\W\d_]+")
HEALING = re.compile(r"heal(s|ing)?|(regain|recover|restore)s?|regen\w*")
OF_VITALITY = {"wound", "wounds", "vit"}
POINTS = {"damage", "dmg", "hp", *OF_VITALITY}
# An amount beside one of these is rolled or spent on something else.
NOT_DEALT = {
    *("save", "saves", "saving", "check", "test", "vs", "stamina", "ad", "md"),
    *("round", "rounds", "feet", "ft", "metres", "meters", "squares"),
}


class Written(NamedTuple):
    amount: str
    heals: bool
    in_wounds: bool


def find(text: str) -> Written | None:
    """The first amount that is meant to be dealt. A plain number must stand alone, or say what it is."""
    for clause in CLAUSE_END.split(tidy(text).lower()):
        before, amount, after = _around_amount(clause)
        if not amount or not NOT_DEALT.isdisjoint([*before[-2:], *after[:1]]):
            continue
        words = {*before, *after}
        heals = any(map(HEALING.fullmatch, words))
        if amounts.read(amount).dice or heals or not words or not POINTS.isdisjoint(after[:2]):
            return Written(amount, heals, not OF_VITALITY.isdisjoint(after[:2]))
    return None


def _around_amount(clause: str) -> tuple[list[str], str, list[str]]:
    """The first amount, as long as it can be, between the words before and after it."""
    parts = clause.split()
    for start, part in enumerate(parts):
        if re.match(r"\(*d?\d", part):
            for end in range(len(parts), start, -1):
                if amounts.is_arithmetic(amount := " ".join(parts[start:end])):
                    return WORD.findall(" ".join(parts[:start])), amount, WORD.findall(" ".join(parts[end:]))
    return [], "", []
