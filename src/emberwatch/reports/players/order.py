"""The order of a fight, as it follows from the players' marker and never from the real turn."""

from emberwatch.model.campaign import Campaign
from emberwatch.model.fight import Fight, Marker
from emberwatch.model.value import Value


class Turn(Value, frozen=True):
    places: tuple[int, ...]  # of all who share it, among the party and then the foes
    round: int


def from_now(campaign: Campaign, fight: Fight, marker: Marker, seen: list[str]) -> tuple[Turn, ...]:
    """Returns the turns once round the table: the one being taken, the next, and so on."""
    place = {name: index for index, name in enumerate(seen)}
    able = [it for it in fight.order if it == marker.turn or (it in place and not campaign.named[it].is_out)]
    now = [name for name in able if name in marker.acting]
    # Someone hidden may have opened a round that the players do not know has begun.
    owed = set(fight.waiting if marker.round == fight.round else ()) - marker.acting
    waiting = _shared(campaign, [name for name in able if name in owed])
    listed = owed | marker.acting
    next_round = _shared(campaign, [name for name in able if not campaign.named[name].is_out])
    again = [turn for turn in next_round if not listed.issuperset(turn)]
    if not waiting and next_round and next_round[0] not in again:
        again.insert(0, next_round[0])
    return tuple(
        Turn(tuple(place[name] for name in turn), number)
        for number, in_round in enumerate(([now, *waiting], again), marker.round)
        for turn in in_round
    )


def _shared(campaign: Campaign, order: list[str]) -> list[list[str]]:
    """Splits an order into turns. A group's name is the referee's, so only its members are given."""
    turns: dict[tuple[str, str], list[str]] = {}
    for name in order:
        group = campaign.named[name].group
        turns.setdefault((group, "") if group else ("", name), []).append(name)
    return list(turns.values())
