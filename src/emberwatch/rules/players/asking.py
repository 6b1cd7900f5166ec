"""A player's tap arriving. Every refusal here is for that player to read, so none may depend on a secret."""

from collections import Counter

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import SPENDING, ActionKind, PlayerAction, PlayerRequest, Players, Status
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import find
from emberwatch.rules.inventory import using
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.players import acting, calls, lapsing
from emberwatch.rules.secrets.hidden_names import HiddenNames, hidden_in

WITH_VITALITY = (
    ActionKind.SPEND,
    ActionKind.SPEND_MAGIC,
    ActionKind.TRANCE,
    ActionKind.COMMIT,
    ActionKind.RELEASE,
    ActionKind.WOUND,
    ActionKind.RESTORE,
)


def open_to(campaign: Campaign, character: Character) -> list[ActionKind]:
    """Returns the kinds of action that their sheets allow for."""
    if campaign.setup.players is Players.WATCH or not calls.has_a_player(character):
        return []
    kinds = {ActionKind.INITIATIVE, ActionKind.CHECK, ActionKind.COUNTER, ActionKind.USE}
    kinds.update(WITH_VITALITY if character.vitality else ())
    kinds.update((ActionKind.DAMAGE, ActionKind.HEAL) if character.health else ())
    kinds.update((ActionKind.STAMINA,) if character.abilities else ())
    return [kind for kind in ActionKind if kind in kinds]


def targets_of(campaign: Campaign, character: Character) -> list[Character]:
    """Returns the others on whom they may ask to use an item: those in sight whom a name picks out."""
    foes = (each for each in campaign.characters if each.is_foe and each.is_in_sight and not each.is_out)
    present = [each for each in (*campaign.party, *foes) if not each.hidden and each.name != character.name]
    called = Counter(fold(each.known_as) for each in present)
    return [each for each in present if called[fold(each.known_as)] == 1]


def admit(campaign: Campaign, who: str, action: PlayerAction, tap: str, number: int) -> PlayerRequest:
    """Returns the request that a tap makes, if it is one that they may make now.

    Its number is at least `number`.
    """
    if campaign.setup.players is Players.WATCH:
        raise Refusal("The referee has set the phones to watch only.")
    character = campaign.named.get(who)
    if character is None or not calls.has_a_player(character):
        raise Refusal("Your character cannot act just now.")
    if action.kind not in open_to(campaign, character):
        raise Refusal("Your sheet has no place for that.")
    at_once = campaign.setup.players is Players.ACT and action.kind in SPENDING and not character.is_down
    if not at_once:
        _require_room(campaign, who, action)
        character = acting.expected(campaign, character)
    hidden = hidden_in(campaign)
    action = action.but(name=_name_meant(campaign, character, action, hidden))
    if action.on:
        target = _target_meant(campaign, character, action.on)
        action = action.but(on=target.known_as, on_id=target.id)
    _require_enough(character.but(name=character.known_as), action, hidden)
    number = max([number, *(it.number + 1 for it in campaign.requests)])
    return PlayerRequest(number, who, action, tap, Status.APPLIED if at_once else Status.WAITING)


def receive(outcome: Outcome, request: PlayerRequest) -> Outcome:
    """Plays a request that was admitted, for the first time or again after the referee has gone back."""
    campaign, action = outcome.campaign, request.action
    character = campaign.named[request.who]
    if any(it.number == request.number for it in campaign.requests):
        request = request.but(number=max(it.number for it in campaign.requests) + 1)
    outcome = outcome.but(campaign=lapsing.with_request(campaign, request))
    if request.is_waiting:
        return outcome.say(why.Asked(str(action)), of=character)
    character.require_living()
    character, reasons = acting.apply(character, action, hidden_in(campaign))
    return outcome.update([result(character, *reasons, why.ByPlayer())])


def _require_room(campaign: Campaign, who: str, action: PlayerAction) -> None:
    waiting = [it.action for it in campaign.requests if it.who == who and it.is_waiting]
    if len(waiting) >= limits.REQUESTS:
        raise Refusal(f"You have {limits.REQUESTS} requests waiting, which is the limit. Wait for an answer.")
    if action.kind is ActionKind.INITIATIVE and any(it.kind is ActionKind.INITIATIVE for it in waiting):
        raise Refusal("Your initiative is already with the referee.")


def _name_meant(campaign: Campaign, character: Character, action: PlayerAction, hidden: HiddenNames) -> str:
    """Returns the action's name as the sheet or the call spells it.

    A secret is refused just as something that is not there.
    """
    if action.kind is ActionKind.COUNTER:
        if counter := find(acting.known(character.counters, hidden), action.name):
            return counter.name
        raise Refusal(f"You have no counter called {quoted(action.name)}.")
    if action.kind is ActionKind.USE:
        if item := find(using.usable(acting.known(character.counters, hidden)), action.name):
            return item.name
        raise Refusal(f"You have no {quoted(action.name)} left to use.")
    if action.kind is ActionKind.RELEASE:
        if effect := find(acting.known(character.vitality_sheet().effects, hidden), action.name):
            return effect.name
        raise Refusal(f"You have no effect called {quoted(action.name)} to release.")
    if action.kind is ActionKind.CHECK:
        call = find(calls.unanswered(campaign), character.name)
        if not (call and call.check and action.name in ("", call.check)):
            raise Refusal("The referee is not waiting for that roll from you.")
        return call.check
    return action.name


def _target_meant(campaign: Campaign, character: Character, name: str) -> Character:
    for each in targets_of(campaign, character):
        if fold(each.known_as) == fold(name):
            return each
    raise Refusal(f"{quoted(name)} is not here.")


def _require_enough(character: Character, action: PlayerAction, hidden: HiddenNames) -> None:
    if action.kind is ActionKind.STAMINA and action.amount > (left := character.health_sheet().stamina):
        raise Refusal(f"You have {left} Stamina to spend, not {action.amount}.")
    counter = find(character.counters, action.name) if action.kind is ActionKind.COUNTER else None
    if counter and action.amount > counter.left:
        raise Refusal(f"You have {counter.left} {counter.name} to use, not {action.amount}.")
    acting.apply(character, action, hidden)
