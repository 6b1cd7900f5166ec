"""Calling on players for a Check or for initiative."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import Call, Kind, Players
from emberwatch.model.value import drop, find, put
from emberwatch.rules.changes import about
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.secrets.hidden_names import hidden_in


def has_a_player(character: Character) -> bool:
    """Whether a phone can act for them."""
    return not (character.is_foe or character.hidden or character.dead)


def require_players(campaign: Campaign) -> None:
    if campaign.setup.players is Players.WATCH:
        raise Refusal("The players can only watch. To let them answer: setup players=ask")


def on(campaign: Campaign, name: str) -> Call:
    return find(campaign.calls, name) or Call(name)


def for_check(outcome: Outcome, who: Iterable[Character], check: str) -> Outcome:
    """Its name goes to their phones word for word. If it names someone hidden, the referee is warned."""
    outcome = _call(outcome, who, check, lambda call: call.but(check=check))
    names_a_secret = hidden_in(outcome.campaign).used_in(check)
    return outcome.say(why.ToldOfHidden()) if names_a_secret else outcome


def for_initiative(outcome: Outcome, who: Iterable[Character]) -> Outcome:
    return _call(outcome, who, "initiative", lambda call: call.but(wants_initiative=True, initiative=None))


def call_off(outcome: Outcome, who: Iterable[Character]) -> Outcome:
    if not (called := [each for each in who if find(outcome.campaign.calls, each.name)]):
        raise Refusal("No roll is called for from them.")
    for each in called:
        outcome = keep(outcome, Call(each.name)).log(about(each, why.CalledOff()))
    return outcome


def keep(outcome: Outcome, call: Call) -> Outcome:
    calls = outcome.campaign.calls
    return outcome.set(calls=drop(calls, call.name) if call == Call(call.name) else put(calls, call))


def unanswered(campaign: Campaign) -> list[Call]:
    """Each call, less whatever has an answer waiting for the referee."""
    sent = [(it.who, it.action.kind, it.action.name) for it in campaign.requests if it.is_waiting]
    left = (
        Call(
            call.name,
            "" if (call.name, Kind.CHECK, call.check) in sent else call.check,
            call.wants_initiative and (call.name, Kind.INITIATIVE, "") not in sent,
        )
        for call in campaign.calls
    )
    return [call for call in left if call.check or call.wants_initiative]


def granted_initiative(campaign: Campaign) -> dict[str, Decimal]:
    """What is kept for the next fight."""
    return {call.name: call.initiative for call in campaign.calls if call.initiative is not None}


def sent_initiative(campaign: Campaign) -> dict[str, Decimal]:
    """Each number from a phone that is yet to be used, whether or not it has been granted."""
    waiting = (it for it in campaign.requests if it.is_waiting and it.action.kind is Kind.INITIATIVE)
    return granted_initiative(campaign) | {it.who: it.action.score for it in waiting}


def _call(outcome: Outcome, who: Iterable[Character], roll: str, change: Callable[[Call], Call]) -> Outcome:
    require_players(outcome.campaign)
    if not (players := list(filter(has_a_player, who))):
        raise Refusal("Only party members who are not hidden have a phone to answer from.")
    for each in players:
        outcome = keep(outcome, change(on(outcome.campaign, each.name)))
    return outcome.log(*(about(each, why.Called(roll)) for each in players))
