"""Moving the clock, and all that moves with it."""

from collections.abc import Iterable

from emberwatch.model.campaign import Timer
from emberwatch.model.clock import DAY
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import unknown
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules import conditions, due, fatigue, supplies
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result


def pass_time(outcome: Outcome, minutes: int) -> Outcome:
    before = outcome.campaign
    outcome = advance(outcome.say(because(Why.TIME, minutes, before.clock + minutes)), minutes)
    if minutes >= DAY and any(each.health for each in before.party):
        return outcome.say(because(Why.SLEEPLESS))
    return outcome


def advance(outcome: Outcome, minutes: int, spent: Iterable[Result] = ()) -> Outcome:
    """The only place where the clock moves, and once for each command, however many rests that holds.

    `spent` is what became of those who slept or rested meanwhile. Everyone else stayed awake.
    """
    before = outcome.campaign
    in_fight = before.fight is not None
    accounted = {each.character.name: each for each in spent}
    lived = (
        accounted.get(each.name) or Result(fatigue.stay_awake(each, minutes)) for each in before.characters
    )
    outcome = outcome.update(
        Result(conditions.after_time(due.with_roll_to_make(character), minutes, in_fight), reasons)
        for character, reasons in lived
    )
    outcome = supplies.use_daily(outcome, before.clock, minutes)
    for timer in before.timers:
        if 0 < timer.minutes <= minutes:
            outcome = outcome.say(because(Why.TIMER_OUT, timer.name), at=before.clock + timer.minutes)
    timers = tuple(timer.but(minutes=max(0, timer.minutes - minutes)) for timer in before.timers)
    return outcome.set(clock=before.clock + minutes, timers=timers)


def start_timer(outcome: Outcome, name: str, minutes: int) -> Outcome:
    timers = put(outcome.campaign.timers, Timer(name, minutes))
    return outcome.set(timers=timers).say(because(Why.TIMER, name, minutes))


def stop_timer(outcome: Outcome, name: str) -> Outcome:
    timers = outcome.campaign.timers
    if (timer := find(timers, name)) is None:
        raise unknown(name, "a timer", names(timers))
    return outcome.set(timers=drop(timers, name)).say(because(Why.TIMER_OFF, timer.name))
