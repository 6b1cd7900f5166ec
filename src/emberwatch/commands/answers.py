"""From a prompt's answer to a command's words, where one field takes several forms.

Any other answer goes to its command whole, through `syntax.quote`.
"""

import re
from typing import NamedTuple

from emberwatch.commands.language.syntax import quote
from emberwatch.model import limits
from emberwatch.notation import amounts, durations, numbers
from emberwatch.notation.symbols import tidy

REST = re.compile(
    r"(?:until )?(?:an? |the next |next )?(short|long|safe|respite)(?:(?<=safe) long)?(?: ?rest)?"
)
CONDITION = re.compile(r"(.+?)(?: ([-+]?\d+))?(?:,? each(?: turn)?[ =:]+(.+))?", re.IGNORECASE)


class Lasting(NamedTuple):
    words: str
    in_rounds: bool  # so there is a turn to choose


class NewCondition(NamedTuple):
    name: str
    value: str = ""
    each: str = ""

    @property
    def words(self) -> str:
        each = self.each and f"each={quote(self.each)}"
        return " ".join(filter(None, [quote(self.name), self.value and quote(self.value), each]))


class NewCounter(NamedTuple):
    name: str
    amount: str  # empty if it has yet to be asked for


def lasting(text: str, in_a_fight: bool) -> Lasting:
    """Reads a condition's length: rounds, time, a rest or nothing. In a fight, a bare amount is rounds."""
    plain = tidy(text).lower()
    if not plain:
        return Lasting("", False)
    if rest := REST.fullmatch("short" if plain in ("rest", "breather") else plain):
        return Lasting(f"until={rest[1]}", False)
    if in_a_fight and amounts.is_arithmetic(plain):
        return Lasting(f"for={quote(f'{plain}r')}", True)
    return Lasting(f"for={quote(text)}", durations.rounds(text) is not None)


def new_condition(text: str) -> NewCondition:
    """Reads `Stunned`, `Frightened 2`, `Frightened -1` or `Bleeding each 1d4`."""
    found = CONDITION.fullmatch(text.strip())
    return NewCondition(*found.groups("")) if found else NewCondition(text)


def new_counter(text: str) -> NewCounter:
    """Reads `arrows 12/20`, `12 arrows`, or only `arrows`."""
    words = text.split()
    for index in range(1, min(len(words), limits.LABEL)):
        if _is_a_count(after := " ".join(words[index:])):
            return NewCounter(" ".join(words[:index]).removesuffix(":"), after)
    if len(words) > 1 and _is_a_count(words[0]):
        return NewCounter(" ".join(words[1:]), words[0])
    return NewCounter(text, "")


def has_a_maximum(amount: str) -> bool:
    """Returns whether a new counter could refill."""
    return numbers.out_of(amount) is not None


def creatures(text: str) -> str:
    """Reads how many to add: `4`, `1d4+1`, or `4h` for four hidden. One keeps the template's name."""
    count, hidden = re.subn(r"(?<![^\W\d])h(?:idden)?$", "", tidy(text), flags=re.IGNORECASE)
    words = [] if count.strip() in ("", "1") else [f"count={quote(count.strip())}"]
    return " ".join([*words, "hidden=yes"] if hidden else words)


def _is_a_count(text: str) -> bool:
    return has_a_maximum(text) or (amounts.is_arithmetic(text) and not tidy(text).startswith(("+", "-")))
