"""Brings requests and calls up to date after each command or edit, and logs those that lapsed (Q1)."""

from collections.abc import Iterator

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.requests import ActionKind, Lapse, PlayerRequest, RollCall, Status
from emberwatch.model.rest_kinds import SHORTEST_REST
from emberwatch.rules import identity
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players import answering, calls, lapsing
from emberwatch.rules.secrets import turn_marker

REFRESHING = why.Refresh, why.TurnBegan, why.Rested, why.RestedOn, why.Nights, why.Downtime, why.Recovered


def sync_requests(before: Campaign, outcome: Outcome) -> Outcome:
    """Lets requests and calls lapse after a command, and logs those that did."""
    if not (outcome.campaign.requests or outcome.campaign.calls):
        return outcome
    refreshed = _refreshed(before, outcome)
    after = lapsing.requests(
        _after_any_step(before, outcome.campaign),
        Lapse.REFRESHED,
        lambda it: it.action.kind is ActionKind.SPEND and it.who in refreshed,
    )
    called_off = {event.who_id for event in outcome.events if event.has(why.CalledOff)}
    return outcome.but(campaign=after).log(
        *(it for it in lapses(before, after) if it.who_id not in called_off)
    )


def after_edit(before: Campaign, edited: Campaign) -> Campaign:
    """Lets requests and calls lapse after an edit to the save.

    A call that was deleted from it has been called off.
    """
    for call in before.calls:
        name = identity.name_now(call.name, before, edited)
        # Where their requests differ too, the save may be a later one, in which they have answered.
        if (
            name
            and calls.on(edited, name) == RollCall(name)
            and _sent(before, call.name) == _sent(edited, name)
        ):
            edited = lapsing.call(edited, Lapse.CALLED_OFF, call.but(name=name))
    return _after_any_step(before, edited)


def drop_missing(campaign: Campaign) -> Campaign:
    """Drops the requests and calls of those who are not on the roster."""
    requests = tuple(it for it in campaign.requests if it.who in campaign.named)
    called = tuple(it for it in campaign.calls if it.name in campaign.named)
    if (requests, called) == (campaign.requests, campaign.calls):
        return campaign
    return campaign.but(requests=requests, calls=called)


def drop_dead(campaign: Campaign) -> Campaign:
    """Lets the requests and calls of the dead lapse, and drops those of the missing."""
    campaign = drop_missing(campaign)
    for call in campaign.calls:
        if campaign.named[call.name].dead:
            campaign = _with_call(lapsing.call(campaign, Lapse.DIED, call), RollCall(call.name))
    return lapsing.requests(campaign, Lapse.DIED, lambda it: campaign.named[it.who].dead)


def lapses(before: Campaign, after: Campaign) -> Iterator[Event]:
    """Yields an event for each request or call that lapsed or vanished between two states."""
    earlier, kept = {it.number: it for it in before.requests}, {it.number for it in after.requests}
    for it in after.requests:
        if it.lapse and (it.number not in earlier or earlier[it.number].is_waiting):
            yield about(after.named[it.who], _lapsed(it, it.lapse))
    for it in answering.waiting(before):
        if it.number not in kept:
            owner = after.by_id.get(before.named[it.who].id)
            yield about(owner or before.named[it.who], _lapsed(it, Lapse.DELETED if owner else Lapse.REMOVED))
    for call in before.calls:
        if before.named[call.name].id not in after.by_id:
            for action, status in lapsing.open_parts(before, call):
                request = PlayerRequest(0, call.name, action, status=status)
                yield about(before.named[call.name], _lapsed(request, Lapse.REMOVED))


def _lapsed(request: PlayerRequest, cause: Lapse) -> why.Lapsed:
    noun = "call" if request.status is Status.UNANSWERED else "request"
    return why.Lapsed(f"{noun} to {request.words}", cause.words)


def _refreshed(before: Campaign, outcome: Outcome) -> set[str]:
    """Returns who has Refreshed, even with no die Used. A fight that a player never saw does not count."""
    after, events = outcome.campaign, outcome.events
    has_ended = turn_marker.as_seen(before) and not turn_marker.as_seen(after)
    if has_ended and not any(event.has(why.Hidden) for event in events):
        return set(after.named)
    ids = {event.who_id for event in events if _is_a_refresh(event)}
    if before.fight and not after.fight:
        ids.update(each.id for each in after.characters if each.hidden)
    return {each.name for each in after.characters if each.id in ids}


def _is_a_refresh(event: Event) -> bool:
    """Returns whether the event Refreshed its subject, as ten minutes of any rest does (V5)."""
    if event.has(why.NoRest):
        broken = event.reason(why.Broken)
        return broken is None or broken.minutes >= SHORTEST_REST
    return event.has(*REFRESHING)


def _after_any_step(before: Campaign, after: Campaign) -> Campaign:
    after = drop_dead(after)
    if not (after.requests or after.calls):
        return after
    # As the players see it, or their phones would betray a fight among the hidden.
    was_on, is_on = bool(turn_marker.as_seen(before)), bool(turn_marker.as_seen(after))
    if was_on and not is_on:
        return _close_initiative(after, set(after.named), Lapse.FIGHT_OVER)
    if after.fight is None:
        return after
    placed, order = set(after.fight.scores), set(after.fight.order)
    if before.fight:
        placed -= {identity.name_now(name, before, after) for name in before.fight.order}
    after = _close_initiative(_with_numbers_used(after, placed), placed, Lapse.OVERRULED)
    if is_on and not was_on:  # an answer that is waiting stays, since granting it brings them in
        left_out = {call.name for call in after.calls} - order
        after = _close_calls(after, left_out, Lapse.LEFT_OUT)
    return after


def _with_numbers_used(campaign: Campaign, placed: set[str]) -> Campaign:
    """Counts an initiative as granted once it has given its player their place."""
    scores = campaign.fight.scores if campaign.fight else {}
    used = {name for name, score in calls.sent_initiative(campaign).items() if scores.get(name) == score}
    outcome = Outcome(campaign)
    for name in sorted(used & placed):
        outcome = calls.with_call(outcome, calls.on(campaign, name).less_initiative)
    for request in answering.waiting(campaign):
        if request.action.kind is ActionKind.INITIATIVE and request.who in used & placed:
            outcome = answering.record(outcome, request.but(status=Status.GRANTED))
    return outcome.campaign


def _close_initiative(campaign: Campaign, whose: set[str], cause: Lapse) -> Campaign:
    campaign = _close_calls(campaign, whose, cause)
    return lapsing.requests(
        campaign, cause, lambda it: it.action.kind is ActionKind.INITIATIVE and it.who in whose
    )


def _close_calls(campaign: Campaign, whose: set[str], cause: Lapse) -> Campaign:
    """Ends their calls for initiative, and leaves those for a Check."""
    for call in campaign.calls:
        if call.name in whose:
            campaign = lapsing.call(campaign, cause, call.but(check=""))
            campaign = _with_call(campaign, call.less_initiative)
    return campaign


def _with_call(campaign: Campaign, call: RollCall) -> Campaign:
    return calls.with_call(Outcome(campaign), call).campaign


def _sent(campaign: Campaign, who: str) -> list[tuple[int, Status]]:
    return [(it.number, it.status) for it in campaign.requests if it.who == who]
