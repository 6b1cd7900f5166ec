"""All that one player's phone shows about them."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.requests import ActionKind, PlayerRequest, Players, RollCall, Status
from emberwatch.model.value import Value, find, names
from emberwatch.notation import per_turn
from emberwatch.reports import sheets
from emberwatch.reports.players.players_view import as_seen
from emberwatch.reports.players.taken_back import TakenBack
from emberwatch.rules.due import RECOVERY_ROLLS, Owed, due_list
from emberwatch.rules.players import acting, asking, calls
from emberwatch.rules.secrets import turn_marker
from emberwatch.rules.secrets.hidden_names import hidden_in
from emberwatch.rules.sheets import checks

ANSWERS = {
    Status.WAITING: "Waiting for the referee",
    Status.APPLIED: "Done",
    Status.GRANTED: "Granted",
    Status.HALVED: "Halved, to {0}",
    Status.CHANGED: "Changed to {0}",
    Status.REFUSED: "Refused",
    Status.LAPSED: "No longer needed",
    Status.UNANSWERED: "No longer needed",
}
NOTHING_TAKEN = "Nothing was taken"
TAKEN_BACK = "Taken back by the referee"
NOT_SAVED = "Not saved yet"
OWN_ROLLS = (*RECOVERY_ROLLS, Owed.POOL, Owed.GASP)


class Sent(Value, frozen=True):
    """One of their taps, and what became of it. It has no number, as a gap would show a secret step."""

    tap: str
    words: str  # spend 2 AD
    status: Status
    answer: str  # Halved, to 3


class OwnView(Value, frozen=True):
    sheet: Character
    expected: Character  # their sheet once all that is waiting is granted: what is left to spend
    place: int  # in the party of the players' view, where names can repeat
    players: Players
    can: tuple[ActionKind, ...]  # the actions to offer
    releasable: tuple[str, ...]  # their effects, less those whose names are secret
    targets: Mapping[str, tuple[str, ...]]  # for each item, whom to offer. No name means themselves
    deadly: tuple[str, ...]  # the Abilities in which an Injury would kill
    rests: tuple[str, str] | None  # when a Short Rest and a Long Rest would next count, unless they are away
    roll_due: str  # Unconscious Recovery Roll due
    sent: tuple[Sent, ...]  # newest first
    check: str  # that the referee has called, until they answer
    check_dice: str  # d8 + d10 + 1, if it is made of Abilities
    wants_initiative: bool  # the referee has called for it, and they have yet to answer
    initiative: Decimal | None  # that they have sent, until a fight uses it


def view(
    campaign: Campaign, name: str, taken_back: TakenBack = (), unsaved_taps: Collection[str] = ()
) -> OwnView | None:
    """Returns the view for this real name. There is none for a foe, or for anyone hidden or gone."""
    party = [each for each in campaign.characters if not (each.is_foe or each.hidden)]
    if name not in names(party):
        return None
    character, hidden = campaign.named[name], hidden_in(campaign)
    expected, health = acting.expected(campaign, character), character.health
    can = asking.open_to(campaign, character)
    call = (find(calls.unanswered(campaign), name) if can else None) or RollCall(name)
    releasable = acting.known(expected.vitality.effects, hidden) if expected.vitality else []
    initiative = calls.sent_initiative(campaign).get(name)
    needs_none = initiative is not None or _has_initiative(campaign, name)
    taps = sorted((*campaign.requests, *taken_back), key=lambda it: it.number, reverse=True)
    offered = {
        ActionKind.COUNTER: bool(acting.known(character.counters, hidden)),
        ActionKind.USE: any(it.use for it in acting.known(character.counters, hidden)),
        ActionKind.RELEASE: bool(releasable),
        ActionKind.CHECK: bool(call.check),
        ActionKind.INITIATIVE: call.wants_initiative or not needs_none,
    }
    seen = as_seen(character, hidden)
    return OwnView(
        sheet=seen,
        expected=as_seen(expected, hidden),
        place=names(party).index(name),
        players=campaign.setup.players,
        can=tuple(kind for kind in can if offered.get(kind, True)),
        releasable=tuple(names(releasable)),
        targets={it.name: _targets(campaign, character, it) for it in seen.counters if it.use},
        deadly=tuple(it.name for it in character.abilities if health and health.would_kill(it)),
        rests=sheets.rests_left(health, campaign.clock, campaign.setup.rest_rules)
        if health and not character.away
        else None,
        roll_due=_roll_due(campaign, name),
        sent=tuple(_sent(it, it in taken_back, it.tap in unsaved_taps) for it in taps if it.who == name),
        check=call.check,
        check_dice=checks.dice_for(character, call.check),
        wants_initiative=call.wants_initiative,
        initiative=initiative,
    )


def _has_initiative(campaign: Campaign, name: str) -> bool:
    return bool(campaign.fight and turn_marker.as_seen(campaign) and name in campaign.fight.scores)


def _targets(campaign: Campaign, character: Character, item: Counter) -> tuple[str, ...]:
    """Returns themselves and their friends, after the foes if the item does harm."""
    others, harms = asking.targets_of(campaign, character), per_turn.read(item.use).harms
    foes = (each.known_as for each in others if each.is_foe and harms)
    return *foes, "", *(each.known_as for each in others if not each.is_foe)


def _roll_due(campaign: Campaign, name: str) -> str:
    rolls = (it.owed for it in due_list(campaign) if it.owed in OWN_ROLLS and name in it.who)
    return next((f"{roll.value} due" for roll in rolls), "")


def _sent(request: PlayerRequest, is_taken_back: bool, is_unsaved: bool) -> Sent:
    if is_taken_back:
        return Sent(request.tap, str(request.action), Status.REFUSED, TAKEN_BACK)
    answer = NOTHING_TAKEN if request.given == 0 else ANSWERS[request.status].format(request.given)
    if request.lapse:
        answer = f"{answer}, as {request.lapse.words}"
    if is_unsaved:
        answer = NOT_SAVED if request.status is Status.APPLIED else f"{answer} ({NOT_SAVED.lower()})"
        return Sent(request.tap, request.words, Status.WAITING, answer)
    return Sent(request.tap, request.words, request.status, answer)
