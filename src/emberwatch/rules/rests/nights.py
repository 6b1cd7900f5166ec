"""The nights of someone on a journey, left out or away (T3). Each sleeper keeps their own hours."""

from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import DAWN, RestKind
from emberwatch.model.resting import Sleep
from emberwatch.rules.rests import benefit, spacing
from emberwatch.rules.rests.sleeper import Sleeper, usual_length

NO_END = clock.END + DAWN  # for a time whose end is not known, so that every sleep ends at dawn


class Slept(NamedTuple):
    sleeper: Sleeper  # as they wake from the last night, or partway through it
    reasons: tuple[Reason, ...]


def sleep_nights(
    sleeper: Sleeper,
    kind: RestKind,
    until: int,
    stop: int,
    *,
    resuming: bool = False,
    whole_only: bool = False,
    travelling: bool = False,
) -> Slept:
    """Sleeps each night of a time that lasts to `until`, going no further than `stop`."""
    slept = counted = 0
    notes: tuple[Reason, ...] = ()
    if sleeper.left:
        night: Sleep | None = Sleep(sleeper.clock, kind, sleeper.left)
    else:
        night = next_night(sleeper, kind, until, is_first=not resuming)
    while night and night.start < stop and not (whole_only and night.start + night.minutes > stop):
        before, sleeper = sleeper, sleeper.through(night, stop)
        if sleeper.left:
            break
        nights = 1
        if sleeper.character == before.character and sleeper.clock == before.clock + clock.DAY:
            skipped = (stop - sleeper.clock) // clock.DAY  # each would leave them as this one did
            sleeper, nights = sleeper.but(clock=sleeper.clock + skipped * clock.DAY), 1 + skipped
        became = sleeper.last and sleeper.last.kind
        slept, counted = slept + nights, counted + (nights if became and became.at_least(kind) else 0)
        notes = benefit.lasting((*notes, *sleeper.reasons))
        night = next_night(sleeper, kind, until)
    if not slept:
        return Slept(sleeper, sleeper.reasons)
    vitality_only = sleeper.settings.vitality_only
    title, in_camp = kind.named(vitality_only), travelling and kind is RestKind.UNSAFE and not vitality_only
    summary = (
        why.Nights(slept, title, in_camp)
        if slept == counted
        else why.SomeNights(counted, title, in_camp, slept)
    )
    return Slept(sleeper, (summary, *notes, why.Asleep()) if sleeper.left else (summary, *notes))


def next_night(sleeper: Sleeper, kind: RestKind, until: int, is_first: bool = False) -> Sleep | None:
    """Returns their next sleep, if one fits before `until`."""
    rules = sleeper.settings.rules
    now, usual = sleeper.clock, usual_length(kind, [sleeper], rules)
    dawn = now + clock.DAY - (now - DAWN) % clock.DAY
    if now >= dawn - DAWN and _has_just_risen(sleeper):
        dawn += clock.DAY
    if is_first and _goes_late_to_bed(sleeper, dawn - usual, usual, until):
        return Sleep(now, kind, usual)
    lengths = (usual, rules.long_rest) if sleeper.character.health else (usual,)
    for morning in dawn, dawn + clock.DAY:
        for minutes in lengths:
            if now + minutes <= (end := _waking(sleeper, morning, minutes, until)) <= until:
                return Sleep(end - minutes, kind, minutes)
    return None


def _waking(sleeper: Sleeper, dawn: int, minutes: int, until: int) -> int:
    """Returns when a night ends: at dawn, or sooner if that lets a last, unfinished night count too (R5)."""
    early = max(dawn - DAWN + until % clock.DAY, sleeper.clock + minutes)
    earliest = _earliest_to_count(sleeper)
    helps = dawn > until if earliest is None else early >= earliest
    return early if early < dawn and helps else dawn


def _goes_late_to_bed(sleeper: Sleeper, bedtime: int, minutes: int, until: int) -> bool:
    """Returns whether they sleep at once, and so past dawn, on setting out after bedtime."""
    now, character = sleeper.clock, sleeper.character
    if now <= bedtime or not (_earliest_to_count(sleeper) or 0) <= now + minutes <= until:
        return False
    if character.tires:
        return character.health_sheet().awake >= now - bedtime
    return until % clock.DAY >= DAWN  # or else the last night takes this one's place


def _earliest_to_count(sleeper: Sleeper) -> int | None:
    """Returns the earliest that their next Long Rest can end, or None if no limit binds them."""
    sheet = None if sleeper.settings.advisory_limits else sleeper.character.health
    return spacing.next_long_rest(sheet, sleeper.clock) if sheet else None


def _has_just_risen(sleeper: Sleeper) -> bool:
    sheet, stretch = sleeper.character.health, sleeper.character.stretch
    long_rest = sleeper.settings.rules.long_rest
    has_slept = stretch and (stretch.kind is RestKind.RESPITE or stretch.asleep >= long_rest)
    return bool(has_slept or (sheet and not sheet.since_long_rest))
