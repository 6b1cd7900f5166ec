"""Staying awake, the Checks that it calls for, and what a failed one leaves behind."""

from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Cap, Health
from emberwatch.rules.outcomes.result import Result, result


class Tiring(NamedTuple):
    """Fatigue that someone reaches as time passes."""

    at: int
    level: int  # at that time
    worst: int


def stay_awake(character: Character, minutes: int) -> Character:
    """Adds time awake. Someone away does not tire. If they rest there, the time counts towards that (A1)."""
    away, sheet = character.away, character.health
    if character.dead or not minutes:
        return character
    if away and away.rest:
        return character.but(away=away.but(elapsed=away.elapsed + minutes))
    if sheet is None:
        return character
    since = min(sheet.since_long_rest + minutes, clock.DAY)
    later = sheet.but(
        since_long_rest=since, last_long_rest=sheet.last_long_rest if since < clock.DAY else None
    )
    if not away:
        later = _awake_for(later, minutes) if character.tires else later.but(awake=0, asleep=0)
    return character.but(health=later)


def sleep_on(character: Character, minutes: int) -> Character:
    """Passes minutes of a Long Rest that is yet to be completed. They tire only someone who gets up (F2)."""
    later = stay_awake(character, minutes)
    old, new = character.health, later.health
    if not (old and new and new.awake > old.awake):
        return later
    return later.but(health=new.but(awake=old.awake, asleep=new.awake - old.awake, check_due=old.check_due))


def got_up(character: Character) -> Character:
    """Counts the hours of a Long Rest that they have left unfinished as hours awake."""
    return character.but(health=_awake_for(character.health_sheet(), 0))


def _awake_for(sheet: Health, minutes: int) -> Health:
    later = sheet.but(awake=min(sheet.awake + sheet.asleep + minutes, clock.END), asleep=0)
    return later.but(check_due=True) if later.fatigue > sheet.fatigue else later


def tiring(before: Character, after: Character, now: int) -> Tiring | None:
    """Returns when their fatigue first rose, if it rose between these two states."""
    old, new = before.health, after.health
    if not (old and new and new.awake >= clock.DAY and new.fatigue > old.fatigue):
        return None
    awake_then = clock.DAY + old.fatigue * clock.PHASE
    return Tiring(now - (new.awake - awake_then), old.fatigue + 1, new.fatigue)


def reduce_recovery(character: Character, cap: Cap | None) -> Result:
    reason = why.ToBeReduced(cap.hp, cap.stamina) if cap else why.NotToBeReduced()
    return result(character.but(health=character.health_sheet().but(reduced=cap)), reason)
