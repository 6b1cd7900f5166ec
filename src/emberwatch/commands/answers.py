"""Reading a prompt's answer, where one field takes several forms. Any other goes to its command whole."""

import re
from typing import NamedTuple

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.commands.topics.conditions import condition
from emberwatch.commands.topics.roster import add
from emberwatch.model import limits
from emberwatch.notation import amounts, durations, numbers
from emberwatch.notation.symbols import tidy

REST = re.compile(
    r"(?:until )?(?:an? |the next |next )?(short|long|safe|respite)(?:(?<=safe) long)?(?: ?rest)?"
)
CONDITION = re.compile(r"(.+?)(?: ([-+]?\d+))?(?:,? each(?: turn)?[ =:]+(.+))?", re.IGNORECASE)


class Lasting(NamedTuple):
    length: str | None = None
    until: str | None = None  # a kind of rest
    in_rounds: bool = False  # so there is a turn to choose


UNTIL_CLEARED = Lasting()


class NewCondition(NamedTuple):
    name: str
    value: str = ""
    each: str = ""

    def given_to(self, who: Characters, lasting: Lasting = UNTIL_CLEARED) -> Call:
        call = condition(who, self.name, self.value or None, each=self.each or None)
        return call.adding(for_=lasting.length, until=lasting.until)


class NewCounter(NamedTuple):
    name: str
    amount: str  # empty if it has yet to be asked for


def lasting(text: str, in_a_fight: bool) -> Lasting:
    """Reads a condition's length: rounds, time, a rest or nothing. In a fight, a bare amount is rounds."""
    plain = tidy(text).lower()
    if not plain:
        return UNTIL_CLEARED
    if rest := REST.fullmatch("short" if plain in ("rest", "breather") else plain):
        return Lasting(until=rest[1])
    if in_a_fight and amounts.is_arithmetic(plain):
        return Lasting(f"{plain}r", in_rounds=True)
    return Lasting(text, in_rounds=durations.rounds(text) is not None)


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


def add_creatures(template: str, text: str, usual: str = "1") -> Call:
    """Reads how many to add: `4`, `1d4+1`, or `4h` for four hidden. The template's `usual` goes unsaid."""
    count, hidden = re.subn(r"(?<![^\W\d])h(?:idden)?$", "", tidy(text), flags=re.IGNORECASE)
    return add(template, count=None if count.strip() in ("", usual) else count.strip(), hidden=bool(hidden))


def _is_a_count(text: str) -> bool:
    return has_a_maximum(text) or (amounts.is_arithmetic(text) and not tidy(text).startswith(("+", "-")))
