"""Where the party is, and where it has been."""

from collections.abc import Iterator

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.note import Place
from emberwatch.model.refusal import Refusal
from emberwatch.rules.outcomes.outcome import Outcome


def go(outcome: Outcome, place: Place) -> Outcome:
    """Pins a place and marks it visited. Past the limit, the place first visited loses its mark."""
    visited = outcome.campaign.visited
    if place not in visited:
        visited = (*visited, place)[-limits.VISITED :]
    return outcome.set(place=place, visited=visited).say(why.WentTo(place.heading))


def leave(outcome: Outcome) -> Outcome:
    if (place := outcome.campaign.place) is None:
        raise Refusal("No place is pinned.")
    return outcome.set(place=None).say(why.LeftPlace(place.heading))


def compare(before: Campaign, after: Campaign) -> Iterator[Event]:
    if after.place:
        yield Event((why.WentTo(after.place.heading),))
    elif before.place:
        yield Event((why.LeftPlace(before.place.heading),))
