"""The kinds of argument that several commands share."""

import re
from collections.abc import Callable, Iterable

from emberwatch import notation
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.spec import Param, Suggest
from emberwatch.model import limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.model.value import names


def plain(shown: str, read: Callable[[str], object], *suggestions: str, greedy: bool = False) -> Param:
    """An argument whose meaning does not depend on the campaign."""
    return Param(shown, lambda context, text: read(text), lambda context, who: suggestions, greedy=greedy)


def choice(what: str, words: Iterable[str]) -> Param:
    known = tuple(words)
    return plain("|".join(known), lambda text: notation.one_of(text, what, known), *known)


def label(shown: str, suggest: Suggest, greedy: bool = False) -> Param:
    return Param(shown, lambda context, text: notation.label(text), suggest, greedy=greedy)


def amount(context: Context, text: str, least: int = 1, most: int = limits.AMOUNT) -> int:
    """A number, or dice rolled once for all whom the command names. A roll never comes to less than 0."""
    if not re.search(r"d[\d%]", text, re.IGNORECASE):
        return notation.number(text, least, most)
    total = max(0, context.roll(text))
    if total > most:
        raise Refusal(f"{quoted(text)} came to {total}, and the limit is {most}.")
    return total


def signed_amount(context: Context, text: str) -> int:
    if not text.startswith(("+", "-")):
        raise Refusal(f"{quoted(text)} needs a sign: -2 spends, +2 regains.")
    size = amount(context, text[1:])
    return -size if text[0] == "-" else size


def for_whom(shown: str, read: Callable[[Context, str], object], who: Param) -> Param:
    """`WHO:value`, read as the characters and the value."""

    def read_both(context: Context, text: str) -> tuple[object, object]:
        whom, colon, value = text.rpartition(":")
        if not colon:
            raise Refusal(f"{quoted(text)} should be WHO:{shown}, with a colon.")
        return who.read(context, whom), read(context, value)

    return Param(f"WHO:{shown}", read_both, who.suggest)


def abilities_of(context: Context, who: Characters) -> list[str]:
    return [name for each in who for name in names(each.abilities)]


AMOUNT = Param("N", amount)
AMOUNT_OR_ZERO = Param("N", lambda context, text: amount(context, text, least=0))
SIGNED_AMOUNT = Param("-N|+N", signed_amount)
ABILITY = Param("ABILITY", lambda context, text: text, abilities_of)
DURATION = plain("TIME", notation.duration)
NAME = plain("NAME", notation.name)
YES_OR_NO = plain("yes|no", notation.yes_or_no, "yes", "no")
