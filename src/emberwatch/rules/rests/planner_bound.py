"""The least that a recovery could take. It only steers the planner's search, so it must never be too high."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.health_sheet import Health
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, RestKind
from emberwatch.rules.rests import recovery, spacing
from emberwatch.rules.rests.planner_steps import BETWEEN_RESTS, SHORT_REST, Patient, SearchState

PER_RESPITE = RestKind.RESPITE.recovery.injuries


class Cost(NamedTuple):
    minutes: int
    rests: int


class Needs(NamedTuple):
    """What one patient needs. Those whose needs are alike are bounded once."""

    injuries: int
    needs_respite: bool
    healing_rests: int
    first_night: int  # the earliest that a Long Rest can end for them
    for_stamina: Cost  # with no Respite, and no Injury


def lower_bound(state: SearchState, safe: bool, advisory: bool) -> Cost:
    """Returns the least cost from here.

    For each number of Respites, whoever needs most besides decides it.
    """
    if not state.patients:
        return Cost(LONG_REST, 1) if state.is_tired else Cost(0, 0)
    now = state.now
    needs = {_needs(each, now, safe, advisory) for each in state.patients}
    injuries = max(each.injuries for each in needs)
    healing_rests = max(each.healing_rests for each in needs)
    injured = {(each.injuries, each.first_night) for each in needs}
    first_healing = max(now + HEALING_REST, state.next_healing)
    most = max(1, healing_rests, ceil(injuries / PER_RESPITE)) if safe else 0
    fewest = 1 if any(each.needs_respite for each in needs) else 0
    costs = []
    for respites in range(fewest, most + 1):
        healing = max(0, healing_rests - respites)
        nights = max(healing, injuries - respites * PER_RESPITE)
        resting = respites * clock.DAY + healing * HEALING_REST + (nights - healing) * LONG_REST
        pauses = max(0, nights - (0 if respites else 1)) * BETWEEN_RESTS
        minutes = [resting + pauses, _daily(healing_rests, first_healing, now)]
        rests = [respites + nights, 1]
        if not advisory:
            minutes += [_daily(left - respites * PER_RESPITE, first, now) for left, first in injured]
        if not respites:
            minutes += [each.for_stamina.minutes for each in needs]
            rests += [each.for_stamina.rests for each in needs]
        costs.append(Cost(max(minutes), max(rests)))
    return min(costs)


@lru_cache(maxsize=4096)
def _needs(patient: Patient, now: int, safe: bool, advisory: bool) -> Needs:
    character, terms = patient.character, patient.terms
    wounds = character.vitality_sheet().wounds if recovery.can_heal(character) else 0
    healing_rests = ceil(wounds / (terms.restore or 1))
    if (sheet := character.health) is None:
        return Needs(0, False, healing_rests, now, Cost(0, 0))
    injuries = sum(ability.injuries for ability in sheet.abilities)
    first_night = max(now + LONG_REST, spacing.next_long_rest(sheet, now))
    stamina = Cost(0, 0) if injuries else _for_stamina(sheet, now, first_night, safe, advisory)
    return Needs(injuries, bool(sheet.wound) and not terms.aid, healing_rests, first_night, stamina)


def _for_stamina(sheet: Health, now: int, first_night: int, safe: bool, advisory: bool) -> Cost:
    """Returns the least cost of regaining Stamina, by the best mix of Long and Short Rests."""
    kind = RestKind.SAFE if safe else RestKind.UNSAFE
    missing = sheet.max_stamina - sheet.stamina
    each = recovery.share(sheet.max_stamina, kind.recovery.stamina_thirds, 3)
    fewest, mixes = ceil(missing / each), []
    for longs in range(fewest + 1):
        shorts = max(0, missing - longs * each)
        minutes = longs * LONG_REST + shorts * SHORT_REST + max(0, longs + shorts - 1) * BETWEEN_RESTS
        if not advisory:
            minutes = max(minutes, _daily(longs, first_night, now), _one_a_phase(shorts, sheet, now))
        mixes.append(minutes)
    return Cost(min(mixes), fewest)


def _daily(count: int, first_end: int, now: int) -> int:
    """Returns the time that this many rests take, each ending four phases after the last."""
    if count < 1:
        return 0
    return max(first_end, clock.phase_start(first_end) + (count - 1) * clock.DAY) - now


def _one_a_phase(count: int, sheet: Health, now: int) -> int:
    phases = count - 1 if sheet.last_short_rest is None else count  # that must yet begin
    return phases * clock.PHASE - now + SHORT_REST if phases > 0 and count else 0
