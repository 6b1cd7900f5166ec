"""The quickest way back to full strength, found by trying the real rules."""

import heapq
from collections.abc import Iterator
from functools import reduce
from itertools import count

from emberwatch.model import clock, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_REST, RestKind
from emberwatch.model.text import listed
from emberwatch.model.value import Value
from emberwatch.rules import fight
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import spacing
from emberwatch.rules.rests.benefit import Terms
from emberwatch.rules.rests.camp import Camp, wake
from emberwatch.rules.rests.planner_bound import Cost, lower_bound
from emberwatch.rules.rests.planner_steps import (
    BETWEEN_RESTS,
    SearchState,
    Step,
    Stepper,
    is_fit,
    steps_from,
)

# The search's budget, in patients taken through a step. A cached step counts for less.
MOST_WORK = 6_000
CACHED_WORK = 1 / 10


class Plan(Value, frozen=True):
    told: tuple[Event, ...]
    camp: Camp  # at its end
    last: RestKind | None  # None if there is nothing to do
    steps: tuple[Step, ...] = ()


def plan(campaign: Campaign, resters: dict[str, Terms], safe: bool, unhealed: bool = False) -> Plan:
    """The least time, and then the fewest rests. Where that is too much to work out, a plain plan.

    With `unhealed`, lost VIT that no rest would heal is no bar to it, and stays lost.
    """
    if unhealed and (overlooked := _without_lasting_wounds(campaign, resters)):
        found = plan(campaign.with_characters(overlooked), resters, safe)
        first, *steps_told = found.told
        first = first.but(reasons=(*first.reasons, why.ButForVit()))
        camp = reduce(_after, found.steps, Camp.of(campaign, resters))
        return found.but(told=(first, *steps_told), camp=camp)
    camp = Camp.of(campaign, resters)
    for each in camp.characters:
        _check_possible(each, resters[each.name].healing(campaign.setup.rest_healing), safe)
    quickest = _search(camp, safe)
    steps = tuple(_plain_steps(camp, safe)) if quickest is None else quickest
    if not steps:
        return Plan((Event((why.Fit(),)),), camp, None)
    events: list[Event] = []
    for step in steps:
        before, camp = camp, _after(camp, step)
        events += _events_of(step, before, camp)
    headline: list[Reason] = [why.PlanFound(camp.clock - campaign.clock, camp.clock)]
    if quickest is None:
        headline.append(why.PlanUncompared())
    return Plan((Event(tuple(headline)), *events), camp, steps[-1].kind, steps)


def carry_out(
    outcome: Outcome, resters: dict[str, Terms], safe: bool, stop: int = clock.END, unhealed: bool = False
) -> Outcome | None:
    """None if everyone is fit already."""
    judged = outcome.campaign
    if unhealed:
        judged = judged.with_characters(_without_lasting_wounds(judged, resters))
    if all(is_fit(judged.named[name]) for name in resters):
        return None
    outcome = fight.interrupt(outcome)
    found = plan(outcome.campaign, resters, safe, unhealed)
    if found.camp.clock > stop:
        return _cut_short(outcome, found, stop)
    outcome = outcome.log(*found.told)
    if found.last is None:  # the end of the fight was enough
        return outcome
    told = (why.Recovered(found.camp.clock - outcome.campaign.clock),)
    return wake(outcome, found.camp, found.last, (told for _ in resters))


def _cut_short(outcome: Outcome, found: Plan, stop: int) -> Outcome:
    """Takes the plan's steps until the clock reads `stop`."""
    camp, kind = Camp.of(outcome.campaign, found.camp.terms), outcome.campaign.last_rest
    minutes = stop - camp.clock
    outcome = outcome.say(why.TimePassed(minutes, stop))
    for step in found.steps:
        if camp.clock + step.wait >= stop:
            break
        before, camp = camp, camp.waited(step.wait).rested_until(step.kind, step.minutes, stop)
        outcome, kind = outcome.log(*_events_of(step, before, camp)), step.kind
    told = (why.Recovered(minutes),) if camp.last else ()
    return wake(outcome, camp.waited(stop - camp.clock), kind, (told for _ in camp.characters))


def _without_lasting_wounds(campaign: Campaign, resters: dict[str, Terms]) -> list[Character]:
    """Those whose rests heal none of the VIT that they have lost, as if they had lost none."""
    untended = (name for name, terms in resters.items() if not terms.healing(campaign.setup.rest_healing))
    return [
        each.but(vitality=sheet.but(wounds=0))
        for each in map(campaign.named.__getitem__, untended)
        if (sheet := each.vitality) and sheet.wounds > 0 and sheet.vit >= 0
    ]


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


def _search(camp: Camp, safe: bool) -> tuple[Step, ...] | None:
    """A* search: by the cost so far plus the least still to come, and of equals the furthest along."""
    start, stepper, tie = SearchState.of(camp), Stepper(camp.setup), count()
    queue: list[tuple[Cost, int, int, SearchState, tuple[Step, ...]]] = [
        (Cost(0, 0), 0, next(tie), start, ())
    ]
    cheapest, tries = {start: Cost(0, 0)}, 0
    while queue:
        _, _, _, state, steps = heapq.heappop(queue)
        if state.is_fit:
            return steps
        if _cost(steps) > cheapest[state]:
            continue
        for step in steps_from(state, safe):
            tries += len(state.patients) + 3
            if len(stepper.known) + tries * CACHED_WORK > MOST_WORK:
                return None
            after, path = stepper.after(state, step), (*steps, step)
            cost = _cost(path)
            if after and (after not in cheapest or cost < cheapest[after]):
                cheapest[after], least = cost, lower_bound(after, safe, camp.setup.advisory_limits)
                estimate = Cost(cost.minutes + least.minutes, cost.rests + least.rests)
                heapq.heappush(queue, (estimate, -cost.minutes, next(tie), after, path))
    return None


def _cost(steps: tuple[Step, ...]) -> Cost:
    return Cost(sum(step.wait + step.minutes for step in steps), len(steps))


def _after(camp: Camp, step: Step) -> Camp:
    return camp.waited(step.wait).rested(step.kind, step.minutes)


def _plain_steps(camp: Camp, safe: bool) -> Iterator[Step]:
    """Respites, or else a Long Rest each day, until everyone is fit."""
    step = None
    while not all(map(is_fit, camp.characters)):
        step = _plain_step(camp, safe, step)
        camp = _after(camp, step)
        yield step


def _plain_step(camp: Camp, safe: bool, last: Step | None) -> Step:
    if safe:
        return Step(0, RestKind.RESPITE, clock.DAY)
    minutes = camp.usual_length(RestKind.UNSAFE)
    waits = [spacing.too_early_by(sheet, camp.clock, minutes) for sheet, _ in camp.limited()]
    if last:
        waits.append(BETWEEN_RESTS)
    if last and minutes >= HEALING_REST:
        waits.append(spacing.four_phases_after(camp.clock) - camp.clock - minutes)
    return Step(max(waits, default=0), RestKind.UNSAFE, minutes)


def _events_of(step: Step, before: Camp, after: Camp) -> Iterator[Event]:
    if step.wait:
        yield Event((why.PlanStep(before.clock, "stay awake", step.wait),))
    title = step.kind.named(before.vitality_only)
    start = before.clock + step.wait
    reasons: list[Reason] = [why.PlanStep(start, title, after.clock - start)]
    is_whole = after.clock - start == step.minutes
    fell_short = (
        was for was, now in zip(before.characters, after.last, strict=True) if now.kind is not step.kind
    )
    if is_whole and step.kind.is_long and (early := [each.name for each in fell_short if not is_fit(each)]):
        reasons.append(why.PlanEarly(listed(early, "and", most=3)))
    yield Event(tuple(reasons))
