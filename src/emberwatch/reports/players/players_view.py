"""All that the players may know. Their screen and their recap are built from this and nothing else."""

import re
from collections.abc import Iterable, Iterator

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Condition
from emberwatch.model.events import Event
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.text import fold
from emberwatch.model.value import Value
from emberwatch.rules.roster import unnumbered

# A reason is secret unless it is listed here.
OF_THE_WORLD = {Why.TIME, Why.FIGHT, Why.FIGHT_OVER}
OF_FOES = {Why.ADDED, Why.DEFEATED, Why.DIED}
OF_THE_PARTY = {
    *(Why.ADDED, Why.REMOVED, Why.DIED, Why.REVIVED, Why.RANK, Why.RANK_APPROVED, Why.CHECK),
    *(Why.DAMAGE, Why.HEALING, Why.STAMINA_SPENT, Why.STAMINA_REGAINED, Why.ZERO_HP),
    *(Why.INJURY, Why.WOUNDED, Why.BELOW_D6, Why.SECOND_D6, Why.MENDED),
    *(Why.COMMITTED, Why.RELEASED, Why.EFFECT_LOST, Why.WOUNDS, Why.RESTORED, Why.GASP, Why.COLLAPSED),
    *(Why.RESTED, Why.NO_REST, Why.BROKEN, Why.AIDED, Why.NO_AID, Why.HEALED_BY_REST),
    *(Why.NIGHTS, Why.DOWNTIME, Why.RECOVERED, Why.CONDITION, Why.EXPIRED),
}
# Latin, Greek and Cyrillic. Other scripts may run a name and the next word together.
IN_A_WORD = "[0-9a-z\u00df-\u052f]"


class Foe(Value, frozen=True):
    name: str
    looks: str


class PlayerView(Value, frozen=True):
    name: str
    clock: int
    party: tuple[Character, ...]
    foes: tuple[Foe, ...]
    round: int = 0
    turn: str | None = None


def view(campaign: Campaign) -> PlayerView:
    secrets = Secrets(campaign)
    seen = [each for each in campaign.characters if not each.hidden]
    party = tuple(_as_seen(each, secrets) for each in seen if not each.is_foe)
    foes = tuple(Foe(each.name, looks(each)) for each in seen if each.is_foe)
    return PlayerView(campaign.name, campaign.clock, party, foes, *_turn_as_seen(campaign))


def looks(foe: Character) -> str:
    if foe.is_out:
        return "dead" if foe.dead else "down"
    shares = [foe.vitality.vit / foe.vitality.max_vit] if foe.vitality else []
    if foe.health:
        shares.append(foe.health.hp / foe.health.max_hp)
    if min(shares) <= 1 / 2 or (foe.health and foe.health.wound):
        return "badly hurt"
    return "hurt" if min(shares) < 1 or (foe.health and foe.health.injured) else "unhurt"


class Secrets:
    """Reads a story from its end to its start, so that hiding someone also hides their past."""

    def __init__(self, campaign: Campaign) -> None:
        self._hidden = {each.name for each in campaign.characters if each.hidden}
        self._foes = {each.name for each in campaign.characters if each.is_foe}
        self._known = {word for each in campaign.characters if not each.hidden for word in _words(each.name)}
        self._unspeakable: set[str] = set()
        for name in self._hidden:
            self._hush(name)

    def given_away_by(self, text: str) -> bool:
        """Whether a label such as "Marked by Spy" names someone hidden."""
        folded = fold(text)
        named = (name for name in self._unspeakable if name in folded)
        return any(re.search(rf"(?<!{IN_A_WORD}){re.escape(name)}(?!{IN_A_WORD})", folded) for name in named)

    def follow(self, event: Event) -> Event | None:
        """Steps back over one event. Gives it as it should be judged, or None if it is of someone hidden."""
        who = event.who
        if who is None:
            return None if event.hidden else event
        if event.reason(Why.REMOVED):
            self._mark(who, event.hidden, event.foe)
        hidden, foe = who in self._hidden, who in self._foes
        if event.reason(Why.ADDED):
            self._mark(who, hidden=False, foe=False)
        elif renamed := event.reason(Why.RENAMED):
            self._mark(who, hidden=False, foe=False)
            self._mark(str(renamed.facts[0]), hidden, foe)
        return None if hidden or event.hidden else event.but(foe=foe or event.foe)

    def _mark(self, name: str, hidden: bool, foe: bool) -> None:
        (self._hidden.add if hidden else self._hidden.discard)(name)
        (self._foes.add if foe else self._foes.discard)(name)
        if hidden:
            self._hush(name)

    def _hush(self, name: str) -> None:
        """Part of a name gives it away too, unless the players know that word from someone visible."""
        self._unspeakable |= {fold(name), *(_words(name) - self._known)}


def _words(name: str) -> set[str]:
    """`lady` and `vesper`, or `bandit` for Bandit1; but not `the` or `of`."""
    return {fold(unnumbered(name)), *re.findall(r"[^\W\d_]{4,}", fold(name))}


def story(campaign: Campaign, steps: Iterable[tuple[Event, ...]]) -> list[tuple[Event, ...]]:
    """The events of each step that led to this campaign, oldest first, as the players may hear them."""
    secrets = Secrets(campaign)
    followed = [[secrets.follow(event) for event in reversed(step)] for step in reversed(list(steps))]
    return [tuple(_as_heard(filter(None, reversed(step)), secrets)) for step in reversed(followed)]


def _as_heard(events: Iterable[Event], secrets: Secrets) -> Iterator[Event]:
    for event in events:
        allowed = OF_THE_WORLD if event.who is None else OF_FOES if event.foe else OF_THE_PARTY
        reasons = tuple(
            told
            for told in (_as_told(reason) for reason in event.reasons)
            if told.why in allowed
            and not any(secrets.given_away_by(f) for f in told.facts if isinstance(f, str))
        )
        changes = () if event.foe else tuple(c for c in event.changes if not secrets.given_away_by(c.what))
        if reasons:
            yield Event(reasons, event.who, changes, event.foe)


def _as_told(reason: Reason) -> Reason:
    if reason.why is Why.REVEALED:
        return because(Why.ADDED)
    if reason.why is Why.CONDITION:
        return because(Why.CONDITION, reason.facts[0], "")  # how long it lasts names whose turn ends it
    return reason


def _as_seen(member: Character, secrets: Secrets) -> Character:
    def open_to_all(name: str) -> bool:
        return not secrets.given_away_by(name)

    vitality = member.vitality and member.vitality.but(
        effects=tuple(it if open_to_all(it.name) else it.but(name="effect") for it in member.vitality.effects)
    )
    return Character(
        member.name,
        health=member.health,
        vitality=vitality,
        dead=member.dead,
        conditions=tuple(Condition(it.name) for it in member.running_conditions if open_to_all(it.name)),
        counters=tuple(it for it in member.counters if open_to_all(it.name)),
    )


def _turn_as_seen(campaign: Campaign) -> tuple[int, str | None]:
    """While someone hidden acts, the marker stays where it was: moving or blanking it would betray them."""
    fight = campaign.fight
    if fight is None:
        return 0, None
    if not campaign.named[fight.turn].hidden:
        return fight.round, fight.turn
    seen = [name for name in fight.order if not campaign.named[name].hidden]
    able = [name for name in seen if not campaign.named[name].is_out] or seen
    if gone := [name for name in able if name in fight.done]:
        return fight.round, gone[-1]
    if delaying := [name for name in able if name in fight.delayed]:
        return fight.round, delaying[-1]
    if not able:
        return 0, None
    return (fight.round - 1, able[-1]) if fight.round > 1 else (1, able[0])
