"""Letting requests and calls lapse. Each stays among its player's requests, with the reason (Q1)."""

from collections.abc import Callable
from decimal import Decimal

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.requests import ActionKind, Lapse, PlayerAction, PlayerRequest, RollCall, Status


def requests(campaign: Campaign, cause: Lapse, which: Callable[[PlayerRequest], bool]) -> Campaign:
    """Lets those waiting requests lapse for which `which` holds."""
    after = tuple(
        it.but(status=Status.LAPSED, lapse=cause) if it.is_waiting and which(it) else it
        for it in campaign.requests
    )
    return campaign if after == campaign.requests else campaign.but(requests=after)


def call(campaign: Campaign, cause: Lapse, lapsed: RollCall) -> Campaign:
    """Records for the player that these parts of a call have lapsed. The caller takes them off the call."""
    for action, status in open_parts(campaign, lapsed):
        number = max((it.number for it in campaign.requests), default=0) + 1
        campaign = with_request(campaign, PlayerRequest(number, lapsed.name, action, "", status, lapse=cause))
    return campaign


def open_parts(campaign: Campaign, call: RollCall) -> list[tuple[PlayerAction, Status]]:
    """Returns each roll that has no answer waiting, and any number that is kept, as they would lapse."""
    sent = [
        it.action.but(score=Decimal(0)) for it in campaign.requests if it.is_waiting and it.who == call.name
    ]
    rolls = [PlayerAction(ActionKind.CHECK, name=call.check)] if call.check else []
    rolls += [PlayerAction(ActionKind.INITIATIVE)] if call.wants_initiative else []
    parts = [(it, Status.UNANSWERED) for it in rolls if it not in sent]
    if call.initiative is not None:
        parts.append((PlayerAction(ActionKind.INITIATIVE, score=call.initiative), Status.LAPSED))
    return parts


def with_request(campaign: Campaign, request: PlayerRequest) -> Campaign:
    """Adds it, and drops that player's oldest answers."""
    answered = [it for it in campaign.requests if it.who == request.who and not it.is_waiting]
    old = answered[: -limits.ANSWERS_KEPT]
    return campaign.but(requests=(*(it for it in campaign.requests if it not in old), request))
