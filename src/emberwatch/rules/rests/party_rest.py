"""One rest, as the referee asks for it: how long it lasts, and any wait before it."""

from collections.abc import Iterable, Iterator

from emberwatch.model import clock, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import DAWN, HEALING_REST, HEALING_SPAN, LATEST_LIE_IN, RESPITE, RestKind
from emberwatch.model.resting import Routine, Schedule, Sleep, Terms
from emberwatch.model.value import Value
from emberwatch.rules.fights import fight
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import benefit, choices, schedules, spacing
from emberwatch.rules.rests.camp import Camp
from emberwatch.rules.sheets import health


class Rest(Value, frozen=True):
    kind: RestKind
    resters: dict[str, Terms]
    minutes: int | None = None  # as stated
    wait: bool = False  # first passes the time after which it counts (R12)
    stop: int = clock.END  # the clock goes no further
    eat: bool = False


def take(outcome: Outcome, rest: Rest) -> Outcome:
    outcome = fight.interrupt(outcome)
    campaign = outcome.campaign
    camp = Camp.of(campaign, rest.resters)
    minutes = rest.minutes or camp.usual_length(rest.kind)
    kind = RestKind.RESPITE if rest.kind is RestKind.SAFE and minutes >= RESPITE else rest.kind  # R1
    remarks = list(_could_be(camp, kind, minutes))
    if rest.wait and (wait := _wait(camp, kind, minutes)):
        camp = camp.waited(wait)
        remarks.append(why.Waited(wait))
    lie_in, longer = (0, 0) if rest.minutes else _lie_ins(camp, kind, minutes)
    if lie_in:
        remarks.append(why.RanOn(lie_in))
    if _wait(camp, kind, minutes + lie_in):
        remarks.append(why.CouldWait(_wait(camp, kind, minutes)))
    if longer > lie_in:
        remarks.append(why.CouldSleepOn(minutes + longer, camp.clock + minutes + longer))
    sleep = Sleep(camp.clock, kind, minutes + lie_in)
    _check(campaign, rest, sleep.minutes)
    until = sleep.start + sleep.minutes
    if (end := min(until, rest.stop)) <= sleep.start:  # they are still waiting
        outcome = outcome.say(why.TimePassed(end - campaign.clock, end))
    else:
        told = remarks if end == until else [it for it in remarks if isinstance(it, why.Waited)]
        outcome = outcome.say(why.RestTaken(kind, camp.settings.vitality_only, end - sleep.start, end), *told)
    # A break at the very end is no break.
    terms = {
        name: it.but(broken=None) if it.broken == sleep.minutes else it for name, it in rest.resters.items()
    }
    schedule = Schedule(
        Routine.REST, rest.kind, until, schedules.resters(campaign, terms), (sleep,), rest.eat
    )
    return schedules.follow(outcome, schedule, rest.stop)


def is_too_soon(events: Iterable[Event]) -> bool:
    """Returns whether `wait` would make a difference to the rest that these events tell of."""
    return any(event.has(why.CouldWait, why.RanOn) for event in events)


def opening_kind(campaign: Campaign, who: Iterable[str]) -> RestKind:
    """Returns the kind last taken, or a Short Rest if that was a Long Rest and is too soon for them all."""
    kind = campaign.last_rest if campaign.last_rest in choices.kinds(campaign) else RestKind.SAFE
    camp = Camp.of(campaign, dict.fromkeys(who, Terms()))
    if not (kind.is_long and camp.limited):
        return kind
    minutes = camp.usual_length(kind)
    longest = minutes + _lie_ins(camp, kind, minutes)[1]
    early = [spacing.too_early_by(it.character.health_sheet(), camp.clock, longest) for it in camp.limited]
    return RestKind.SHORT if all(early) else kind


def _lie_ins(camp: Camp, kind: RestKind, minutes: int) -> tuple[int, int]:
    """Returns how long a rest runs on to count for an early sleeper, and how long it could past dawn (R6)."""
    sheets = (it.character.health_sheet() for it in camp.limited if kind.is_long and not it.terms.broken)
    early = (spacing.too_early_by(sheet, camp.clock, minutes) for sheet in sheets)
    possible = {0, *(by for by in early if by <= LATEST_LIE_IN)}
    to_dawn = (DAWN - camp.clock - minutes) % clock.DAY
    return max(by for by in possible if by <= to_dawn), max(possible)


def _wait(camp: Camp, kind: RestKind, minutes: int) -> int:
    """Returns the least time after which the rest counts for everyone whom waiting can help."""
    waits, rules = [0], camp.settings.rules
    for sleeper in camp.limited:
        own = sleeper.terms.broken or minutes
        if not (possible := benefit.by_length(kind, sleeper.terms, own, rules)):
            continue
        carried_on = sleeper.character.stretch and sleeper.rested(kind, own).last
        if carried_on and carried_on.kind and carried_on.kind.at_least(possible[0]):
            continue
        sheet = sleeper.character.health_sheet()
        waits.append(spacing.wait_for(sheet, possible[0], camp.clock, own, rules) or 0)
    return max(waits)


def _check(campaign: Campaign, rest: Rest, minutes: int) -> None:
    stretches_to_heal = rest.kind.is_long and rest.minutes is None
    if (
        any(terms.restore for terms in rest.resters.values())
        and minutes < HEALING_REST
        and not stretches_to_heal
    ):
        raise Refusal(
            f"Wounds heal only on a rest of {HEALING_SPAN} or more, and this one is {clock.span(minutes)}. "
            "Make it longer, or leave out restore."
        )
    for name, terms in rest.resters.items():
        if terms.broken and terms.broken > minutes:
            raise Refusal(
                f"{name}'s rest cannot break after {clock.span(terms.broken)}: "
                f"the whole rest lasts {clock.span(minutes)}."
            )
        for ability in terms.recover:
            health.injured_ability(campaign.named[name], ability)


def _could_be(camp: Camp, kind: RestKind, minutes: int) -> Iterator[Reason]:
    if camp.settings.vitality_only:
        return
    if kind is not RestKind.RESPITE and minutes >= RESPITE:
        yield why.CouldBe("a Respite, somewhere safe")
    elif kind is RestKind.SHORT and minutes >= camp.settings.rules.long_rest:
        yield why.CouldBe("a Long Rest")
