"""Moving the clock, and all that moves with it."""

from collections.abc import Iterable, Iterator

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.clock import DAY
from emberwatch.model.reason import Reason
from emberwatch.rules import agenda, conditions, due, fatigue, supplies
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result

Endings = tuple[tuple[str, str, int], ...]  # each bearer and condition, and the clock as it ended
MOST_TIMED = 500  # conditions in one step: past that, they stay in their bearers' lines


def pass_time(outcome: Outcome, minutes: int) -> Outcome:
    before = outcome.campaign
    outcome = advance(outcome.say(why.TimePassed(minutes, before.clock + minutes)), minutes)
    if minutes >= DAY and any(each.health for each in before.party):
        return outcome.say(why.Sleepless())
    return outcome


def advance(outcome: Outcome, minutes: int, spent: Iterable[Result] = (), ended: Endings = ()) -> Outcome:
    """The only place where the clock moves, and once for each command, however many rests that holds.

    `spent` is what became of those who slept or rested meanwhile. Everyone else stayed awake. `ended` is
    when their rests ended any conditions.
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
    outcome = _with_endings_timed(outcome, before, minutes, ended).log(*agenda.brought_by(before, minutes))
    for timer in before.timers:
        if 0 < timer.minutes <= minutes:
            outcome = outcome.say(why.TimerOut(timer.name), at=before.clock + timer.minutes)
    timers = tuple(timer.but(minutes=max(0, timer.minutes - minutes)) for timer in before.timers)
    return outcome.set(clock=before.clock + minutes, timers=timers)


def endings(
    before: Iterable[Character], after: Iterable[Character], at: int
) -> Iterator[tuple[str, str, int]]:
    for old, new in zip(before, after, strict=True):
        if old.conditions is not new.conditions:
            pairs = zip(old.conditions, new.conditions, strict=True)
            yield from ((new.name, now.name, at) for was, now in pairs if now.ended and not was.ended)


def _with_endings_timed(outcome: Outcome, before: Campaign, minutes: int, ended: Endings) -> Outcome:
    """Takes each condition that ended on the way out of its bearer's line, to be logged at its own time."""
    times = {(who, name): at for who, name, at in ended if at < before.clock + minutes}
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
