"""The quickest way back to full strength, found by trying the real rules."""

import heapq
from collections.abc import Iterator
from itertools import count

from emberwatch.model import clock, limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_REST, RESPITE, SHORT_REST, RestKind
from emberwatch.model.resting import Routine, Schedule, Sleep, Terms
from emberwatch.model.text import listed
from emberwatch.model.value import Value
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import benefit, recovery, schedules, spacing
from emberwatch.rules.rests.benefit import RestSettings
from emberwatch.rules.rests.camp import Camp
from emberwatch.rules.rests.planner_bound import Cost, lower_bound
from emberwatch.rules.rests.planner_steps import (
    BETWEEN_RESTS,
    PlannedRest,
    SearchState,
    Stepper,
    is_fit,
    steps_from,
)
from emberwatch.rules.rests.sleeper import Sleeper

# The search's budget, in patients taken through a step. A cached step counts for less.
MOST_WORK = 6_000
CACHED_WORK = 1 / 10


class Plan(Value, frozen=True):
    told: tuple[Event, ...]
    sleeps: tuple[Sleep, ...] = ()


def plan(campaign: Campaign, resters: dict[str, Terms], safe: bool, unhealed: bool = False) -> Plan:
    """Finds the plan with the least time and then the fewest rests, or a plain one if that is too much work.

    With `unhealed`, lost VIT that no rest would heal is no bar to it, and stays lost.
    """
    whole = Camp.of(campaign, resters)
    camp = _without_lasting_wounds(whole) if unhealed else whole
    remarks: list[Reason] = [] if camp == whole else [why.ButForVit()]
    for each in camp.sleepers:
        _check_possible(each.character, each.terms.healing(campaign.setup.rest_healing), safe)
        if not safe:
            _check_camping_refills(each.character, camp.settings)
    quickest = _search(camp, safe)
    steps = tuple(_plain_steps(camp, safe)) if quickest is None else quickest
    if not steps:
        return Plan((Event((why.Fit(), *remarks)),))
    events: list[Event] = []
    sleeps = []
    for step in steps:
        sleeps.append(Sleep(camp.clock + step.wait, step.kind, step.minutes))
        before, camp = camp, _after(camp, step)
        events += _events_of(step, before, camp)
    if quickest is None:
        remarks.insert(0, why.PlanUncompared())
    if any(each.health for each in camp.characters):
        remarks += benefit.house_rules((step.kind for step in steps), camp.settings.rules)
    headline = why.PlanFound(camp.clock - campaign.clock, camp.clock)
    return Plan((Event((headline, *remarks)), *events), tuple(sleeps))


def is_needed(campaign: Campaign, resters: dict[str, Terms], unhealed: bool) -> bool:
    camp = Camp.of(campaign, resters)
    return not all(map(is_fit, (_without_lasting_wounds(camp) if unhealed else camp).characters))


def carry_out(
    outcome: Outcome, found: Plan, resters: dict[str, Terms], eat: bool, stop: int = clock.END
) -> Outcome:
    now = outcome.campaign.clock
    if not found.sleeps:
        return outcome.log(*found.told)
    last, who = found.sleeps[-1], schedules.resters(outcome.campaign, resters)
    schedule = Schedule(Routine.PLAN, last.kind, last.start + last.minutes, who, found.sleeps, eat)
    if schedule.until > stop:
        begun = (it for it in found.told if (step := it.reason(why.PlanStep)) and step.start < stop)
        outcome = outcome.say(why.TimePassed(stop - now, stop)).log(*begun)
    else:
        outcome = outcome.log(*found.told)
    return schedules.follow(outcome, schedule, stop)


def _without_lasting_wounds(camp: Camp) -> Camp:
    """Returns the camp as if those whose rests heal none of the VIT that they have lost had lost none."""

    def overlooked(sleeper: Sleeper) -> Sleeper:
        character = sleeper.character
        if sleeper.would_heal or not recovery.can_heal(character):
            return sleeper
        return sleeper.but(character=character.but(vitality=character.vitality_sheet().but(wounds=0)))

    return camp.but(sleepers=tuple(map(overlooked, camp.sleepers)))


def _check_possible(character: Character, healing: int, safe: bool) -> None:
    if character.health and character.health.injured and not safe:
        raise Refusal(f"{character.name} is injured, and Injuries recover only in a safe place.")
    if (sheet := character.vitality) and sheet.vit < 0:
        raise Refusal(
            f"{character.name} is {sheet.state.title()}, and no rest heals anyone below 0 VIT. "
            "Settle their rolls first, or plan without them."
        )
    if sheet and sheet.wounds > 0 and not healing:
        raise Refusal(
            f"{character.name} has lost VIT, and a rest heals only as many Wounds as you allow. "
            "Say how many with restore=N.",
            field="restore",
        )


def _check_camping_refills(character: Character, settings: RestSettings) -> None:
    has_short_rests = settings.rules.short_rests or settings.advisory_limits
    if (lack := _left_by(RestKind.UNSAFE, character, settings)) and has_short_rests:
        lack = [it for it in lack if it in _left_by(RestKind.SHORT, character, settings)]
    if lack:
        raise Refusal(
            f"{character.name} lacks {listed(lack, 'and')}, which by your house rules "
            "comes back only in a safe place."
        )


def _left_by(kind: RestKind, character: Character, settings: RestSettings) -> list[str]:
    """Returns which of HP and Stamina they lack, and get none of from this kind of rest."""
    if (sheet := character.health) is None:
        return []
    gain = settings.rules.gives(kind, sheet)
    stuck = {
        "HP": sheet.hp < sheet.max_hp and not gain.hp,
        "Stamina": sheet.stamina < sheet.max_stamina and not gain.stamina,
    }
    return [name for name, is_stuck in stuck.items() if is_stuck]


def _search(camp: Camp, safe: bool) -> tuple[PlannedRest, ...] | None:
    """Runs an A* search: by the cost so far plus the least to come, and then the furthest along."""
    start, stepper, tie = SearchState.of(camp), Stepper(camp.settings), count()
    queue: list[tuple[Cost, int, int, SearchState, tuple[PlannedRest, ...]]] = [
        (Cost(0, 0), 0, next(tie), start, ())
    ]
    cheapest, tries = {start: Cost(0, 0)}, 0
    while queue:
        _, _, _, state, steps = heapq.heappop(queue)
        if state.is_fit:
            return steps
        if _cost(steps) > cheapest[state]:
            continue
        for step in steps_from(state, safe, camp.settings.rules):
            tries += len(state.patients) + 3
            if len(stepper.known) + tries * CACHED_WORK > MOST_WORK:
                return None
            after, path = stepper.after(state, step), (*steps, step)
            cost = _cost(path)
            if after and (after not in cheapest or cost < cheapest[after]):
                cheapest[after], least = cost, lower_bound(after, safe, camp.settings)
                estimate = Cost(cost.minutes + least.minutes, cost.rests + least.rests)
                heapq.heappush(queue, (estimate, -cost.minutes, next(tie), after, path))
    return None


def _cost(steps: tuple[PlannedRest, ...]) -> Cost:
    return Cost(sum(step.wait + step.minutes for step in steps), len(steps))


def _after(camp: Camp, step: PlannedRest) -> Camp:
    return camp.waited(step.wait).rested(step.kind, step.minutes)


def _plain_steps(camp: Camp, safe: bool) -> Iterator[PlannedRest]:
    """Yields Respites, or else a Long Rest each day and any Short Rests needed, until everyone is fit."""
    step, taken = None, count(1)
    while not all(map(is_fit, camp.characters)):
        if next(taken) > limits.PLANNED_RESTS:
            raise Refusal(f"That would take more than {limits.PLANNED_RESTS} rests. Plan for a safe place.")
        step = _plain_step(camp, safe, step)
        camp = _after(camp, step)
        yield step


def _plain_step(camp: Camp, safe: bool, last: PlannedRest | None) -> PlannedRest:
    if safe:
        return PlannedRest(0, RestKind.RESPITE, RESPITE)
    if (wait := _wait_for_short_rest(camp)) is not None:
        return PlannedRest(wait, RestKind.SHORT, SHORT_REST)
    minutes = camp.usual_length(RestKind.UNSAFE)
    waits = [spacing.too_early_by(it.character.health_sheet(), camp.clock, minutes) for it in camp.limited]
    if last:
        waits.append(BETWEEN_RESTS)
    if last and minutes >= HEALING_REST:
        waits.append(spacing.four_phases_after(camp.clock) - camp.clock - minutes)
    return PlannedRest(max(waits, default=0), RestKind.UNSAFE, minutes)


def _wait_for_short_rest(camp: Camp) -> int | None:
    """Returns the least wait for a Short Rest that gives someone what no Long Rest does, if one can."""
    settings, waits = camp.settings, []
    for each in camp.characters:
        if _left_by(RestKind.UNSAFE, each, settings):
            start, sheet = camp.clock + BETWEEN_RESTS, each.health_sheet()
            wait = spacing.wait_for(sheet, RestKind.SHORT, start, SHORT_REST, settings.rules)
            waits.append(0 if settings.advisory_limits else wait)
    return min((BETWEEN_RESTS + wait for wait in waits if wait is not None), default=None)


def _events_of(step: PlannedRest, before: Camp, after: Camp) -> Iterator[Event]:
    if step.wait:
        yield Event((why.PlanStep(before.clock, "stay awake", step.wait),))
    title = step.kind.named(before.settings.vitality_only)
    start = before.clock + step.wait
    reasons: list[Reason] = [why.PlanStep(start, title, after.clock - start)]
    fell_short = (
        was
        for was, now in zip(before.characters, after.last, strict=True)
        if now.kind in (None, RestKind.SHORT)
    )
    if step.kind.is_long and (early := [each.name for each in fell_short if not is_fit(each)]):
        reasons.append(why.PlanEarly(listed(early, "and", most=3)))
    yield Event(tuple(reasons))
