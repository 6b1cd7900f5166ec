"""The order of a fight, as it follows from the players' marker and never from the real turn."""

from emberwatch.model.campaign import Campaign
from emberwatch.model.fight import Fight, Marker
from emberwatch.model.value import Value


class Turn(Value, frozen=True):
    places: tuple[int, ...]  # of all who share it, among the party and then the foes
    round: int


def from_now(campaign: Campaign, fight: Fight, marker: Marker, seen: list[str]) -> tuple[Turn, ...]:
    """Once round the table: the turn being taken, the next, and so on."""
    place = {name: index for index, name in enumerate(seen)}
    able = [it for it in fight.order if it == marker.turn or (it in place and not campaign.named[it].is_out)]
    turns = _shared(campaign, able)
    now = next(turn for turn in turns if marker.turn in turn)
    # Someone hidden may have opened a round that the players do not know has begun.
    owed = set(fight.waiting if marker.round == fight.round else ())
    waiting = [turn for turn in turns if turn is not now and not owed.isdisjoint(turn)]
    again = [turn for turn in turns if turn not in waiting]
    if waiting or again[0] is not now or campaign.named[marker.turn].is_out:
        again.remove(now)
    return tuple(
        Turn(tuple(place[name] for name in turn), number)
        for number, in_round in enumerate(([now, *waiting], again), marker.round)
        for turn in in_round
    )


def _shared(campaign: Campaign, order: list[str]) -> list[list[str]]:
    """A group's name is the referee's, so only its members are given."""
    turns: dict[tuple[str, str], list[str]] = {}
    for name in order:
        group = campaign.named[name].group
        turns.setdefault((group, "") if group else ("", name), []).append(name)
    return list(turns.values())
