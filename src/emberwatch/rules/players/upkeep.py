"""What every command owes to requests and calls, so that no single rule has to think of them."""

from emberwatch.model.campaign import Campaign
from emberwatch.model.requests import Kind, Status
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.players import answering, calls
from emberwatch.rules.secrets import turn_marker


def keep_up(before: Campaign, outcome: Outcome) -> Outcome:
    after = outcome.campaign
    if not (after.requests or after.calls):
        return outcome
    outcome = outcome.but(campaign=without_strangers(after))
    # As the players see it, or their phones would betray a fight among the hidden.
    if bool(turn_marker.as_seen(before)) != bool(turn_marker.as_seen(after)):
        outcome = _close_initiative(outcome)
    return outcome


def without_strangers(campaign: Campaign) -> Campaign:
    """Those who have gone take their requests with them, and those of the dead lapse."""
    here = campaign.named
    requests = tuple(
        it.but(status=Status.LAPSED) if it.is_waiting and here[it.who].dead else it
        for it in campaign.requests
        if it.who in here
    )
    called = tuple(it for it in campaign.calls if it.name in here and not here[it.name].dead)
    if (requests, called) == (campaign.requests, campaign.calls):
        return campaign
    return campaign.but(requests=requests, calls=called)


def _close_initiative(outcome: Outcome) -> Outcome:
    """A fight has begun or ended. Anyone whom it began without a number may still give one."""
    fight = outcome.campaign.fight
    scores = fight.scores if fight else {}
    for call in outcome.campaign.calls:
        is_awaited = fight is not None and call.name in fight.order and call.name not in scores
        outcome = calls.keep(
            outcome, call.but(wants_initiative=call.wants_initiative and is_awaited, initiative=None)
        )
    for request in answering.waiting(outcome.campaign):
        if request.action.kind is Kind.INITIATIVE and (fight is None or request.who in scores):
            was_used = scores.get(request.who) == request.action.score
            outcome = answering.record(
                outcome, request.but(status=Status.GRANTED if was_used else Status.LAPSED)
            )
    return outcome
