"""Moving the clock, and all that moves with it."""

from collections.abc import Iterable
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.clock import DAY
from emberwatch.model.reason import Reason
from emberwatch.model.resting import Meal
from emberwatch.rules import due
from emberwatch.rules.inventory import meals, supplies
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result
from emberwatch.rules.sheets import conditions, fatigue
from emberwatch.rules.time import agenda

MOST_TIMED = 500  # conditions in one step: past that, they stay in their bearers' lines


class TimeSpent(NamedTuple):
    """What became of one character while the clock moved."""

    character: Character
    reasons: tuple[Reason, ...] = ()
    ended: tuple[tuple[str, int], ...] = ()  # each condition that a rest ended, and when
    fed: supplies.Spans = ()
    tiring: fatigue.Tiring | None = None
    given_back: tuple[Meal, ...] = ()
    ate_in_safety: bool = False  # at the last midnight, in a rest that could yet become a Respite


def pass_time(outcome: Outcome, minutes: int) -> Outcome:
    before = outcome.campaign
    outcome = advance(outcome.say(why.TimePassed(minutes, before.clock + minutes)), minutes)
    if minutes >= DAY and any(each.health for each in before.party):
        return outcome.say(why.Sleepless())
    return outcome


def advance(outcome: Outcome, minutes: int, resting: Iterable[TimeSpent] = ()) -> Outcome:
    """Moves the clock. Nothing else does, and a command does it once, however many rests that holds.

    Anyone who is not among the `resting` stays awake.
    """
    before = outcome.campaign
    in_fight, end = before.fight is not None, before.clock + minutes
    accounted = {each.character.name: each for each in resting}
    lived = [accounted.get(each.name) or _awake(each, minutes, end) for each in before.characters]
    outcome = outcome.update(
        Result(conditions.after_time(due.with_roll_to_make(it.character), minutes, in_fight), it.reasons)
        for it in lived
    )
    outcome = _with_fatigue_timed(outcome, lived, end)
    outcome = _with_supplies_used(outcome, minutes, lived)
    outcome = _with_endings_timed(outcome, before, minutes, lived).log(*agenda.brought_by(before, minutes))
    for timer in before.timers:
        if 0 < timer.minutes <= minutes:
            outcome = outcome.say(why.TimerOut(timer.name), at=before.clock + timer.minutes)
    timers = tuple(timer.but(minutes=max(0, timer.minutes - minutes)) for timer in before.timers)
    return outcome.set(clock=before.clock + minutes, timers=timers)


def _awake(character: Character, minutes: int, end: int) -> TimeSpent:
    later = fatigue.stay_awake(character, minutes)
    return TimeSpent(later, tiring=fatigue.tiring(character, later, end))


def _with_supplies_used(outcome: Outcome, minutes: int, lived: list[TimeSpent]) -> Outcome:
    fed = {it.character.name: it.fed for it in lived if it.fed}
    if given_back := {it.character.name: it.given_back for it in lived if it.given_back}:
        outcome = meals.give_back(outcome, given_back)
    if in_safety := [it.character.name for it in lived if it.ate_in_safety]:
        outcome = meals.record(outcome, minutes, fed, in_safety)
    return supplies.use_daily(outcome, minutes, fed)


def _with_fatigue_timed(outcome: Outcome, lived: list[TimeSpent], end: int) -> Outcome:
    """Takes the reminder of fatigue reached on the way out of its owner's line, to its own time (F2)."""
    timed = {
        it.character.name: about(it.character, why.Tired(first.level), *_worsening(first), why.Fatigue()).but(
            at=first.at
        )
        for it in lived
        if (first := it.tiring) and first.at < end
    }
    if not timed:
        return outcome
    events = (
        it.but(reasons=tuple(r for r in it.reasons if not isinstance(r, why.Fatigue)))
        if it.who in timed
        else it
        for it in outcome.events
    )
    return outcome.but(events=(*(it for it in events if it.reasons or it.changes), *timed.values()))


def _worsening(tiring: fatigue.Tiring) -> list[Reason]:
    return [why.MoreTired(tiring.worst)] if tiring.worst > tiring.level else []


def _with_endings_timed(outcome: Outcome, before: Campaign, minutes: int, lived: list[TimeSpent]) -> Outcome:
    """Takes each condition that ended on the way out of its bearer's line, to be logged at its own time."""
    end = before.clock + minutes
    times = {(it.character.name, name): at for it in lived for name, at in it.ended if at < end}
    for bearer in before.characters:
        for it in bearer.conditions:
            if (left := conditions.runs_out_in(it, before.fight is not None)) is not None and left <= minutes:
                times[bearer.name, it.name] = before.clock + left
    if not 0 < len(times) <= MOST_TIMED:
        return outcome
    events = []
    for event in outcome.events:
        by_time: dict[int | None, list[Reason]] = {None: []}
        for reason in event.reasons:
            at = times.get((event.who or "", reason.name)) if isinstance(reason, why.Expired) else None
            by_time.setdefault(at, []).append(reason)
        if (untimed := by_time.pop(None)) or event.changes:
            events.append(event.but(reasons=tuple(untimed)))
        events += [event.but(reasons=tuple(its), changes=(), at=at) for at, its in by_time.items()]
    return outcome.but(events=tuple(events))
