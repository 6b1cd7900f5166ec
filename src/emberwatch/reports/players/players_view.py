"""The present, as the players may know it. Their screens are drawn from this and nothing else."""

from emberwatch.model.calendar import NUMBERED, Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Absence, Character, Condition, Counter
from emberwatch.model.journal import JournalLine
from emberwatch.model.rest_rules import BOOK, RestRules
from emberwatch.model.value import Value, names
from emberwatch.model.vitality_sheet import Effect
from emberwatch.reports.players import order
from emberwatch.reports.players.order import Turn
from emberwatch.rules.secrets import turn_marker
from emberwatch.rules.secrets.hidden_names import HiddenNames, hidden_in
from emberwatch.rules.secrets.labels import is_secret

UNNAMED_EFFECT = "effect"  # the players see the dice that a secret effect holds


class Foe(Value, frozen=True):
    name: str
    looks: str
    conditions: tuple[Condition, ...] = ()


class PlayerView(Value, frozen=True):
    name: str
    clock: int
    party: tuple[Character, ...]
    foes: tuple[Foe, ...]
    round: int = 0
    turn: str | None = None
    told: tuple[JournalLine, ...] = ()  # every line that the referee has told them, oldest first
    calendar: Calendar = NUMBERED
    supplies: tuple[Counter, ...] = ()
    order: tuple[Turn, ...] = ()  # from the turn being taken, so the second is next
    rest_rules: RestRules = BOOK


def view(campaign: Campaign) -> PlayerView:
    hidden, marker = hidden_in(campaign), turn_marker.as_seen(campaign)
    seen = visible(campaign)
    party = tuple(as_seen(each, hidden) for each in seen if not each.is_foe)
    foes = tuple(_foe(each, hidden) for each in seen if each.is_foe)
    at_peace = PlayerView(campaign.name, campaign.clock, party, foes, calendar=campaign.calendar)
    at_peace = at_peace.but(told=tuple([line for line in campaign.journal if line.told]))
    at_peace = at_peace.but(
        supplies=_counters_seen(campaign.supplies, hidden), rest_rules=campaign.setup.rest_rules
    )
    if marker is None or campaign.fight is None:
        return at_peace
    turns = order.from_now(campaign, campaign.fight, marker, names(seen))
    return at_peace.but(round=marker.round, turn=campaign.named[marker.turn].known_as, order=turns)


def visible(campaign: Campaign) -> list[Character]:
    """Returns those whom the view shows, in its order: the party, and then the foes."""
    seen = (each for each in campaign.characters if each.is_in_sight)
    return sorted(seen, key=lambda each: each.is_foe)


def looks(foe: Character) -> str:
    if foe.is_out:
        return "dead" if foe.dead else "down"
    shares = [foe.vitality.vit / foe.vitality.max_vit] if foe.vitality else []
    if foe.health:
        shares.append(foe.health.hp / foe.health.max_hp)
    if min(shares) <= 1 / 2 or (foe.health and foe.health.wound):
        return "badly hurt"
    return "hurt" if min(shares) < 1 or (foe.health and foe.health.injured) else "unhurt"


def _foe(foe: Character, hidden: HiddenNames) -> Foe:
    return Foe(foe.known_as, looks(foe), () if foe.is_out else _conditions_seen(foe, hidden))


def as_seen(member: Character, hidden: HiddenNames) -> Character:
    """Returns what the players may know of a member.

    Built afresh, so that a new field of a character stays secret until it is listed here.
    """
    vitality = member.vitality and member.vitality.but(
        effects=tuple(
            Effect(UNNAMED_EFFECT if is_secret(it, hidden) else it.name, it.dice)
            for it in member.vitality.effects
        )
    )
    return Character(
        member.known_as,
        health=member.health,
        vitality=vitality,
        dead=member.dead,
        conditions=_conditions_seen(member, hidden),
        counters=_counters_seen(member.counters, hidden),
        away=member.away and Absence(member.away.rest),
    )


def _conditions_seen(bearer: Character, hidden: HiddenNames) -> tuple[Condition, ...]:
    shown = (it for it in bearer.running_conditions if not is_secret(it, hidden))
    return tuple(Condition(it.name, value=it.value) for it in shown)


def _counters_seen(counters: tuple[Counter, ...], hidden: HiddenNames) -> tuple[Counter, ...]:
    return tuple(it.but(secret=None, short=0) for it in counters if not is_secret(it, hidden))
