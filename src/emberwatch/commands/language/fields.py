"""The FIELD=VALUE words that `add` and `set` share."""

import re
from typing import Any

from emberwatch import notation
from emberwatch.commands.language.params import YES_OR_NO, choice, plain
from emberwatch.commands.language.spec import Option, Param
from emberwatch.model import clock, limits
from emberwatch.model.character import Side
from emberwatch.model.refusal import Refusal
from emberwatch.model.vitality_sheet import MOST_DICE, SIZES
from emberwatch.rules.overrule import Die, Edit

NONE = "none"
LOOKS_LIKE_DIE = re.compile(r"1?d\d+(/d?\d+)?|none", re.IGNORECASE)


def _number(least: int, most: int) -> Param:
    return plain("N", lambda text: notation.number(text, least, most))


def _max_vit(text: str) -> int | str:
    return NONE if text.lower() == NONE else notation.number(text, 1, MOST_DICE)


OPTIONS = (
    Option(
        "vitals", plain("3,2,4,1,2", lambda text: notation.vitals(text.split(","))), "The five Core Vitals."
    ),
    Option("max_vit", plain("N", _max_vit), "Maximum VIT, given directly; `none` takes the sheet off."),
    Option("size", choice("a Size", SIZES), "Counts only with Core Vitals."),
    Option("side", choice("a side", Side), "New characters are in the party."),
    Option("hp", _number(0, limits.AMOUNT), "Current HP."),
    Option("stamina", _number(0, limits.AMOUNT), "Current Stamina."),
    Option("vit", _number(-limits.TALLY, MOST_DICE), "Current VIT."),
    Option("rank", _number(1, limits.TALLY), "Rank."),
    Option("short_rests", _number(0, limits.TALLY), "Short Rests since the last Long Rest."),
    Option(
        "awake",
        plain("TIME", lambda text: notation.duration(text, 0, clock.END)),
        "Time without a Long Rest.",
    ),
    Option("dead", YES_OR_NO, "Dead or alive."),
    Option("hidden", YES_OR_NO, "Hidden from the players."),
    Option("note", plain("TEXT", notation.note), "The referee's note."),
)


def read_die(name: str, text: str) -> Die:
    """`d10`, `d8/12` for one that is injured, or `none`."""
    ability = notation.ability_name(name)
    if text.lower() == NONE:
        return Die(ability, None)
    current, slash, healthy = text.rpartition("/")
    return Die(ability, notation.die(healthy), notation.die(current) if slash else None)


def edit(given: dict[str, Any]) -> Edit:
    fields = dict(given)
    bases = [fields.pop(word) for word in ("vitals", "max_vit") if word in fields]
    if len(bases) > 1:
        raise Refusal("Give vitals or max_vit, not both: Maximum VIT comes from one of them.")
    return Edit(**fields, basis=bases[0] if bases else None)
