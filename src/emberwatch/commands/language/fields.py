"""The FIELD=VALUE words that `add` and `set` share."""

import re
from typing import Any

from emberwatch import notation
from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import YES_OR_NO, choice, plain
from emberwatch.commands.language.spec import Option, Param
from emberwatch.model import clock, limits
from emberwatch.model.character import Sheet, Side
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.model.value import Shift
from emberwatch.model.vitality_sheet import MOST_DICE, SIZES
from emberwatch.notation import cues, kept_dice, stat_block, symbols
from emberwatch.rules.sheets.overrule import Die, Edit

NONE = "none"
LOOKS_LIKE_DIE = re.compile(r"1?d\d+(/d?\d+)?|none", re.IGNORECASE)


def _maximum(most: int) -> Param[int | str]:
    return quantities.numeric(
        "N", lambda context, text: NONE if text.lower() == NONE else quantities.value(context, text, 1, most)
    )


def _max_hp(context: Context, text: str) -> int | str:
    if kept_dice.has_dice(text):
        return kept_dice.read(text, limits.AMOUNT)
    return _maximum(limits.AMOUNT).read(context, text)


def _vit(context: Context, text: str) -> int:
    if symbols.split_sign(text)[0] == "+":
        signed = (
            f"{quoted(text)} looks like a change, but VIT can be below 0, so a sign is part of its value."
        )
        raise Refusal(f"{signed} Give the new VIT, or use restore.", cause=f"{signed} Give the new VIT.")
    return quantities.value(context, text, -limits.TALLY, MOST_DICE)


def _awake(context: Context, text: str) -> int | Shift:
    return quantities.duration_or_shift(context, text, 0, clock.END)


VITALS = Param("3,2,4,1,2", lambda context, text: notation.vitals(symbols.items(text)), spaced=True)
OPTIONS = (
    Option("vitals", VITALS, "The five Core Vitals.", game=Sheet.VITALITY),
    Option(
        "max_vit",
        _maximum(MOST_DICE),
        "Maximum VIT, given directly; `none` takes the sheet off.",
        game=Sheet.VITALITY,
    ),
    Option("size", choice("a Size", SIZES), "Counts only with Core Vitals.", game=Sheet.VITALITY),
    Option("side", choice("a side", Side), "New characters are in the party."),
    Option(
        "max_hp",
        quantities.numeric("N", _max_hp),
        "Maximum HP, given outright; `none` returns to CON. With no Abilities, they have HP alone. "
        "Dice are rolled for each copy that arrives.",
        game=Sheet.HEALTH,
    ),
    Option(
        "hp",
        quantities.shiftable(0, limits.AMOUNT),
        "Current HP. Here and below, a sign makes it a change.",
        game=Sheet.HEALTH,
    ),
    Option("stamina", quantities.shiftable(0, limits.AMOUNT), "Current Stamina.", game=Sheet.HEALTH),
    Option(
        "vit",
        quantities.numeric("N", _vit),
        "Current VIT. `-2` is a value, not a change.",
        game=Sheet.VITALITY,
    ),
    Option("rank", quantities.shiftable(1, limits.TALLY), "Rank.", game=Sheet.HEALTH),
    Option(
        "short_rests",
        quantities.shiftable(0, limits.TALLY),
        "Short Rests since the last Long Rest.",
        game=Sheet.HEALTH,
    ),
    Option("awake", quantities.timed("TIME", _awake), "Time without a Long Rest.", game=Sheet.HEALTH),
    Option("dead", YES_OR_NO, "Dead or alive."),
    Option("fights", YES_OR_NO, "With `no`, they stay out of initiative unless named, as a mule does."),
    Option("hidden", YES_OR_NO, "Hidden from the players."),
    Option("alias", plain("TEXT", notation.alias), 'The only name that players see, until `""` clears it.'),
    Option("note", plain("TEXT", notation.note), "The referee's note."),
    Option("stats", plain("LINES", stat_block.stats), "All their facts, one to a line: `Armour: 2`."),
    Option("attacks", plain("LINES", stat_block.attacks), "All their attacks, likewise: `Sabre: 1d8+2`."),
    Option("cues", plain("LINES", cues.typed), "All their cues, likewise: `at half: morale`."),
)


def read_die(name: str, text: str) -> Die:
    """Reads `d10`, `d8/12` for an Ability that is injured, or `none`."""
    ability = notation.ability_name(name)
    if text.lower() == NONE:
        return Die(ability, None)
    current, slash, healthy = text.rpartition("/")
    return Die(ability, notation.die(healthy), notation.die(current) if slash else None)


def edit(given: dict[str, Any]) -> Edit:
    fields = dict(given)
    bases = [fields.pop(word) for word in ("vitals", "max_vit") if word in fields]
    if len(bases) > 1:
        raise Refusal(
            "Give vitals or max_vit, not both: Maximum VIT comes from one of them.",
            "max_vit",
            "Give this or the Core Vitals, not both. Empty one of them.",
        )
    if isinstance(dice := fields.get("max_hp"), str) and dice != NONE:
        fields |= {"max_hp": kept_dice.middle(dice), "hp_dice": dice}
    return Edit(**fields, basis=bases[0] if bases else None)
