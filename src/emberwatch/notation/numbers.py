"""Numbers, and the values made of them."""

import re
from decimal import Decimal

from emberwatch.model import limits
from emberwatch.model.health_sheet import DICE, FOE_DICE, Cap
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted
from emberwatch.model.vitality_sheet import MOST_VITAL, VITALS
from emberwatch.notation.symbols import tidy

WHOLE = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12})(?!\d)"  # 1200 or 1,200
PLACES = 6
DECIMAL = rf"(?:(?:{WHOLE})?\.\d{{1,{PLACES}}}(?!\d)|{WHOLE})"


def number(text: str, least: int = 0, most: int = limits.AMOUNT) -> int:
    if found := re.fullmatch(rf"([+-]?) ?({WHOLE})", tidy(text)):
        value = int(found[1] + found[2].replace(",", ""))
        if least <= value <= most:
            return value
    raise out_of_range(text, least, most)


def out_of_range(text: str, least: int, most: int) -> Refusal:
    return Refusal(f"{quoted(text)} is not a whole number from {least} to {most}.")


def initiative(text: str) -> Decimal:
    found = re.fullmatch(rf"([+-]?) ?({DECIMAL})", tidy(text))
    if found and abs(value := Decimal(found[1] + found[2].replace(",", ""))) <= limits.TALLY:
        return value
    raise Refusal(f"{quoted(text)} is not an initiative, such as 15 or 15.2.")


def plain(value: Decimal) -> int | float:
    """Returns the number as TOML and JSON write it."""
    return int(value) if value == int(value) else float(value)


def die(text: str) -> int:
    found = re.fullmatch(r"(?:1? ?d ?)?(\d{1,2})", tidy(text).lower())
    if not found or int(found[1]) not in FOE_DICE:
        usual, others = listed(f"d{it}" for it in DICE), listed(f"d{it}" for it in FOE_DICE if it not in DICE)
        raise Refusal(f"{quoted(text)} is not an Ability die. Choose {usual}, or for a foe {others}.")
    return int(found[1])


def out_of(text: str) -> tuple[str, str] | None:
    """Returns the two numbers of `12/20` or `12 of 20`."""
    found = re.fullmatch(rf"({WHOLE}) ?(?:/|of) ?({WHOLE})", tidy(text), re.IGNORECASE)
    return (found[1], found[2]) if found else None


def cap(text: str) -> Cap:
    hp, slash, stamina = tidy(text).partition("/")
    if not slash:
        raise Refusal(f"{quoted(text)} is not HP/Stamina, as in 4/1.")
    return Cap(number(hp), number(stamina))


def vitals(scores: list[str]) -> tuple[int, ...]:
    if len(scores) != VITALS:
        raise Refusal(f"There are five Core Vitals, as in 3,2,4,1,2; this has {len(scores)}.")
    return tuple(number(score, 1, MOST_VITAL) for score in scores)
