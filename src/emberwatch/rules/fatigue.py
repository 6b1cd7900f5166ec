"""Staying awake, the Checks that it calls for, and what a failed one leaves behind."""

from random import Random

from emberwatch.model import clock, why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Cap
from emberwatch.model.rest_kinds import DAWN
from emberwatch.rules.health import ability_of
from emberwatch.rules.result import Result, result


def stay_awake(character: Character, minutes: int) -> Character:
    """Someone away does not tire. If they rest there, the time counts towards that (A1)."""
    if (away := character.away) and not character.dead:
        if away.rest:
            return character.but(away=away.but(elapsed=away.elapsed + minutes))
        return without_tiring(character, minutes)
    sheet = character.health
    if sheet is None or character.dead or not minutes:
        return character
    later = sheet.but(
        awake=min(sheet.awake + minutes, clock.END) if character.tires else 0,
        since_long_rest=min(sheet.since_long_rest + minutes, clock.DAY),
    )
    if later.awake >= clock.DAY and later.fatigue > sheet.fatigue:
        later = later.but(check_due=True)
    return character.but(health=later)


def without_tiring(character: Character, minutes: int) -> Character:
    if (sheet := character.health) is None:
        return character
    return character.but(health=sheet.but(since_long_rest=min(sheet.since_long_rest + minutes, clock.DAY)))


def sleep_ordinary_nights(character: Character, minutes: int, now: int) -> Character:
    """A day or more that ends `now`, with no fatigue and no recovery (F4). They rise at dawn."""
    character = stay_awake(character, minutes)
    if character.health is None or character.dead or character.away or not character.tires:
        return character
    return character.but(health=character.health.slept().but(awake=max(0, now % clock.DAY - DAWN)))


def check(character: Character, abilities: list[str], chance: Random) -> Result:
    """Rolls the current dice. Judging them is the referee's (F2)."""
    dice = [ability_of(character, name) for name in abilities]
    fallen = [chance.randint(1, ability.die) for ability in dice]
    working = " + ".join(f"{each.name} d{each.die} [{face}]" for each, face in zip(dice, fallen, strict=True))
    return result(character, why.Checked(working, sum(fallen)))


def reduce_recovery(character: Character, cap: Cap | None) -> Result:
    reason = why.ToBeReduced(cap.hp, cap.stamina) if cap else why.NotToBeReduced()
    return result(character.but(health=character.health_sheet().but(reduced=cap)), reason)
