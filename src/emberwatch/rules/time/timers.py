"""Starting, changing and stopping timers. `timekeeping` runs them down."""

import re

from emberwatch.model import clock, limits, why
from emberwatch.model.campaign import Campaign, Timer
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import listed, quoted
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.outcomes.outcome import Outcome

PLURAL = re.compile(r"(?<=ch|sh|ss)es$|(?<=[^su\W])s$", re.IGNORECASE)


def start(outcome: Outcome, name: str, minutes: int) -> Outcome:
    """Starts a timer, or gives one a new length. The name of a supply means the one that is lit."""
    campaign = outcome.campaign
    held = (*campaign.supplies, *(it for each in campaign.characters for it in each.counters))
    if not find(campaign.timers, name) and find(held, name) and (lit := _lit(campaign, name)):
        name = lit.name
    return _set(outcome, name, minutes)


def start_light(outcome: Outcome, supply: str, minutes: int) -> Outcome:
    """Restarts a light that has burnt out, or else takes the first free name of `torch`, `torch 2`..."""
    timers = {name: find(outcome.campaign.timers, name) for name in _light_names(outcome.campaign, supply)}
    burnt_out = [name for name, timer in timers.items() if timer and not timer.minutes]
    free = [name for name, timer in timers.items() if not timer]
    return _set(outcome, (burnt_out or free)[0], minutes)


def shift(outcome: Outcome, name: str, minutes: int) -> Outcome:
    """Adds to the time left, or takes from it. A timer that loses all of it runs out."""
    timer = _named(outcome.campaign, name)
    if minutes < 0 and not timer.minutes:
        raise Refusal(f"{timer.name} has already run out.")
    if timer.minutes + minutes > limits.DURATION:
        raise Refusal(f"A timer runs for at most {clock.span(limits.DURATION)}.")
    return _set(outcome, timer.name, max(0, timer.minutes + minutes))


def stop(outcome: Outcome, name: str) -> Outcome:
    timer = _named(outcome.campaign, name)
    return outcome.set(timers=drop(outcome.campaign.timers, timer.name)).say(why.TimerOff(timer.name))


def _set(outcome: Outcome, name: str, minutes: int) -> Outcome:
    old = find(outcome.campaign.timers, name)
    outcome = outcome.set(timers=put(outcome.campaign.timers, Timer(name, minutes)))
    if not minutes:
        return outcome.say(why.TimerOut(name))
    replaced = (
        [why.Replaced(f"the {clock.span(old.minutes)} that it had left")] if old and old.minutes else []
    )
    return outcome.say(why.TimerSet(name, minutes), *replaced)


def _named(campaign: Campaign, name: str) -> Timer:
    if (timer := find(campaign.timers, name) or _lit(campaign, name)) is None:
        raise unknown(name, "a timer", names(campaign.timers))
    return timer


def _lit(campaign: Campaign, supply: str) -> Timer | None:
    """Returns the timer that lighting one of these started. One that burns comes before one that is out."""
    lit = [timer for name in _light_names(campaign, supply) if (timer := find(campaign.timers, name))]
    burning = [timer for timer in lit if timer.minutes]
    if len(burning) > 1:
        raise Refusal(f"{quoted(supply)} could be {listed(map(quoted, names(burning)), most=4)}. Name one.")
    return next(iter(burning or lit), None)


def _light_names(campaign: Campaign, supply: str) -> list[str]:
    """Returns `torch`, `torch 2` and so on, for `torches`: more names than there can be timers."""
    one = PLURAL.sub("", supply)
    stem = one[: limits.LABEL - len(f" {limits.TRACKED}")]
    return [one, *(f"{stem} {number}" for number in range(2, limits.TRACKED + 2))]
