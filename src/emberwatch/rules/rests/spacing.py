"""How soon one rest may follow another (R4, R5)."""

from emberwatch.model import clock, why
from emberwatch.model.health_sheet import Health
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.rest_rules import RestRules


def four_phases_after(moment: int) -> int:
    """Returns the book's 24 hours: the start of the same phase, a day later."""
    return clock.phase_start(moment) + clock.DAY


def undated(sheet: Health, now: int) -> Health:
    """Returns the sheet with the time since its last Long Rest as a length alone.

    That is the longer of what has been played and what the clock says, which differ once the clock is edited.
    """
    if sheet.last_long_rest is None:
        return sheet
    since = min(max(sheet.since_long_rest, now - sheet.last_long_rest), clock.DAY)
    return sheet.but(since_long_rest=since, last_long_rest=None)


def dated(sheet: Health, now: int) -> Health:
    """Notes the clock at the end of the last Long Rest, for as long as that matters."""
    ended = now - sheet.since_long_rest
    return sheet.but(last_long_rest=ended if sheet.since_long_rest < clock.DAY and ended >= 0 else None)


def next_long_rest(sheet: Health, now: int) -> int:
    """Returns the earliest that a Long Rest can end and count."""
    return four_phases_after(now - undated(sheet, now).since_long_rest)


def too_early_by(sheet: Health, start: int, minutes: int) -> int:
    """Returns how much later a Long Rest of this length would have to end for it to count."""
    return max(0, next_long_rest(sheet, start) - start - minutes)


def short_rest_bar(sheet: Health, start: int, rules: RestRules) -> Reason | None:
    if sheet.short_rests >= rules.short_rests:
        return why.NoShortRestLeft(rules.short_rests) if rules.short_rests else why.NoShortRests()
    if sheet.last_short_rest == clock.phase_start(start):
        return why.SamePhase()
    return None


def bar(sheet: Health, kind: RestKind, start: int, minutes: int, rules: RestRules) -> Reason | None:
    """Returns why this rest would not count as its kind. Nothing bars a Respite."""
    if kind is RestKind.SHORT:
        return short_rest_bar(sheet, start, rules)
    early = too_early_by(sheet, start, minutes) if kind.is_long else 0
    return why.TooEarly(early) if early else None


def wait_for(sheet: Health, kind: RestKind, now: int, minutes: int, rules: RestRules) -> int | None:
    """Returns the time awake after which this rest would count, or None if no wait will do."""
    barred = bar(sheet, kind, now, minutes, rules)
    if barred is None:
        return 0
    if isinstance(barred, why.TooEarly):
        return too_early_by(sheet, now, minutes)
    return clock.until_next_phase(now) if isinstance(barred, why.SamePhase) else None
