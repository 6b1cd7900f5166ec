"""The story, cut into evenings and boiled down to what is worth retelling."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.reports.log import BETWEEN_EVENINGS
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.reports.players.story import Moment

FALLING = why.Defeated, why.Died
RESTING = why.Downtime, why.Recovered  # a single rest is not worth retelling


class Deed(NamedTuple):
    clock: int
    reason: Reason
    who: str = ""  # with nobody, it is the whole party or the world

    def has(self, *kinds: type[Reason]) -> bool:
        return isinstance(self.reason, kinds)

    @property
    def told(self) -> str:
        """Returns the referee's own words, if it is a line that they told."""
        return self.reason.text if isinstance(self.reason, why.Told) else ""


@dataclass
class FightSummary:
    """One fight, as the players saw it. Foes are counted by name, as several may share an alias."""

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
    happenings: list[Deed | FightSummary]
    is_last: bool

    @property
    def fights(self) -> list[FightSummary]:
        return [it for it in self.happenings if isinstance(it, FightSummary)]

    @property
    def deeds(self) -> list[Deed]:
        """Returns every deed, in fights or out of them."""
        return [
            deed for it in self.happenings for deed in (it.deeds if isinstance(it, FightSummary) else [it])
        ]


def evenings(view: PlayerView, story: Iterable[Moment]) -> Iterator[Evening]:
    """Cuts a story into evenings, both newest first.

    What was told before the history starts makes one more.
    """
    ended, is_last, told = view.clock, True, Counter[str]()
    for moments in _sittings(_with_rests_shared(view, story)):
        yield (evening := _evening(moments, ended, is_last, view.round if is_last else 0))
        told.update(deed.told for deed in evening.deeds if deed.told)
        ended, is_last = evening.began, False
    earlier: list[Deed | FightSummary] = []
    for line in reversed(view.told):
        told[line.text] -= 1
        if told[line.text] < 0:
            earlier.append(Deed(line.clock, why.Told(line.text)))
    if earlier or is_last:
        earlier.reverse()
        yield Evening(earlier[0].clock if earlier else ended, ended, earlier, is_last)


def _with_rests_shared(view: PlayerView, story: Iterable[Moment]) -> Iterator[Moment]:
    """Merges a rest that the whole party of the time took into one event about nobody."""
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
                if event.has(why.Added, why.Revived):
                    party.discard(event.who)
                elif event.reason(why.Died):
                    party.add(event.who)


def _has_rested(event: Event) -> bool:
    return isinstance(event.reasons[0], RESTING) and not (event.foe or event.has(why.WhileAway))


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
    fight = FightSummary(moments[0].clock) if _opens_in_a_fight(moments, round_now) else None
    happenings: list[Deed | FightSummary] = [fight] if fight else []
    for moment in moments:
        for event in moment.events:
            if event.has(why.FightBegan):
                if fight:  # it ended out of sight
                    fight.is_over = True
                fight = FightSummary(moment.clock, Counter(moment.foes), knows_every_foe=bool(moment.foes))
                happenings.append(fight)
            elif fight and (over := event.reason(why.FightOver)):
                fight.met |= Counter(moment.foes)
                fight.rounds, fight.is_over, fight = over.rounds, True, None
            elif fight and event.who:
                if event.foe:
                    _count(fight, event.who, event)
                fight.deeds += (it for it in _deeds(event, moment.clock) if not it.has(why.Defeated))
            elif event.has(why.TimePassed):
                happenings += _days_passed(moment)
            else:
                happenings += _deeds(event, moment.clock)
    if fight:
        fight.rounds, fight.is_over = round_now, is_last and not round_now
    return Evening(moments[0].clock, ended, happenings, is_last)


def _opens_in_a_fight(moments: Sequence[Moment], round_now: int) -> bool:
    events = (event for moment in moments for event in moment.events)
    first = next((it for it in events if it.has(why.FightBegan, why.FightOver)), None)
    return first.has(why.FightOver) if first else bool(round_now)


def _days_passed(moment: Moment) -> Iterator[Deed]:
    """Yields a jump of a day or more, unless it was days of rest, which tell their own length."""
    spent = [reason for it in moment.events if not it.has(why.WhileAway) for reason in it.reasons]
    if moment.passed >= clock.DAY and not any(isinstance(it, RESTING) for it in spent):
        is_journey = any(isinstance(it, why.Nights) and it.in_camp for it in spent)
        yield Deed(moment.clock, (why.Travelled if is_journey else why.TimePassed)(moment.passed, 0))


def _count(fight: FightSummary, foe: str, event: Event) -> None:
    if (unmasked := event.reason(why.Unmasked)) and fight.met[alias := unmasked.alias]:
        fight.met = fight.met - Counter([alias]) + Counter([foe])
        if fight.fallen[alias] > fight.met[alias]:
            fight.fallen = fight.fallen - Counter([alias]) + Counter([foe])
    if event.has(why.Added):
        fight.met[foe] += 1
    elif event.has(why.BackUp, why.Revived):
        fight.fallen -= Counter([foe])
    elif event.has(*FALLING):
        fight.met[foe] = max(fight.met[foe], 1)
        fight.fallen[foe] = min(fight.fallen[foe] + 1, fight.met[foe])


def _deeds(event: Event, at: int) -> Iterator[Deed]:
    for reason in event.reasons:
        if event.foe and isinstance(reason, FALLING):
            yield Deed(at, why.Defeated(), event.who or "")
        elif _is_worth_retelling(reason, event):
            yield Deed(at, why.Away() if isinstance(reason, why.AwayResting) else reason, event.who or "")


def _is_worth_retelling(reason: Reason, event: Event) -> bool:
    if event.foe:
        return isinstance(reason, why.Unmasked)
    if isinstance(reason, why.Injury) and event.has(why.Wounded, why.Died):
        return False
    if isinstance(reason, why.Gasp) and event.has(why.Died):
        return False
    if reason.adds_up and not getattr(reason, reason.adds_up):
        return False
    return bool(reason.recap) or isinstance(reason, why.Told | why.AwayResting)
