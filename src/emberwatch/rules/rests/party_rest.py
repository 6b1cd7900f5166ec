"""The party's rest: how long it lasts, and what it does to the whole campaign."""

from collections.abc import Iterator

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, RestKind
from emberwatch.model.value import Value
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import fight, health, timekeeping
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import benefit
from emberwatch.rules.rests.benefit import Stretch, Terms
from emberwatch.rules.result import Result

LATEST_LIE_IN = 6 * clock.HOUR


class Rest(Value, frozen=True):
    kind: RestKind
    resters: dict[str, Terms]
    minutes: int | None = None

    @property
    def heals_wounds(self) -> bool:
        return any(terms.restore for terms in self.resters.values())

    @property
    def usual_minutes(self) -> int:
        return HEALING_REST if self.kind.is_long and self.heals_wounds else self.kind.recovery.usual


def take(outcome: Outcome, rest: Rest) -> Outcome:
    minutes = length(outcome.campaign, rest)
    _check(outcome.campaign, rest, minutes)
    outcome = fight.interrupt(outcome)
    later, reasons = rested(outcome.campaign, rest.but(minutes=minutes))
    headline = because(Why.REST, rest.kind.recovery.title, minutes, later.clock)
    return wake(outcome.say(headline, *_remarks(rest, minutes)), later, reasons)


def wake(outcome: Outcome, later: Campaign, reasons: timekeeping.Reasons) -> Outcome:
    """Takes up the campaign after resting, with a warning of anyone who still owes a roll (V9)."""
    warned = {
        each.name: (*reasons.get(each.name, ()), because(Why.STILL_DOWN, each.state.title()))
        for each in later.party
        if each.state in (State.CRITICAL, State.DYING)
    }
    return timekeeping.arrive(outcome, later, reasons | warned)


def rested(campaign: Campaign, rest: Rest) -> tuple[Campaign, timekeeping.Reasons]:
    """The campaign after a rest outside a fight, and each character's reasons."""
    minutes = length(campaign, rest)
    stretch = Stretch(rest.kind, campaign.clock, minutes, campaign.setup.advisory_limits)
    results = [
        benefit.take(each, stretch, rest.resters[each.name])
        if each.name in rest.resters
        else Result(timekeeping.live_through(each, minutes))
        for each in campaign.characters
    ]
    characters = tuple(each.character for each in results)
    later = timekeeping.clock_moved(campaign, minutes).but(characters=characters, last_rest=rest.kind)
    return later, {each.character.name: each.reasons for each in results}


def length(campaign: Campaign, rest: Rest) -> int:
    """As told, or else the usual length, run on until it counts for those who went to bed early (R6)."""
    if rest.minutes is not None:
        return rest.minutes
    usual = rest.usual_minutes
    if not rest.kind.is_long or campaign.setup.advisory_limits:
        return usual
    early = (
        benefit.too_early_by(sheet, usual)
        for name, terms in rest.resters.items()
        if (sheet := campaign.named[name].health) and not (terms.denied or terms.forced or terms.broken)
    )
    return usual + max((by for by in early if by <= LATEST_LIE_IN), default=0)


def _check(campaign: Campaign, rest: Rest, minutes: int) -> None:
    if rest.heals_wounds and minutes < HEALING_REST:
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


def _remarks(rest: Rest, minutes: int) -> Iterator[Reason]:
    if rest.minutes is None and minutes > rest.usual_minutes:
        yield because(Why.RAN_ON, minutes - rest.usual_minutes)
    if rest.kind is not RestKind.RESPITE and minutes >= RestKind.RESPITE.recovery.needs:
        yield because(Why.COULD_BE, "a Respite, somewhere safe")
    elif rest.kind is RestKind.SHORT and minutes >= LONG_REST:
        yield because(Why.COULD_BE, "a Long Rest")
