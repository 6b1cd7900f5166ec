"""Carrying out what `rest`, `nightly`, `downtime` and `plan` set out to do, with any pauses (R14)."""

from collections.abc import Iterator, Mapping

from emberwatch.model import clock, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import ORDINARY_NIGHT
from emberwatch.model.resting import Pause, Rester, Routine, Schedule, Terms
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import timekeeping
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import choices
from emberwatch.rules.rests.nights import Slept, sleep_nights
from emberwatch.rules.rests.sleeper import Sleeper, settings_of


def resters(campaign: Campaign, terms: Mapping[str, Terms]) -> tuple[Rester, ...]:
    return tuple(Rester(campaign.named[name].id, theirs) for name, theirs in terms.items())


def follow(
    outcome: Outcome, schedule: Schedule, stop: int = clock.END, pause: Pause | None = None
) -> Outcome:
    """Moves the campaign on to the schedule's end, or pauses at `stop`. With a `pause`, goes on from that."""
    before, end = outcome.campaign, min(schedule.until, stop)
    spent, tired = [], []
    for sleeper, reasons in _lived(before, schedule, end, pause):
        character = sleeper.character
        if not character.is_foe and character.state in (State.CRITICAL, State.DYING):  # V9
            reasons += (why.StillDown(character.state.title()),)
        sleeper = sleeper.awake_until(end)
        spent.append((sleeper.eating_own() if schedule.eat else sleeper).spent(reasons))
        if sleeper.owes_check:
            tired.append(character.id)
    paused = Pause(schedule, end, tuple(tired)) if end < schedule.until else None
    outcome = timekeeping.advance(
        outcome.set(last_rest=schedule.kind, pause=paused), end - before.clock, spent
    )
    return outcome.say(why.Paused(schedule.until)) if paused else outcome


def resume(outcome: Outcome, stop: int = clock.END) -> Outcome:
    campaign = outcome.campaign
    pause = _paused(campaign)
    schedule, end = pause.schedule, min(pause.schedule.until, stop)
    headline: Reason = why.TimePassed(end - campaign.clock, end)
    if schedule.routine is Routine.REST and schedule.sleeps:
        kind, vitality_only = schedule.sleeps[0].kind, choices.is_vitality_only(campaign)
        headline = why.RestTaken(kind, vitality_only, end - campaign.clock, end)
    return follow(outcome.say(headline, why.PauseEnded()), schedule, stop, pause)


def abandon(outcome: Outcome) -> Outcome:
    """Drops the pause. What was rested has counted already."""
    _paused(outcome.campaign)
    return outcome.set(pause=None).say(why.GotUp())


def _paused(campaign: Campaign) -> Pause:
    if campaign.resumable is None:
        raise Refusal(
            "No rest is paused. One that stops for an event is, until time passes or a fight starts."
        )
    return campaign.resumable


def _lived(campaign: Campaign, schedule: Schedule, end: int, pause: Pause | None) -> Iterator[Slept]:
    """Yields the party and anyone else who rests, each as their last rest before `end` leaves them."""
    settings, terms = settings_of(campaign), {it.id: it.terms for it in schedule.resters}
    tired = set(pause.tired if pause else ())
    resuming = bool(pause and not pause.had_a_fight)  # after a fight they go to bed afresh
    for each in campaign.characters:
        if each.dead or each.away or (each.is_foe and each.id not in terms):
            continue
        sleeper = Sleeper.of(each, campaign.clock, terms.get(each.id, Terms()), settings, resuming=resuming)
        if each.id in tired and each.health and each.health.check_due:
            sleeper = sleeper.but(owes_check=True)
        yield _taken(sleeper, schedule, end, each.id in terms, resuming=resuming)


def _taken(sleeper: Sleeper, schedule: Schedule, end: int, takes_part: bool, resuming: bool) -> Slept:
    start = sleeper.clock
    if schedule.routine is Routine.NIGHTLY:
        return sleep_nights(sleeper, schedule.kind, schedule.until, end, resuming=resuming, travelling=True)
    if not takes_part and schedule.routine is Routine.REST:
        return Slept(sleeper, ())
    if not takes_part:  # F4
        return sleep_nights(sleeper, ORDINARY_NIGHT, schedule.until, end, resuming=resuming)
    if schedule.routine is Routine.DOWNTIME:
        sleeper = sleeper.rested(schedule.kind, schedule.until - start, end, daily=True)
    for sleep in schedule.sleeps:
        sleeper = sleeper.through(sleep, end)
    if schedule.routine is Routine.PLAN and sleeper.last:
        return Slept(sleeper, (why.Recovered(end - start),))
    return Slept(sleeper, sleeper.reasons)
