"""What the players could see of the party's gains and hunger, read off the counts that they are shown."""

from collections.abc import Iterator, Sequence

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.rules.inventory import supplies
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets.hidden_names import hidden_in
from emberwatch.rules.secrets.labels import is_secret

MOVES = {why.InStore, why.Gave, why.DailyUse, why.RanShort}
NOT_PLAY = {why.Edited, why.Rewound}


def news(before: Campaign, outcome: Outcome) -> list[Event]:
    """Returns the gains and lacks that the players saw.

    An event about nobody is the party's. No giver is named.
    """
    whys = {type(reason) for event in outcome.events for reason in event.reasons}
    if whys.isdisjoint(MOVES) or whys & NOT_PLAY:
        return []
    after, held = outcome.campaign, _counts_shown(before, outcome.campaign)
    if after.clock == before.clock:
        return list(_gains(held, outcome.events))
    shortages = {
        (event.who_id, it.name): (event.at, it.days)
        for event in outcome.events
        for it in event.reasons
        if isinstance(it, why.RanShort)
    }
    lacks = (_lacks(each, shortages, after.clock) for each in held)
    return sorted((it for found in lacks for it in found), key=lambda it: it.at or 0)


def withdrawn(before: Campaign, after: Campaign) -> Iterator[tuple[str, str]]:
    """Yields each supply that a step made secret, as a label that nobody bears."""
    for supply in after.supplies:
        if supply.secret and (earlier := find(before.supplies, supply.name)) and not earlier.secret:
            yield "", supply.name


Held = tuple[Character | None, Counter, Counter]  # an owner, and their counter before and after
Shortages = dict[tuple[str, str], tuple[int | None, int]]  # by owner's id and name: from when, and the days


def _counts_shown(before: Campaign, after: Campaign) -> Iterator[Held]:
    hidden_before, hidden_after = hidden_in(before), hidden_in(after)
    holders: list[tuple[Character | None, Sequence[Counter], Sequence[Counter]]] = [
        (None, before.supplies, after.supplies)
    ]
    for each in after.characters:
        if not (each.is_foe or each.hidden) and (was := before.by_id.get(each.id)):
            holders.append((each, was.counters, each.counters))
    for owner, earlier, later in holders:
        by_name = {it.name: it for it in earlier}
        for new in later if earlier != later else ():
            old = by_name.get(new.name)
            if old != new and not (is_secret(new, hidden_after) or (old and is_secret(old, hidden_before))):
                yield owner, old or Counter(new.name, 0), new


def _gains(held: Iterator[Held], step: Sequence[Event]) -> Iterator[Event]:
    """Yields what the party gained. What only passes between its members is no gain."""
    gifts = [
        (it.foe, reason)
        for it in step
        if not it.hidden
        for reason in it.reasons
        if isinstance(reason, why.Gave)
    ]
    looted = {fold(reason.name) for by_foe, reason in gifts if by_foe}
    for owner, old, new in held:
        if (more := new.left - old.left) > 0:
            if fold(new.name) in looted:
                yield _event(owner, why.Took(new.name, more))
            elif owner is None and not gifts:
                yield Event((why.Gained(new.name, more),))


def _lacks(held: Held, shortages: Shortages, end: int) -> Iterator[Event]:
    owner, old, new = held
    at, days = shortages.get((owner.id if owner else "", old.name), (supplies.last_midnight(end), 0))
    reasons: list[Reason] = [why.RanOut(old.name)] if old.daily and old.left and not new.left else []
    if days:
        reasons.append(why.WentShort(old.name, days))
    if reasons:
        yield _event(owner, *reasons).but(at=at)


def _event(owner: Character | None, *reasons: Reason) -> Event:
    return about(owner, *reasons) if owner else Event(reasons)
