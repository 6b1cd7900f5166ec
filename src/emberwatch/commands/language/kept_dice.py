"""Dice that stay dice in a template or an encounter, and are rolled as its creatures arrive."""

from collections.abc import Iterable

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context
from emberwatch.model import limits, why
from emberwatch.model.character import Character
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.events import Event
from emberwatch.notation import amounts, kept_dice
from emberwatch.notation.numbering import unnumbered


def read_count(context: Context, text: str) -> NumberOrDice:
    if kept_dice.has_dice(text):
        return kept_dice.read(text, limits.CHARACTERS)
    return quantities.amount(context, text, most=limits.CHARACTERS)


def rolled(context: Context, kept: NumberOrDice) -> int:
    """Returns the number, or rolls the dice and logs them. A roll counts as at least 1."""
    return kept if isinstance(kept, int) else max(1, context.roll(amounts.read(kept)).total)


def arriving(context: Context, creatures: Iterable[Character]) -> list[Character]:
    """Returns them as they join the roster, each with HP of their own. The log has a line for each kind."""
    arrivals = []
    totals: dict[tuple[str, str], list[str]] = {}
    for each in creatures:
        sheet = each.health
        if sheet and sheet.hp_dice:
            total = max(1, context.throw(amounts.read(sheet.hp_dice)).total)
            totals.setdefault((unnumbered(each.name), sheet.hp_dice), []).append(str(total))
            sheet = sheet.with_hp_rolled(total)
        arrivals.append(each.but(health=sheet, count=None))
    context.rolls += (Event((why.HpRolled(*kind, ", ".join(theirs)),)) for kind, theirs in totals.items())
    return arrivals


COUNT = quantities.numeric("N", read_count)
