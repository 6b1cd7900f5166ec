"""Rolling a Check, and telling who reached its number (H8)."""

from collections.abc import Sequence

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.dice import Roller
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.notation import checks
from emberwatch.notation.checks import Check
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.sheets.health import ability_of


def roll(character: Character, check: Check, roller: Roller) -> Result:
    """Rolls their current dice. What follows from the result is the referee's to say (F2)."""
    dice = [ability_of(character, name) for name in check.abilities]
    fallen = [roller.roll(ability.die) for ability in dice]
    working = check.written_out(
        [f"{it.name} d{it.die} [{face}]" for it, face in zip(dice, fallen, strict=True)]
    )
    total = sum(fallen) + check.modifier
    return result(character, why.Checked(working, total), verdict(total, check.vs))


def verdict(total: int, vs: int | None) -> Reason | None:
    if vs is None:
        return None
    return why.Reached(vs) if total >= vs else why.FellShort(vs)


def tally(events: Sequence[Event], vs: int) -> Reason:
    """Returns who reached the number, of several who rolled."""
    reached = [it.who for it in events if it.who and it.has(why.Reached)]
    return why.ReachedBy(vs, listed(reached, "and", most=6) or "nobody")


def dice_for(character: Character, name: str) -> str:
    """Returns what they roll for a Check of this name, as in `d8 + d10 + 1`, if it is made of Abilities."""
    try:
        check = checks.read(name)
        return check.written_out([f"d{ability_of(character, it).die}" for it in check.abilities])
    except Refusal:
        return ""
