"""Many rests taken as one step: days of Respite, and the nights of a journey."""

from emberwatch.model import clock, why
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.resting import Routine, Schedule, Terms
from emberwatch.rules import timekeeping
from emberwatch.rules.fights import fight
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import nights, schedules
from emberwatch.rules.rests.camp import Camp


def respites(
    outcome: Outcome, minutes: int, resters: dict[str, Terms], stop: int = clock.END, eat: bool = False
) -> Outcome:
    if minutes % clock.DAY:
        raise Refusal(f"Downtime is whole days, as in 7d; {clock.span(minutes)} is not.")
    campaign = outcome.campaign
    who = schedules.resters(campaign, resters)
    schedule = Schedule(Routine.DOWNTIME, RestKind.RESPITE, campaign.clock + minutes, who, eat=eat)
    return _follow(outcome, schedule, stop)


def travel(
    outcome: Outcome, minutes: int, kind: RestKind, resters: dict[str, Terms], stop: int = clock.END
) -> Outcome:
    """Passes time with these asleep each night (T3)."""
    campaign, until = outcome.campaign, outcome.campaign.clock + minutes
    if any(nights.next_night(it, kind, until, is_first=True) for it in Camp.of(campaign, resters).sleepers):
        return _follow(
            outcome, Schedule(Routine.NIGHTLY, kind, until, schedules.resters(campaign, resters)), stop
        )
    end = min(until, stop)
    outcome = outcome.say(why.TimePassed(end - campaign.clock, end))
    return timekeeping.advance(outcome, end - campaign.clock).say(why.NoNight())


def _follow(outcome: Outcome, schedule: Schedule, stop: int) -> Outcome:
    end = min(schedule.until, stop)
    headline = why.TimePassed(end - outcome.campaign.clock, end)
    return schedules.follow(fight.interrupt(outcome).say(headline), schedule, stop)
