"""The referee's answer to a request: as it is, halved, or not at all."""

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import ROLLS, ActionKind, PlayerRequest, Status
from emberwatch.rules.fights import fight, places
from emberwatch.rules.inventory import using
from emberwatch.rules.inventory.using import Throw
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.players import acting, calls
from emberwatch.rules.secrets.hidden_names import hidden_in
from emberwatch.rules.sheets import checks


class NoneWaiting(Refusal):
    """Refuses an answer when there is no request to answer."""


class DoesNotFit(Refusal):
    """Refuses a grant that the sheet does not allow. The request goes on waiting."""


def waiting(campaign: Campaign) -> list[PlayerRequest]:
    """Returns the requests that are waiting, oldest first."""
    return [it for it in campaign.requests if it.is_waiting]


def oldest(campaign: Campaign) -> PlayerRequest:
    if not (requests := waiting(campaign)):
        raise NoneWaiting("No request from a player is waiting.")
    return requests[0]


def grant(outcome: Outcome, request: PlayerRequest, throw: Throw, amount: int | None = None) -> Outcome:
    """Grants a request. For an item, the amount is what its dice came to."""
    if request.action.kind is ActionKind.USE:
        return _use_item(outcome, request, throw, amount)
    if amount is None or (request.action.has_amount and amount == request.action.amount):
        how = why.RollAccepted() if request.action.kind in ROLLS else why.Granted()
        return _carry_out(outcome, request.but(status=Status.GRANTED), how)
    _require_amount(request)
    changed = request.but(status=Status.CHANGED, given=amount)
    return _carry_out(outcome, changed, why.GrantedOtherwise(request.action.amount))


def halve(outcome: Outcome, request: PlayerRequest) -> Outcome:
    """Grants half of the amount, rounded down."""
    _require_amount(request)
    halved = request.but(status=Status.HALVED, given=request.action.amount // 2)
    return _carry_out(outcome, halved, why.Halved(request.action.amount))


def refuse(outcome: Outcome, request: PlayerRequest) -> Outcome:
    """Refuses a request. A roll that was called for stays so, for them to answer again."""
    outcome = record(outcome, request.but(status=Status.REFUSED))
    action, character = request.action, outcome.campaign.named[request.who]
    if action.kind in ROLLS:
        return outcome.say(why.RollRefused(str(action.score), str(action.rolled_for)), of=character)
    return outcome.say(why.Refused(str(action)), of=character)


def record(outcome: Outcome, answered: PlayerRequest) -> Outcome:
    requests = outcome.campaign.requests
    return outcome.set(requests=tuple(answered if it.number == answered.number else it for it in requests))


def _require_amount(request: PlayerRequest) -> None:
    if not request.action.has_amount:
        raise Refusal(f"{request}: there is no amount to change.")


def _carry_out(outcome: Outcome, answered: PlayerRequest, how: Reason) -> Outcome:
    campaign, action = outcome.campaign, answered.action
    character = campaign.named[answered.who]
    if answered.given == 0:
        return record(outcome, answered).say(why.NothingTaken(str(action)), of=character)
    if answered.given is not None:
        action = action.but(amount=answered.given)
    try:
        if action.kind is ActionKind.INITIATIVE and campaign.fight:
            character.require_present()
        character, reasons = acting.apply(character, action, hidden_in(campaign))
    except Refusal as refusal:
        raise DoesNotFit(str(refusal)) from None
    call = calls.on(campaign, answered.who)
    is_called_for = action.kind is ActionKind.CHECK and call.check == action.name
    verdict = checks.verdict(int(action.score), call.vs) if is_called_for else None
    outcome = record(outcome, answered).update([result(character, *reasons, verdict, how)])
    return _with_roll(outcome, answered) if action.kind in ROLLS else outcome


def _use_item(outcome: Outcome, request: PlayerRequest, throw: Throw, total: int | None) -> Outcome:
    campaign, action = outcome.campaign, request.action
    user = campaign.named[request.who]
    try:
        if (target := campaign.by_id.get(action.on_id) if action.on else user) is None:
            raise Refusal(f"{action.on} is no longer here.")
        target.require_living()
        outcome = record(outcome, request.but(status=Status.GRANTED))
        return using.use(outcome, user, action.name, [target], throw, total).say(why.Granted(), of=user)
    except Refusal as refusal:
        raise DoesNotFit(str(refusal)) from None


def _with_roll(outcome: Outcome, request: PlayerRequest) -> Outcome:
    campaign, who, score = outcome.campaign, request.who, request.action.score
    call = calls.on(campaign, who)
    if request.action.kind is ActionKind.CHECK:
        answered = call.but(check="", vs=None)
        return calls.with_call(outcome, answered) if call.check == request.action.name else outcome
    outcome = calls.with_call(
        outcome, call.but(wants_initiative=False, initiative=None if campaign.fight else score)
    )
    if campaign.fight is None:
        return outcome
    if who not in campaign.fight.order:
        return fight.join(outcome, [who], {who: score})
    return fight.set_initiative(
        outcome, dict.fromkeys(places.holding(campaign, campaign.fight, [who]), score)
    )
