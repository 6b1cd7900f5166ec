"""Amounts: numbers and dice, with arithmetic and labels, as in `(2d6 + 3) * 2 fire`."""

import math
import re
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from emberwatch.model.dice import Roller
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import quoted
from emberwatch.notation import dice
from emberwatch.notation.dice import Dice
from emberwatch.notation.numbers import DECIMAL
from emberwatch.notation.symbols import tidy

LONGEST = 200
LARGEST = 10**9
LETTER = r"[^\W\d_]"
WORD = rf"(?!d[\d%]){LETTER}[^\s+\-*/()\[\]=]*"
TOKEN = re.compile(
    rf"(?P<dice>{dice.PATTERN})|(?P<number>{DECIMAL})"
    rf"|\[(?P<tag>[^\[\]]+)\]|\((?P<aside>{WORD}(?:[ -]{WORD})*)\)"
    rf"|(?P<sign>[-+*/()]|(?:x|plus|minus|times)(?!{LETTER}))"
    rf"|(?<= )(?P<word>{WORD}(?:-{WORD})*)|(?P<stray>\S+)",
    re.IGNORECASE,
)
SIGNS = {"x": "*", "times": "*", "plus": "+", "minus": "-"}
# The 7 of `7 (2d4 + 2)`. In `1d8 + 2 (1d10 + 2)` the 2 belongs to the first dice, and is no average.
AVERAGE = re.compile(rf"(^[+-]? ?|plus |(?:\)|{LETTER}) ?\+ ?)\d+ (?=\( ?(?:\d+ ?)?d ?[\d%])", re.IGNORECASE)
LISTED = re.compile(r"[,;] ?(?=d?\d)", re.IGNORECASE)  # the comma of `1d4, 1d4`
ALL_IN_BRACKETS = re.compile(r"^\( ?([^()]*?) ?\)(?=\D*$)")
HIT = re.compile(r"(?:.*\. )?hit: ?(.+?)\.?", re.IGNORECASE)  # as a stat block gives an attack's damage
# These ask for another result, so they are not taken for mere labels.
INSTRUCTIONS = {
    **dict.fromkeys(("half", "halved"), "/2"),
    **dict.fromkeys(("double", "doubled", "twice"), "*2"),
    **dict.fromkeys(("adv", "advantage", "highest"), "kh or dh, as in 2d20kh1"),
    **dict.fromkeys(("dis", "disadv", "disadvantage", "lowest"), "kl or dl, as in 2d20kl1"),
    **dict.fromkeys(("explode", "exploding"), "!, as in d6!"),
}


class Token(NamedTuple):
    text: str
    value: Dice | Fraction | None = None  # a sign has none


class Roll(NamedTuple):
    exact: Fraction
    working: str  # with every die as it fell: "[6, 4, 3, (1)] + 2"

    @property
    def total(self) -> int:
        return math.floor(self.exact)


class Amount(NamedTuple):
    """An amount that has been read, but not yet rolled or worked out."""

    text: str
    tokens: tuple[Token, ...]
    label: str

    @property
    def dice(self) -> int:
        return sum(token.value.number for token in self.tokens if isinstance(token.value, Dice))

    @property
    def is_one_number(self) -> bool:
        operands = [token for token in self.tokens if token.value is not None]
        return not self.dice and len(operands) == 1

    @property
    def is_a_sum(self) -> bool:
        """Returns whether it adds or takes away outside any brackets."""
        depth = 0
        for token in self.tokens:
            depth += {"(": 1, ")": -1}.get(token.text, 0)
            if depth == 0 and token.text in ("+", "-"):
                return True
        return False

    @property
    def divides_by_dice(self) -> bool:
        depth = 0
        divisors: list[int] = []  # the depth of each divisor that has begun and not ended
        for token in self.tokens:
            if divisors and isinstance(token.value, Dice):
                return True
            depth += {"(": 1, ")": -1}.get(token.text, 0)
            if token.text == "/":
                divisors.append(depth)
            elif (token.value is not None or token.text == ")") and divisors[-1:] == [depth]:
                divisors.pop()
        return False

    def roll(self, roller: Roller) -> Roll:
        rolled = _Evaluator(self, roller).sum()
        if abs(rolled.exact) > LARGEST:
            raise Refusal(f"{quoted(self.text)} comes to more than the limit of {LARGEST:,}.")
        return rolled


def read(text: str) -> Amount:
    """Returns an amount that is fit to roll."""
    amount = parse(text)
    if amount.divides_by_dice:
        raise Refusal(
            f"{quoted(amount.text)} would divide by dice. If it lists several attacks, give each on its own, "
            f"or write {amount.text.replace('/', '+')} to roll them all."
        )
    return amount


def parse(text: str) -> Amount:
    """Returns any amount that is well formed, even one that `read` refuses."""
    plain = tidy(text)
    if len(plain) > LONGEST:
        raise Refusal(f"{quoted(plain)} is too long for an amount: the limit is {LONGEST} letters.")
    plain = _without_averages(hit[1] if (hit := HIT.fullmatch(plain)) else plain)
    tokens: list[Token] = []
    labels = []
    for found in TOKEN.finditer(plain):
        if found["dice"]:
            with concerning(quoted(plain)):
                tokens.append(Token(found[0], Dice.read(found)))
        elif found["number"]:
            tokens.append(Token(found[0], Fraction(found[0].replace(",", ""))))
        elif found["sign"]:
            tokens.append(Token(SIGNS.get(found[0].lower(), found[0])))
        elif any(isinstance(it.value, Dice) for it in tokens) and LISTED.match(plain, found.start()):
            raise Refusal(
                f"{quoted(plain)} lists several amounts. Give each on its own, "
                f"or write {LISTED.sub('+', plain)} to add them."
            )
        elif len(tokens) > 1 and tokens[-1].text == "+" and not found["stray"]:
            raise Refusal(
                f"{quoted(found[0])} in {quoted(plain)} is nothing to add. "
                f"Give its dice, as in 1d6 + 1d4 {found[0]}, or leave out the plus to keep it as a label."
            )
        elif found["stray"] or not tokens or tokens[-1].text in "+-*/(":
            raise _not_an_amount(plain)
        else:
            labels.append(found["word"] or found["tag"] or found["aside"])
    label = " ".join(labels)
    for word in re.findall(rf"{LETTER}+", label):
        if instead := INSTRUCTIONS.get(word.lower()):
            raise Refusal(f"{quoted(word)} in {quoted(plain)} would only be a label. Use {instead}.")
    _check_order(plain, tokens)
    return Amount(plain, tuple(tokens), label)


def is_arithmetic(text: str) -> bool:
    """Returns whether all of this is written as an amount, with no label."""
    try:
        return not parse(text).label
    except Refusal:
        return False


def _without_averages(text: str) -> str:
    """Returns `2d4 + 2` for `7 (2d4 + 2)`."""
    shorter, found = AVERAGE.subn(r"\1", text)
    return ALL_IN_BRACKETS.sub(r"\1", shorter) if found else text


def _check_order(text: str, tokens: list[Token]) -> None:
    depth, wants_value = 0, True
    for token in tokens:
        if wants_value and token.text in ("*", "/", ")"):
            raise _not_an_amount(text)
        if not wants_value and token.text not in ("+", "-", "*", "/", ")"):
            raise Refusal(
                f"{quoted(text)} is not one amount. Give one part, or join them with + to add them."
            )
        depth += {"(": 1, ")": -1}.get(token.text, 0)
        if depth < 0:
            raise _not_an_amount(text)
        wants_value = token.value is None and token.text != ")"
    if wants_value or depth:
        raise _not_an_amount(text)


def _not_an_amount(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a whole number or a roll. Try 7, 15/2, 3d6+2 or 4d6kh3.")


class _Evaluator:
    """Evaluates an amount in the usual order of operations. Nothing is rounded on the way."""

    def __init__(self, amount: Amount, roller: Roller) -> None:
        self._text, self._left, self._roller = amount.text, deque(amount.tokens), roller

    def sum(self) -> Roll:
        value, working = self._product()
        for sign in self._signs("+", "-"):
            term = self._product()
            value = value + term.exact if sign == "+" else value - term.exact
            working += f" {sign} {term.working}"
        return Roll(value, working)

    def _product(self) -> Roll:
        value, working = self._factor()
        for sign in self._signs("*", "/"):
            factor = self._factor()
            if sign == "/" and not factor.exact:
                raise Refusal(f"{quoted(self._text)} divides by 0.")
            value = value * factor.exact if sign == "*" else value / factor.exact
            working += f" {sign} {factor.working}"
        return Roll(value, working)

    def _factor(self) -> Roll:
        token = self._left.popleft()
        if isinstance(token.value, Dice):
            total, working = token.value.throw(self._roller)
            return Roll(Fraction(total), working)
        if token.value is not None:
            return Roll(token.value, token.text)
        if token.text == "(":
            inside = self.sum()
            self._left.popleft()
            return Roll(inside.exact, f"({inside.working})")
        signed = self._factor()
        return Roll(-signed.exact if token.text == "-" else signed.exact, token.text + signed.working)

    def _signs(self, *wanted: str) -> Iterator[str]:
        while self._left and self._left[0].text in wanted:
            yield self._left.popleft().text
