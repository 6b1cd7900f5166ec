"""The keys that roll."""

from functools import partial

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import dice
from emberwatch.model import used
from emberwatch.ui.prompts.asking import Asking, latest
from emberwatch.ui.state.key import Key


@Key("R", "roll", "Roll dice", dice.roll, footer="roll", also="dice, random")
async def roll(asking: Asking) -> Call:
    usual, *others = latest(asking.session.recent.rolls()) or ["d20"]
    return await asking.call("Roll", dice.roll, usual, "Such as d20, 3d6+2 or 4d6kh3.", others)


@Key("K", "check", "Roll a Check", dice.check, footer="check", also="test, saving throw, skill")
async def check(asking: Asking) -> Call:
    usual, *others = latest([*(it.abilities for it in asking.session.recent.used(used.Check)), *dice.CHECKS])
    make = partial(dice.check, asking.who)
    return await asking.call(
        asking.title,
        make,
        usual,
        "Abilities, joined with +, as in DEX+INT+1 vs 10.",
        others,
    )
