"""Abilities in an attack's dice: the `STR` of `STR+2`, which stands for the attacker's current die."""

import re
from collections.abc import Callable

from emberwatch.notation.symbols import tidy

# A word where a number or a die could stand. A label, such as the FIRE of `1d6 FIRE`, never is.
OPERAND = re.compile(
    r"\[[^\]]*\]|(?P<lead>(?:^|[+*/]|(?<![^\W\d_])-)[ (]*)(?!d[\d%])(?P<name>[^\W\d_]\w*)(?![\w:])",
    re.IGNORECASE,
)
# These are taken in small letters too. Any other Ability is written in capitals, as a sheet shows it.
USUAL = {"CON", "PRE", "STR", "DEX", "INT", "WIS", "CHA"}


def replaced(text: str, die_of: Callable[[str], int]) -> str:
    """Returns the dice with each Ability replaced by its die: `d10+2` for `STR+2`."""

    def die(found: re.Match[str]) -> str:
        name = found["name"] or ""
        is_an_ability = name.isupper() or name.upper() in USUAL
        return f"{found['lead']}d{die_of(name.upper())}" if is_an_ability else found[0]

    return OPERAND.sub(die, tidy(text))


def with_any_die(text: str) -> str:
    """Returns the dice with a d6 for each Ability, to check their form before there is an attacker."""
    return replaced(text, lambda _: 6)
