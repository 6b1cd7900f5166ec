"""The least that a recovery could take. It only steers the planner's search, so it must never be too high."""

from math import ceil
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.health_sheet import Health
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, RestKind
from emberwatch.rules.rests.benefit import Terms, share, too_early_by

SHORT_REST = RestKind.SHORT.recovery.usual
PER_RESPITE = RestKind.RESPITE.recovery.injuries


class Cost(NamedTuple):
    minutes: int
    steps: int


def floor(campaign: Campaign, resters: dict[str, Terms], safe: bool) -> Cost:
    """For each number of Respites, whoever needs most besides sets the pace."""
    sheets = [(each.health, resters[each.name].aid) for each in campaign.characters if each.health]
    nights = max(
        (
            _up(each.vitality.wounds, resters[each.name].restore)
            for each in campaign.characters
            if each.vitality and each.vitality.wounds > 0
        ),
        default=0,
    )
    most = max((_up(_injuries(sheet), PER_RESPITE) or 1 for sheet, _ in sheets), default=0) if safe else 0
    fewest = int(any(sheet.wound and not aid for sheet, aid in sheets))
    costs = []
    for respites in range(fewest, most + 1):
        left = max(0, nights - respites)
        needs = [Cost(left * HEALING_REST, left)]
        needs += [_besides(respites, sheet, aid, campaign, safe) for sheet, aid in sheets]
        minutes, steps = map(max, zip(*needs, strict=True))
        costs.append(Cost(respites * clock.DAY + minutes, respites + steps))
    return min(costs)


def _besides(respites: int, sheet: Health, aid: bool, campaign: Campaign, safe: bool) -> Cost:
    injuries = _injuries(sheet) - respites * PER_RESPITE
    if injuries > 0:
        after_respite = sheet.but(since_long_rest=0) if sheet.wound and not aid else sheet
        return Cost(_long_rests(injuries, after_respite, campaign), injuries)
    if respites:
        return Cost(0, 0)
    kind = RestKind.SAFE if safe else RestKind.UNSAFE
    missing, each = (
        sheet.max_stamina - sheet.stamina,
        share(sheet.max_stamina, kind.recovery.stamina_thirds, 3),
    )
    mixes = ((longs, max(0, missing - longs * each)) for longs in range(_up(missing, each) + 1))
    minutes = min(
        max(
            _long_rests(longs, sheet, campaign),
            _short_rests(shorts, sheet, campaign),
            longs * LONG_REST + shorts * SHORT_REST,
        )
        for longs, shorts in mixes
    )
    return Cost(minutes, _up(missing, each))


def _long_rests(count: int, sheet: Health, campaign: Campaign) -> int:
    if not count or campaign.setup.advisory_limits:
        return count * LONG_REST
    return LONG_REST + too_early_by(sheet, LONG_REST) + (count - 1) * clock.DAY


def _short_rests(count: int, sheet: Health, campaign: Campaign) -> int:
    phases = count - (sheet.last_short_rest != clock.phase_start(campaign.clock))  # that must yet begin
    if phases < 1 or campaign.setup.advisory_limits:
        return 0
    return clock.until_next_phase(campaign.clock) + (phases - 1) * clock.PHASE + SHORT_REST


def _injuries(sheet: Health) -> int:
    return sum(ability.injuries for ability in sheet.abilities)


def _up(amount: int, each: int) -> int:
    return ceil(amount / each)
