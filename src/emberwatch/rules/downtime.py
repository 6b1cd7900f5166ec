"""Many rests taken as one step: days of Respite, and the nights of a journey."""

from emberwatch.rules import clock, fight, passing
from emberwatch.rules.events import Why, because
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.refusal import Refusal
from emberwatch.rules.rest import Rest, rested
from emberwatch.rules.rest_benefit import Terms
from emberwatch.rules.rest_kinds import LONG_REST, RestKind
from emberwatch.rules.value import names


def respites(outcome: Outcome, minutes: int, who: list[str]) -> Outcome:
    days, odd = divmod(minutes, clock.DAY)
    if odd:
        raise Refusal(f"Downtime is whole days, as in 7d; {clock.span(minutes)} is not.")
    outcome = fight.interrupt(outcome)
    later, respite = outcome.campaign, Rest(RestKind.RESPITE, dict.fromkeys(who, Terms()))
    for _ in range(days):
        later, _ = rested(later, respite)
    outcome = outcome.say(because(Why.TIME, minutes, later.clock))
    return passing.arrive(outcome, later, dict.fromkeys(who, (because(Why.DOWNTIME, days),)))


def travel(outcome: Outcome, minutes: int, kind: RestKind) -> Outcome:
    """Passes time with the party asleep each night: from midnight, or at once if it is already Night."""
    outcome = fight.interrupt(outcome)
    later, who = outcome.campaign, names(outcome.campaign.party)
    night = Rest(kind, dict.fromkeys(who, Terms()), LONG_REST)
    end = later.clock + minutes
    first = later.clock if clock.phase(later.clock) == "night" else clock.at(clock.day(later.clock) + 1, 0)
    bedtimes = range(first, end - LONG_REST + 1, clock.DAY)
    for bedtime in bedtimes:
        later, _ = rested(passing.waited(later, bedtime - later.clock), night)
    later = passing.waited(later, end - later.clock)
    reason = because(Why.NIGHTS, len(bedtimes), kind.recovery.title)
    return passing.arrive(outcome.say(because(Why.TIME, minutes, end)), later, dict.fromkeys(who, (reason,)))
