"""Amounts and lengths of time as arguments. `notation` reads them; here they are rolled and logged."""

from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from emberwatch import notation
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.spec import Param
from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import Shift, find
from emberwatch.notation import amounts, durations, numbers, ranges, symbols
from emberwatch.notation.amounts import Amount, Roll

T = TypeVar("T")


def amount(
    context: Context, text: str, least: int = 1, most: int = limits.AMOUNT, labelled: bool = False
) -> int:
    """Returns the amount, rounded down and rolled once for all whom the command names. A roll stops at 0,
    unless `least` is below that."""
    parsed = read(context, text, labelled)
    if least >= 0 and parsed.text.startswith("-") and parsed.dice:
        raise Refusal(f"{quoted(text)} has a minus sign, which does not belong here.")
    rolled = context.roll(parsed)
    if parsed.is_one_number and not (rolled.exact.denominator == 1 and least <= rolled.total <= most):
        raise numbers.out_of_range(text, least, most)
    total = max(min(least, 0), rolled.total) if parsed.dice else rolled.total
    if total > most:
        raise Refusal(f"{quoted(text)} came to {total}, and the limit is {most}.")
    if total < least and not parsed.dice:
        raise Refusal(
            f"{quoted(text)} came to {total}, and the least is {least}. {ranges.advice(text)}".strip()
        )
    return total


def read(context: Context, text: str, labelled: bool = False) -> Amount:
    parsed = amounts.read(text)
    if parsed.label and not labelled:
        raise Refusal(f"{quoted(parsed.label)} does not belong in {quoted(text)}. Give a number, or dice.")
    if parsed.label and (other := find(context.campaign.characters, parsed.label)):
        raise Refusal(f"{other.name} is a character, not a label. Name everyone first, with commas between.")
    return parsed


def signed_amount(context: Context, text: str, most: int = limits.AMOUNT, labelled: bool = False) -> int:
    """Returns the change. The sign covers all that follows it, so `-d6+1` spends d6+1."""
    sign, size = symbols.split_sign(text)
    if not sign:
        raise Refusal(f"{quoted(text)} needs a sign: -2 spends, +2 regains.")
    parsed = amounts.read(size)
    if sign == "-" and parsed.is_a_sum and not parsed.dice and size[0] not in "+-":
        raise Refusal(f"{quoted(text)} can be read in two ways. To take away all of it, say -({size}).")
    total = amount(context, size, most=most, labelled=labelled)
    return -total if sign == "-" else total


def value(context: Context, text: str, least: int, most: int) -> int:
    """Returns a number to set outright."""
    if symbols.split_sign(text)[0] == "+":
        raise Refusal(f"{quoted(text)} looks like a change, and this takes the new value. Leave off the +.")
    if (pair := numbers.out_of(text)) and _at_most(*pair):
        raise Refusal(f"{quoted(text)} could be a value out of its maximum, or a division. Give one number.")
    return max(least, amount(context, text, least, most))


def value_or_shift(context: Context, text: str, least: int, most: int) -> int | Shift:
    if symbols.split_sign(text)[0]:
        return Shift(signed_amount(context, text, most))
    return value(context, text, least, most)


def daily(context: Context, text: str) -> int:
    """Returns how many are used each day."""
    return value(context, text, 0, limits.AMOUNT)


def initiative(context: Context, parsed: Amount) -> tuple[Decimal, Roll]:
    """Returns the score and its roll. Typed decimals break ties, so they are kept; all else rounds down."""
    rolled = context.throw(parsed)
    if parsed.is_one_number and abs(rolled.exact) > limits.AMOUNT:
        raise Refusal(f"{quoted(parsed.text)} is not an initiative from -{limits.AMOUNT} to {limits.AMOUNT}.")
    exact = round(rolled.exact, numbers.PLACES) if "." in parsed.text else rolled.total
    return Decimal(exact.numerator) / exact.denominator, rolled


def duration(context: Context, text: str, least: int = 1, most: int = limits.DURATION) -> int:
    def roll(parsed: Amount) -> Roll:
        return context.roll(parsed) if parsed.dice else context.throw(parsed)  # 1/2 hour is not rounded

    days_in_week = context.days_in_week or context.campaign.calendar.days_in_week
    return notation.duration(text, least, most, roll, days_in_week)


def duration_or_shift(
    context: Context, text: str, least: int = 1, most: int = limits.DURATION
) -> int | Shift:
    """Returns the minutes in `10m`, or the change in `+10m` or `-10m`."""
    sign, length = symbols.split_sign(text)
    minutes = duration(context, length, least, most)
    return Shift(-minutes if sign == "-" else minutes) if sign else minutes


def time_passing(context: Context, text: str) -> int:
    """Returns the minutes in `+90m`, or until `phase` or the next `18:00`."""
    sign, length = symbols.split_sign(text)
    now = context.campaign.clock
    if sign == "-":
        raise Refusal("The clock only moves on. Undo, or edit day and time in the save.")
    if text.strip().lower() == "phase":
        return clock.until_next_phase(now)
    return length_or_until(context, text) if durations.is_time_of_day(text) else duration(context, length)


def length_or_until(context: Context, text: str) -> int:
    """Returns the minutes in `90m`, or until the next `18:00`."""
    if durations.is_time_of_day(text):
        return (notation.time_of_day(text) - context.campaign.clock) % clock.DAY or clock.DAY
    return duration(context, text)


def days(context: Context, text: str) -> int:
    """Returns the minutes of a duration in which a bare amount counts days."""
    if not (amounts.is_arithmetic(text) or durations.is_duration(symbols.split_sign(text)[1])):
        raise Refusal(f"{quoted(text)} is not a number of days. Say 7, 10d or 2 weeks.")
    return duration(context, f"{text} days" if amounts.is_arithmetic(text) else text)


def fits_amount(_: Context, text: str) -> bool:
    return amounts.is_arithmetic(text)


def fits_duration(_: Context, text: str) -> bool:
    return durations.is_duration(symbols.split_sign(text)[1]) or durations.is_time_of_day(text)


def fits_days(context: Context, text: str) -> bool:
    return fits_amount(context, text) or fits_duration(context, text)


def numeric(shown: str, read: Callable[[Context, str], T], *suggestions: str) -> Param[T]:
    return Param(shown, read, lambda context, who: suggestions, fits=fits_amount, spaced=True)


def shiftable(least: int, most: int, shown: str = "N|+N|-N") -> Param[int | Shift]:
    """Returns a parameter for a new value or, with a sign, a change."""
    return numeric(shown, lambda context, text: value_or_shift(context, text, least, most))


def timed(shown: str, read: Callable[[Context, str], T], *suggestions: str) -> Param[T]:
    return Param(shown, read, lambda context, who: suggestions, fits=fits_duration, spaced=True)


def labelled_amount(*not_labels: str) -> Param[int]:
    """Returns a parameter for `1d8 slashing`. `not_labels` are the words of the command's options."""

    def read_amount(context: Context, text: str) -> int:
        if taken := [word for word in fold(amounts.read(text).label).split() if word in not_labels]:
            raise Refusal(f"{quoted(taken[0])} belongs to an option, which is written as word=value.")
        return amount(context, text, labelled=True)

    return numeric("N", read_amount)


def _at_most(part: str, whole: str) -> bool:
    return int(part.replace(",", "")) <= int(whole.replace(",", ""))


AMOUNT = numeric("N", amount)
SIGNED_AMOUNT = numeric("-N|+N", lambda context, text: signed_amount(context, text, labelled=True))
DURATION = timed("TIME", duration)
