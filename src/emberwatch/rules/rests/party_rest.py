"""One rest, as the referee asks for it: how long it lasts, and any wait before it."""

from collections.abc import Iterable, Iterator

from emberwatch.model import clock, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, RestKind
from emberwatch.model.value import Value
from emberwatch.rules import fight, health, timekeeping
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import benefit, spacing
from emberwatch.rules.rests.benefit import Terms
from emberwatch.rules.rests.camp import Camp, wake


class Rest(Value, frozen=True):
    kind: RestKind
    resters: dict[str, Terms]
    minutes: int | None = None  # as stated
    wait: bool = False  # first passes the time after which it counts (R12)
    stop: int = clock.END  # the clock goes no further


def take(outcome: Outcome, rest: Rest) -> Outcome:
    outcome = fight.interrupt(outcome)
    camp = Camp.of(outcome.campaign, rest.resters)
    minutes = rest.minutes or camp.usual_length(rest.kind)
    kind = RestKind.RESPITE if rest.kind is RestKind.SAFE and minutes >= clock.DAY else rest.kind  # R1
    remarks = list(_could_be(camp, kind, minutes))
    if rest.wait and (wait := _wait(camp, kind, minutes)):
        camp = camp.waited(wait)
        remarks.append(why.Waited(wait))
    lie_in = 0 if rest.minutes else max(camp.lie_ins(kind, minutes), default=0)
    if lie_in:
        remarks.append(why.RanOn(lie_in))
    if _wait(camp, kind, minutes + lie_in):
        remarks.append(why.CouldWait(_wait(camp, kind, minutes)))
    minutes += lie_in
    _check(outcome.campaign, rest, minutes)
    if camp.clock >= rest.stop:  # while they were still waiting
        return timekeeping.pass_time(outcome, rest.stop - outcome.campaign.clock)
    start, camp = camp.clock, camp.rested_until(kind, minutes, rest.stop)
    if camp.clock - start < minutes:
        remarks = [it for it in remarks if isinstance(it, why.Waited)]
    headline = why.RestTaken(kind.named(camp.vitality_only), camp.clock - start, camp.clock)
    return wake(outcome.say(headline, *remarks), camp, rest.kind, (each.reasons for each in camp.last))


def is_too_soon(events: Iterable[Event]) -> bool:
    """Whether `wait` would make a difference to the rest that these events tell of."""
    return any(event.has(why.CouldWait, why.RanOn) for event in events)


def _wait(camp: Camp, kind: RestKind, minutes: int) -> int:
    """The least time after which the rest counts for everyone whom waiting can help."""
    waits = [0]
    for sheet, terms in camp.limited():
        own = terms.broken or minutes
        if possible := benefit.by_length(kind, terms, own):
            waits.append(spacing.wait_for(sheet, possible[0], camp.clock, own) or 0)
    return max(waits)


def _check(campaign: Campaign, rest: Rest, minutes: int) -> None:
    stretches_to_heal = rest.kind.is_long and rest.minutes is None
    if (
        any(terms.restore for terms in rest.resters.values())
        and minutes < HEALING_REST
        and not stretches_to_heal
    ):
        raise Refusal(
            f"Wounds heal only on a rest of 8h or more, and this one is {clock.span(minutes)}. "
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
    if camp.vitality_only:
        return
    if kind is not RestKind.RESPITE and minutes >= RestKind.RESPITE.recovery.needs:
        yield why.CouldBe("a Respite, somewhere safe")
    elif kind is RestKind.SHORT and minutes >= LONG_REST:
        yield why.CouldBe("a Long Rest")
