"""Places in the turn order: one for each group, and one for everyone else (G8)."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate

from emberwatch.model.campaign import Campaign
from emberwatch.model.fight import Fight
from emberwatch.model.text import listed

Place = tuple[str, ...]


def of(campaign: Campaign, order: Iterable[str]) -> list[Place]:
    """Splits an order into places.

    A group stands where its first member does, with its members as the roster has them.
    """
    if not campaign.groups:
        return [(name,) for name in order]
    here = dict.fromkeys(order)
    places: dict[tuple[str, str], Place] = {}
    for name in here:
        group = campaign.named[name].group
        if not group:
            places["", name] = (name,)
        elif (group, "") not in places:
            places[group, ""] = tuple(each for each in campaign.groups[group] if each in here)
    return list(places.values())


def flat(places: Iterable[Place]) -> tuple[str, ...]:
    return tuple(name for place in places for name in place)


def gathered(campaign: Campaign, order: Iterable[str]) -> tuple[str, ...]:
    return flat(of(campaign, order))


def holding(campaign: Campaign, fight: Fight, who: Iterable[str]) -> list[str]:
    """Returns these, and all in the fight who share a group with one of them."""
    wanted = set(who)
    groups = {campaign.named[name].group for name in wanted} - {""}
    return [name for name in fight.order if name in wanted or campaign.named[name].group in groups]


def title(campaign: Campaign, place: Sequence[str]) -> str:
    return campaign.named[place[0]].group if len(place) > 1 else place[0]


def title_of(campaign: Campaign, fight: Fight, name: str) -> str:
    return title(campaign, holding(campaign, fight, [name])) if campaign.named[name].group else name


def titles(campaign: Campaign, order: Iterable[str]) -> list[str]:
    return [title(campaign, place) for place in of(campaign, order)]


def told(campaign: Campaign, order: Iterable[str]) -> str:
    return listed(titles(campaign, order), "and")


def index_for(score: Decimal | None, places: Sequence[Place], scores: Mapping[str, Decimal]) -> int:
    """Returns where a number belongs: after its equals, and before those who have none (G3).

    Delays and changes of order unsort the numbers, so it is the spot that the fewest of them contradict.
    """
    theirs = [scores.get(place[0]) for place in places]
    if score is None or all(each is None for each in theirs):
        return len(places)
    fits = [0, *accumulate(1 if each is not None and each >= score else -1 for each in theirs)]
    return max(range(len(fits)), key=lambda index: (fits[index], index))


def tidied(campaign: Campaign) -> Campaign:
    """Brings each group together with one initiative, and gives a shared turn to the first who can act."""
    fight = campaign.fight
    if fight is None or not (campaign.groups or fight.sharing):
        return campaign
    places, known = of(campaign, fight.order), fight.scores
    scores: dict[str, Decimal] = {}
    for place in places:
        if (score := next((known[name] for name in place if name in known), None)) is not None:
            scores |= dict.fromkeys(place, score)
    tidy = fight.but(order=flat(places)).with_scores(scores)
    able = (name for name in tidy.acting if not campaign.named[name].is_out)
    turn = next(able, fight.turn)
    tidy = tidy.but(turn=turn, sharing=frozenset(tidy.acting) - {turn})
    return campaign if tidy == fight else campaign.but(fight=tidy)
