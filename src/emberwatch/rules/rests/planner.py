"""The quickest way back to full strength, found by trying the real rules."""

import heapq
from collections.abc import Iterator
from itertools import count

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, RestKind
from emberwatch.model.text import listed
from emberwatch.model.value import Value
from emberwatch.rules import fight, timekeeping
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests.benefit import Terms, too_early_by
from emberwatch.rules.rests.party_rest import Rest, rested, wake
from emberwatch.rules.rests.planner_bound import Cost, floor

MOST_TRIES = 50_000  # one character through one step; keeps the answer to a second or two


class Step(Value, frozen=True):
    kind: RestKind | None  # None is a wait for the next phase
    minutes: int


def is_fit(character: Character) -> bool:
    return not (_needs_health(character) or _needs_dice(character))


def plan(campaign: Campaign, resters: dict[str, Terms], safe: bool) -> tuple[Step, ...]:
    """The steps that take the least time, and of those the fewest. Refuses if there are none."""
    for name, terms in resters.items():
        _check_possible(campaign.named[name], terms, safe)
    start = _essence(campaign.but(characters=tuple(campaign.named[name] for name in resters)))
    # Best first, by what a road has cost and the least still to come; of equals, the furthest along.
    tie = count()
    queue: list[tuple[Cost, int, int, Campaign, tuple[Step, ...]]] = [(Cost(0, 0), 0, next(tie), start, ())]
    cheapest, tries = {start: Cost(0, 0)}, 0
    while tries < MOST_TRIES:
        _, _, _, state, steps = heapq.heappop(queue)
        if not state.characters:
            return steps
        if _cost(steps) > cheapest[state]:
            continue
        so_far = _progress(state)
        for move in _moves(state, safe):
            tries += len(state.characters) + len(steps) // 10  # a long road is slow to extend, too
            after = _after(state, move, resters)
            # A move that only passes time is never needed: a longer Long Rest does that too.
            if _progress(after) == so_far:
                continue
            after, road = _essence(after), (*steps, *move)
            cost = _cost(road)
            if after not in cheapest or cost < cheapest[after]:
                cheapest[after], least = cost, floor(after, resters, safe)
                hope = Cost(cost.minutes + least.minutes, cost.steps + least.steps)
                heapq.heappush(queue, (hope, -cost.minutes, next(tie), after, road))
    raise Refusal("There are too many ways to compare. Plan for fewer characters, or take downtime first.")


def describe(outcome: Outcome, steps: tuple[Step, ...], resters: dict[str, Terms]) -> Outcome:
    if not steps:
        return outcome.say(because(Why.FIT))
    now, total = outcome.campaign, _cost(steps).minutes
    outcome = outcome.say(because(Why.PLAN, total, now.clock + total))
    for step in steps:
        title = step.kind.recovery.title if step.kind else "wait for the next phase"
        reasons = [because(Why.PLAN_STEP, now.clock, title, step.minutes)]
        if step.kind and step.kind.is_long and not now.setup.advisory_limits:
            sheets = ((name, now.named[name].health) for name in resters)
            if early := [name for name, sheet in sheets if sheet and too_early_by(sheet, step.minutes)]:
                whom = "everyone" if len(early) == len(resters) > 1 else listed(early, "and", most=3)
                reasons.append(because(Why.PLAN_EARLY, whom))
        outcome, now = outcome.say(*reasons), _after(now, (step,), resters)
    return outcome


def carry_out(outcome: Outcome, steps: tuple[Step, ...], resters: dict[str, Terms]) -> Outcome:
    outcome = fight.interrupt(outcome)
    later = _after(outcome.campaign, steps, resters)
    reason = because(Why.RECOVERED, later.clock - outcome.campaign.clock)
    return wake(outcome, later, dict.fromkeys(resters, (reason,)))


def _cost(steps: tuple[Step, ...]) -> Cost:
    return Cost(sum(step.minutes for step in steps), len(steps))


def _check_possible(character: Character, terms: Terms, safe: bool) -> None:
    if character.health and character.health.injured and not safe:
        raise Refusal(f"{character.name} is injured, and Injuries recover only in a safe place.")
    if character.vitality and character.vitality.wounds > 0 and not terms.restore:
        raise Refusal(
            f"{character.name} has lost VIT, and a rest heals only as many Wounds as you allow. "
            "Say how many with restore=N."
        )


def _moves(state: Campaign, safe: bool) -> Iterator[tuple[Step, ...]]:
    """Each rest at its usual length, and a Long Rest at each length that makes a difference to someone."""
    sheets = [each.health for each in state.characters if each.health]
    short = Step(RestKind.SHORT, RestKind.SHORT.recovery.usual)
    yield (short,)
    if any(sheet.last_short_rest is not None for sheet in sheets):
        yield Step(None, clock.until_next_phase(state.clock)), short
    lengths = {LONG_REST, *(LONG_REST + too_early_by(sheet, LONG_REST) for sheet in sheets)}
    if any(each.vitality and each.vitality.wounds > 0 for each in state.characters):
        lengths.add(HEALING_REST)
    for minutes in sorted(lengths - {clock.DAY} if safe else lengths):  # a safe day is a Respite
        yield (Step(RestKind.SAFE if safe else RestKind.UNSAFE, minutes),)
    if safe:
        yield (Step(RestKind.RESPITE, clock.DAY),)


def _after(campaign: Campaign, steps: tuple[Step, ...], resters: dict[str, Terms]) -> Campaign:
    for step in steps:
        if step.kind is None:
            campaign = timekeeping.waited(campaign, step.minutes)
        else:
            campaign, _ = rested(campaign, Rest(step.kind, resters, step.minutes))
    return campaign


def _needs_health(character: Character) -> bool:
    sheet = character.health
    return sheet is not None and (bool(sheet.injured) or sheet != sheet.filled())


def _needs_dice(character: Character) -> bool:
    sheet = character.vitality
    return sheet is not None and (sheet.wounds > 0 or sheet.used > 0)


def _progress(campaign: Campaign) -> list[object]:
    return [
        (
            (sheet := each.health)
            and (sheet.abilities, sheet.hp, sheet.stamina, sheet.short_rests, sheet.reduced),
            each.vitality,
        )
        for each in campaign.characters
    ]


def _essence(campaign: Campaign) -> Campaign:
    """Only what bears on recovery from here, so that different roads to one state are searched once."""
    phase = clock.phase_start(campaign.clock)

    def bare(sheet: Health) -> Health:
        if campaign.setup.advisory_limits:
            sheet = sheet.but(short_rests=0, last_short_rest=None, since_long_rest=clock.DAY)
        last = 0 if sheet.last_short_rest == phase else None
        return sheet.but(awake=0, check_due=False, had_respite=False, last_short_rest=last)

    unfit = tuple(
        Character(
            each.name,
            health=bare(each.health_sheet()) if _needs_health(each) else None,
            vitality=each.vitality if _needs_dice(each) else None,
        )
        for each in campaign.characters
        if not is_fit(each)
    )
    return Campaign("", campaign.clock - phase, unfit, setup=campaign.setup)
