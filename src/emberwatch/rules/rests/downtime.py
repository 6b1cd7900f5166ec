"""Many rests taken as one step: days of Respite, and the nights of a journey."""

from emberwatch.model import clock
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import LONG_REST, RestKind
from emberwatch.model.value import names
from emberwatch.rules import fight, timekeeping
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests.benefit import Terms
from emberwatch.rules.rests.party_rest import Rest, length, rested, wake


def respites(outcome: Outcome, minutes: int, who: list[str]) -> Outcome:
    days, odd = divmod(minutes, clock.DAY)
    if odd:
        raise Refusal(f"Downtime is whole days, as in 7d; {clock.span(minutes)} is not.")
    outcome = fight.interrupt(outcome)
    later, respite = outcome.campaign, Rest(RestKind.RESPITE, dict.fromkeys(who, Terms()))
    for _ in range(days):
        later, _ = rested(later, respite)
    outcome = outcome.say(because(Why.TIME, minutes, later.clock))
    return wake(outcome, later, dict.fromkeys(who, (because(Why.DOWNTIME, days),)))


def travel(outcome: Outcome, minutes: int, kind: RestKind) -> Outcome:
    """Passes time with the party asleep each night: from midnight, or at once if it is already Night."""
    now, who = outcome.campaign.clock, names(outcome.campaign.party)
    end = now + minutes
    first = now if clock.phase(now) == "night" else clock.at(clock.day(now) + 1, 0)
    bedtimes = range(first, end - LONG_REST + 1, clock.DAY)
    if not bedtimes:
        return timekeeping.pass_time(outcome, minutes)
    outcome = fight.interrupt(outcome)
    later, night = outcome.campaign, Rest(kind, dict.fromkeys(who, Terms()))
    slept, too_early = dict.fromkeys(who, 0), dict[str, list[Reason]]()
    for bedtime in bedtimes:
        later = timekeeping.waited(later, bedtime - later.clock)
        later, reasons = rested(later, night.but(minutes=min(length(later, night), end - bedtime)))
        for name in who:
            if because(Why.RESTED, kind.recovery.title) in reasons[name]:
                slept[name] += 1
            else:
                too_early[name] = [each for each in reasons[name] if each.why is Why.TOO_EARLY]
    later = timekeeping.waited(later, end - later.clock)
    told = {
        name: (because(Why.NIGHTS, slept[name], kind.recovery.title), *too_early.get(name, ()))
        for name in who
    }
    return wake(outcome.say(because(Why.TIME, minutes, end)), later, told)
