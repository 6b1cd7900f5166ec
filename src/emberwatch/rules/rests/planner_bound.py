"""The least that a recovery could take. It only steers the planner's search, so it must never be too high."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.health_sheet import Cap, Health
from emberwatch.model.rest_kinds import INJURIES_MENDED, SHORT_REST, RestKind
from emberwatch.rules.rests import recovery, spacing
from emberwatch.rules.rests.benefit import RestSettings
from emberwatch.rules.rests.planner_steps import BETWEEN_RESTS, Patient, SearchState

PER_RESPITE = INJURIES_MENDED[RestKind.RESPITE]
MOST_NIGHTS = 20  # that the bound looks ahead


class Cost(NamedTuple):
    minutes: int
    rests: int


class Needs(NamedTuple):
    """What one patient needs. Those whose needs are alike are bounded once."""

    injuries: int
    needs_respite: bool
    healing_rests: int
    first_night: int  # the earliest that a Long Rest can end for them
    to_refill: Cost  # HP and Stamina, with no Respite, and no Injury


def lower_bound(state: SearchState, safe: bool, settings: RestSettings) -> Cost:
    """Returns the least cost from here.

    For each number of Respites, whoever needs most besides decides it.
    """
    rules = settings.rules
    if not state.patients:
        return Cost(rules.long_rest, 1) if state.is_tired else Cost(0, 0)
    now = state.now
    needs = {_needs(each, now, safe, settings) for each in state.patients}
    injuries = max(each.injuries for each in needs)
    healing_rests = max(each.healing_rests for each in needs)
    injured = {(each.injuries, each.first_night) for each in needs}
    first_healing = max(now + rules.healing_night, state.next_healing)
    most = max(1, healing_rests, ceil(injuries / PER_RESPITE)) if safe else 0
    fewest = 1 if any(each.needs_respite for each in needs) else 0
    costs = []
    for respites in range(fewest, most + 1):
        healing = max(0, healing_rests - respites)
        nights = max(healing, injuries - respites * PER_RESPITE)
        resting = respites * clock.DAY + healing * rules.healing_night + (nights - healing) * rules.long_rest
        pauses = max(0, nights - (0 if respites else 1)) * BETWEEN_RESTS
        minutes = [resting + pauses, _daily(healing_rests, first_healing, now)]
        rests = [respites + nights, 1]
        if not settings.advisory_limits:
            minutes += [_daily(left - respites * PER_RESPITE, first, now) for left, first in injured]
        if not respites:
            minutes += [each.to_refill.minutes for each in needs]
            rests += [each.to_refill.rests for each in needs]
        costs.append(Cost(max(minutes), max(rests)))
    return min(costs)


@lru_cache(maxsize=4096)
def _needs(patient: Patient, now: int, safe: bool, settings: RestSettings) -> Needs:
    character, terms = patient.character, patient.terms
    wounds = character.vitality_sheet().wounds if recovery.can_heal(character) else 0
    healing_rests = ceil(wounds / (terms.restore or 1))
    if (sheet := character.health) is None:
        return Needs(0, False, healing_rests, now, Cost(0, 0))
    injuries = sum(ability.injuries for ability in sheet.abilities)
    first_night = max(now + settings.rules.long_rest, spacing.next_long_rest(sheet, now))
    to_refill = Cost(0, 0) if injuries else _to_refill(sheet, now, first_night, safe, settings)
    return Needs(injuries, bool(sheet.wound) and not terms.aid, healing_rests, first_night, to_refill)


def _to_refill(sheet: Health, now: int, first_night: int, safe: bool, settings: RestSettings) -> Cost:
    """Returns the least cost of regaining HP and Stamina, by the best mix of Long and Short Rests."""
    rules = settings.rules
    long = rules.gives(RestKind.SAFE if safe else RestKind.UNSAFE, sheet)
    # A brief Long Rest that comes too early can count as a Short Rest, and allow another in the same phase.
    is_one_a_phase = rules.long_rest + BETWEEN_RESTS >= clock.PHASE
    times, rests = [], []
    for longs, shorts in _mixes(sheet, long, rules.gives(RestKind.SHORT, sheet)):
        minutes = longs * rules.long_rest + shorts * SHORT_REST + max(0, longs + shorts - 1) * BETWEEN_RESTS
        if not settings.advisory_limits:
            for_shorts = _one_a_phase(shorts, sheet, now) if is_one_a_phase else 0
            minutes = max(minutes, _daily(longs, first_night, now), for_shorts)
        times.append(minutes)
        rests.append(longs + shorts)
    return Cost(min(times), min(rests))


def _mixes(sheet: Health, long: Cap, short: Cap) -> Iterator[tuple[int, int]]:
    """Yields each number of Long Rests, with the Short Rests that would make up the remainder."""
    for longs in range(MOST_NIGHTS):
        hp = sheet.max_hp - sheet.hp - longs * long.hp
        stamina = sheet.max_stamina - sheet.stamina - longs * long.stamina
        lacks = [(left, each) for left, each in ((hp, short.hp), (stamina, short.stamina)) if left > 0]
        if all(each for _, each in lacks):
            yield longs, max((ceil(left / each) for left, each in lacks), default=0)
        if not lacks:
            return
    yield MOST_NIGHTS, 0


def _daily(count: int, first_end: int, now: int) -> int:
    """Returns the time that this many rests take, each ending four phases after the last."""
    if count < 1:
        return 0
    return max(first_end, clock.phase_start(first_end) + (count - 1) * clock.DAY) - now


def _one_a_phase(count: int, sheet: Health, now: int) -> int:
    phases = count - 1 if sheet.last_short_rest is None else count  # that must yet begin
    return phases * clock.PHASE - now + SHORT_REST if phases > 0 and count else 0
