"""The story, cut into evenings and boiled down to what is worth retelling."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.events import Event
from emberwatch.model.health_sheet import LOWEST
from emberwatch.model.reasons import Why
from emberwatch.model.rest_kinds import RestKind
from emberwatch.reports.log import BETWEEN_EVENINGS
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.reports.players.story import Moment
from emberwatch.rules.secrets.public_events import PROVISIONS

FALLING = Why.DEFEATED, Why.DIED
RESTING = Why.DOWNTIME, Why.RECOVERED  # a single rest is not worth retelling
# These are retold with their first fact, if they have one.
OF_THE_PARTY = {
    *(Why.ADDED, Why.REMOVED, Why.DIED, Why.REVIVED, Why.UNMASKED, Why.ZERO_HP, Why.COLLAPSED),
    *(Why.WOUNDS, Why.INJURY, Why.AWAY, Why.BACK, *RESTING),
}


class Deed(NamedTuple):
    clock: int
    why: Why
    who: str = ""  # with nobody, it is the whole party or the world
    detail: int | str = ""
    amount: int = 0  # of the supply that is its detail, or the days without it


@dataclass
class Fight:
    """Foes are counted by name, as several may share an alias."""

    clock: int
    met: Counter[str] = field(default_factory=Counter)
    fallen: Counter[str] = field(default_factory=Counter)
    deeds: list[Deed] = field(default_factory=list)
    rounds: int = 0
    is_over: bool = False
    knows_every_foe: bool = False  # release 1 recorded only those who fell


class Evening(NamedTuple):
    began: int
    ended: int
    happenings: list[Deed | Fight]
    is_last: bool

    @property
    def fights(self) -> list[Fight]:
        return [it for it in self.happenings if isinstance(it, Fight)]

    @property
    def deeds(self) -> list[Deed]:
        """In fights or out of them."""
        return [deed for it in self.happenings for deed in (it.deeds if isinstance(it, Fight) else [it])]


def evenings(view: PlayerView, story: Iterable[Moment]) -> Iterator[Evening]:
    """Both come newest first. What was told before the history starts makes one more."""
    ended, is_last, told = view.clock, True, Counter[int | str]()
    for moments in _sittings(_with_rests_shared(view, story)):
        yield (evening := _evening(moments, ended, is_last, view.round if is_last else 0))
        told.update(deed.detail for deed in evening.deeds if deed.why is Why.TOLD)
        ended, is_last = evening.began, False
    earlier: list[Deed | Fight] = []
    for line in reversed(view.told):
        told[line.text] -= 1
        if told[line.text] < 0:
            earlier.append(Deed(line.clock, Why.TOLD, detail=line.text))
    if earlier or is_last:
        earlier.reverse()
        yield Evening(earlier[0].clock if earlier else ended, ended, earlier, is_last)


def _with_rests_shared(view: PlayerView, story: Iterable[Moment]) -> Iterator[Moment]:
    """A rest that the whole party of the time took is one event, about nobody."""
    party = {each.name for each in view.party if not each.dead}
    for moment in story:
        rests = {it.who: it.reasons[0] for it in moment.events if _has_rested(it)}
        if len(party) > 2 and rests.keys() >= party and len(alike := set(rests.values())) == 1:
            others = (
                it.but(reasons=it.reasons[1:]) if it.who in rests and it.reasons[0] in alike else it
                for it in moment.events
            )
            moment = moment.but(events=(Event(tuple(alike)), *others))
        yield moment
        for event in moment.events:
            if event.who and not event.foe:
                if event.reason(Why.ADDED) or event.reason(Why.REVIVED):
                    party.discard(event.who)
                elif event.reason(Why.DIED):
                    party.add(event.who)


def _has_rested(event: Event) -> bool:
    return event.reasons[0].why in RESTING and not (event.foe or event.reason(Why.WHILE_AWAY))


def _sittings(story: Iterable[Moment]) -> Iterator[list[Moment]]:
    moments: list[Moment] = []
    for moment in story:
        if moments and moments[-1].played_at - moment.played_at >= BETWEEN_EVENINGS:
            yield moments[::-1]
            moments = []
        moments.append(moment)
    if moments:
        yield moments[::-1]


def _evening(moments: Sequence[Moment], ended: int, is_last: bool, round_now: int) -> Evening:
    fight = Fight(moments[0].clock) if _opens_in_a_fight(moments, round_now) else None
    happenings: list[Deed | Fight] = [fight] if fight else []
    for moment in moments:
        for event in moment.events:
            if event.reason(Why.FIGHT):
                if fight:  # it ended out of sight
                    fight.is_over = True
                fight = Fight(moment.clock, Counter(moment.foes), knows_every_foe=bool(moment.foes))
                happenings.append(fight)
            elif fight and (over := event.reason(Why.FIGHT_OVER)):
                fight.met |= Counter(moment.foes)
                fight.rounds, fight.is_over, fight = int(over.facts[0]), True, None
            elif fight and event.who:
                if event.foe:
                    _count(fight, event.who, event)
                fight.deeds += (it for it in _deeds(event, moment.clock) if it.why is not Why.DEFEATED)
            elif event.reason(Why.TIME):
                happenings += _days_passed(event, moment)
            else:
                happenings += _deeds(event, moment.clock)
    if fight:
        fight.rounds, fight.is_over = round_now, is_last and not round_now
    return Evening(moments[0].clock, ended, happenings, is_last)


def _opens_in_a_fight(moments: Sequence[Moment], round_now: int) -> bool:
    reasons = (reason.why for moment in moments for event in moment.events for reason in event.reasons)
    first = next((why for why in reasons if why in (Why.FIGHT, Why.FIGHT_OVER)), None)
    return first is Why.FIGHT_OVER if first else bool(round_now)


def _days_passed(event: Event, moment: Moment) -> Iterator[Deed]:
    """Days of rest tell their own length. Nights in camp make a journey."""
    spent = [reason for it in moment.events if not it.reason(Why.WHILE_AWAY) for reason in it.reasons]
    if not any(it.why in RESTING for it in spent):
        camp = RestKind.UNSAFE.named(vitality_only=False)
        is_journey = any(it.why is Why.NIGHTS and it.facts[1] == camp for it in spent)
        for deed in _deeds(event, moment.clock):
            yield deed._replace(why=Why.NIGHTS) if is_journey else deed


def _count(fight: Fight, foe: str, event: Event) -> None:
    if (unmasked := event.reason(Why.UNMASKED)) and fight.met[alias := str(unmasked.facts[0])]:
        fight.met = fight.met - Counter([alias]) + Counter([foe])
        if fight.fallen[alias] > fight.met[alias]:
            fight.fallen = fight.fallen - Counter([alias]) + Counter([foe])
    if event.reason(Why.ADDED):
        fight.met[foe] += 1
    elif any(map(event.reason, FALLING)):
        fight.met[foe] = max(fight.met[foe], 1)
        fight.fallen[foe] = min(fight.fallen[foe] + 1, fight.met[foe])


def _deeds(event: Event, at: int) -> Iterator[Deed]:
    who, after = event.who or "", {change.what: change.after for change in event.changes}
    is_worse = event.reason(Why.WOUNDED) or event.reason(Why.DIED)
    for reason in event.reasons:
        why, facts = reason.why, reason.facts
        first = facts[0] if facts else ""
        if why is Why.TOLD or (why is Why.TIME and int(facts[0]) >= clock.DAY):
            yield Deed(at, why, detail=first)
        elif event.foe:
            if why in (*FALLING, Why.UNMASKED):
                yield Deed(at, Why.DEFEATED if why in FALLING else why, who, first)
        elif why in PROVISIONS:
            yield Deed(at, why, who, first, *map(int, facts[1:]))
        elif why in (Why.RANK, Why.RANK_APPROVED):
            yield Deed(at, Why.RANK, who, after["Rank"])
        elif why is Why.WOUNDED:
            yield Deed(at, why, who, next((it for it, die in after.items() if die == f"d{LOWEST}"), ""))
        elif why is Why.AWAY_RESTING:
            yield Deed(at, Why.AWAY, who)
        elif why in OF_THE_PARTY and not (why is Why.INJURY and is_worse) and reason.facts != (0,):
            yield Deed(at, why, who, first)
