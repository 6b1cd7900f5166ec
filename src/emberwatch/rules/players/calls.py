"""Calling on players for a Check or for initiative."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import ActionKind, Lapse, PlayerRequest, Players, RollCall, Status
from emberwatch.model.text import fold
from emberwatch.model.value import drop, find, put
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players import lapsing
from emberwatch.rules.secrets.hidden_names import hidden_in


def has_a_player(character: Character) -> bool:
    """Returns whether a phone can act for them."""
    return not (character.is_foe or character.hidden or character.dead)


def require_players(campaign: Campaign) -> None:
    if campaign.setup.players is Players.WATCH:
        raise Refusal("The players can only watch. To let them answer: setup players=ask")


def on(campaign: Campaign, name: str) -> RollCall:
    return find(campaign.calls, name) or RollCall(name)


def for_check(outcome: Outcome, who: Iterable[Character], check: str, vs: int | None = None) -> Outcome:
    """Calls for a Check. Its name goes to phones as typed, with a warning if it names someone hidden."""

    def ask(campaign: Campaign, call: RollCall) -> tuple[Campaign, RollCall]:
        if fold(call.check) != fold(check):
            campaign = lapsing.call(campaign, Lapse.REPLACED, RollCall(call.name, call.check))
        return _without_answer(campaign, call.name, ActionKind.CHECK, check), call.but(check=check, vs=vs)

    outcome = _call(outcome, who, check if vs is None else f"{check} vs {vs}", ask)
    names_a_secret = hidden_in(outcome.campaign).used_in(check)
    return outcome.say(why.ToldOfHidden()) if names_a_secret else outcome


def for_initiative(outcome: Outcome, who: Iterable[Character]) -> Outcome:
    def ask(campaign: Campaign, call: RollCall) -> tuple[Campaign, RollCall]:
        campaign = lapsing.call(campaign, Lapse.CALLED_AGAIN, RollCall(call.name, initiative=call.initiative))
        campaign = _without_answer(campaign, call.name, ActionKind.INITIATIVE)
        return campaign, call.but(wants_initiative=True, initiative=None)

    return _call(outcome, who, "initiative", ask)


def call_off(outcome: Outcome, who: Iterable[Character]) -> Outcome:
    if not (called := [each for each in who if find(outcome.campaign.calls, each.name)]):
        raise Refusal("No roll is called for from them.")
    for each in called:
        campaign = lapsing.call(outcome.campaign, Lapse.CALLED_OFF, on(outcome.campaign, each.name))
        outcome = with_call(outcome.but(campaign=campaign), RollCall(each.name)).log(
            about(each, why.CalledOff())
        )
    return outcome


def with_call(outcome: Outcome, call: RollCall) -> Outcome:
    calls = outcome.campaign.calls
    return outcome.set(calls=drop(calls, call.name) if call == RollCall(call.name) else put(calls, call))


def unanswered(campaign: Campaign) -> list[RollCall]:
    """Returns each call, less whatever has an answer waiting for the referee."""
    left = []
    for call in campaign.calls:
        rolls = {it.kind for it, status in lapsing.open_parts(campaign, call) if status is Status.UNANSWERED}
        if rolls:
            left.append(
                RollCall(
                    call.name, call.check if ActionKind.CHECK in rolls else "", ActionKind.INITIATIVE in rolls
                )
            )
    return left


def sent_initiative(campaign: Campaign) -> dict[str, Decimal]:
    """Returns each number from a phone that is yet to be used, whether or not it has been granted."""
    granted = {call.name: call.initiative for call in campaign.calls if call.initiative is not None}
    waiting = (it for it in campaign.requests if it.is_waiting and it.action.kind is ActionKind.INITIATIVE)
    return granted | {it.who: it.action.score for it in waiting}


def _without_answer(campaign: Campaign, who: str, kind: ActionKind, check: str = "") -> Campaign:
    def answers_it(request: PlayerRequest) -> bool:
        return (request.who, request.action.kind, fold(request.action.name)) == (who, kind, fold(check))

    return lapsing.requests(campaign, Lapse.CALLED_AGAIN, answers_it)


def _call(
    outcome: Outcome,
    who: Iterable[Character],
    roll: str,
    ask: Callable[[Campaign, RollCall], tuple[Campaign, RollCall]],
) -> Outcome:
    require_players(outcome.campaign)
    if not (players := list(filter(has_a_player, who))):
        raise Refusal("Only party members who are not hidden have a phone to answer from.")
    for each in players:
        campaign, call = ask(outcome.campaign, on(outcome.campaign, each.name))
        outcome = with_call(outcome.but(campaign=campaign), call)
    return outcome.log(*(about(each, why.Called(roll)) for each in players))
