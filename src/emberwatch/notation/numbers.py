"""Numbers, and the values made of them."""

import re

from emberwatch.model import limits
from emberwatch.model.health_sheet import DICE, Cap
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted
from emberwatch.model.vitality_sheet import MOST_VITAL, VITALS


def number(text: str, least: int = 0, most: int = limits.AMOUNT) -> int:
    if re.fullmatch(r"[+-]?\d{1,12}", text.strip()) and least <= int(text) <= most:
        return int(text)
    raise Refusal(f"{quoted(text)} is not a whole number from {least} to {most}.")


def die(text: str) -> int:
    found = re.fullmatch(r"(?:1?d)?(\d{1,2})", text.strip().lower())
    if not found or int(found[1]) not in DICE:
        raise Refusal(f"{quoted(text)} is not an Ability die. Choose {listed(f'd{d}' for d in DICE)}.")
    return int(found[1])


def cap(text: str) -> Cap:
    hp, slash, stamina = text.partition("/")
    if not slash:
        raise Refusal(f"{quoted(text)} is not HP/Stamina, as in 4/1.")
    return Cap(number(hp), number(stamina))


def vitals(scores: list[str]) -> tuple[int, ...]:
    if len(scores) != VITALS:
        raise Refusal(f"There are five Core Vitals, as in 3,2,4,1,2; this has {len(scores)}.")
    return tuple(number(score, 1, MOST_VITAL) for score in scores)
