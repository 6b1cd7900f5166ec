"""Moving the clock, and all that moves with it."""

from emberwatch.model.campaign import Campaign, Timer
from emberwatch.model.character import Character
from emberwatch.model.clock import DAY
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.refusal import unknown
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules import conditions, fatigue
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result

Reasons = dict[str, tuple[Reason, ...]]  # by character


def pass_time(outcome: Outcome, minutes: int) -> Outcome:
    before = outcome.campaign
    after = waited(before, minutes)
    outcome = arrive(outcome.say(because(Why.TIME, minutes, after.clock)), after)
    if minutes >= DAY and any(each.health for each in before.party):
        return outcome.say(because(Why.SLEEPLESS))
    return outcome


def waited(campaign: Campaign, minutes: int) -> Campaign:
    characters = tuple(live_through(each, minutes) for each in campaign.characters)
    return clock_moved(campaign, minutes).but(characters=characters)


def live_through(character: Character, minutes: int) -> Character:
    return conditions.after_time(fatigue.stay_awake(character, minutes), minutes)


def clock_moved(campaign: Campaign, minutes: int) -> Campaign:
    timers = tuple(timer.but(minutes=max(0, timer.minutes - minutes)) for timer in campaign.timers)
    return campaign.but(clock=campaign.clock + minutes, timers=timers)


def arrive(outcome: Outcome, later: Campaign, reasons: Reasons | None = None) -> Outcome:
    """Takes up a later state, with one line for each character and timer that has news."""
    running = {timer.name for timer in outcome.campaign.timers if timer.minutes}
    outcome = outcome.update(Result(each, (reasons or {}).get(each.name, ())) for each in later.characters)
    for timer in later.timers:
        if timer.name in running and not timer.minutes:
            outcome = outcome.say(because(Why.TIMER_OUT, timer.name))
    return outcome.but(campaign=later)


def start_timer(outcome: Outcome, name: str, minutes: int) -> Outcome:
    timers = put(outcome.campaign.timers, Timer(name, minutes))
    return outcome.set(timers=timers).say(because(Why.TIMER, name, minutes))


def stop_timer(outcome: Outcome, name: str) -> Outcome:
    timers = outcome.campaign.timers
    if (timer := find(timers, name)) is None:
        raise unknown(name, "a timer", names(timers))
    return outcome.set(timers=drop(timers, name)).say(because(Why.TIMER_OFF, timer.name))
