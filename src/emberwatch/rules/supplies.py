"""The party's shared store, and whatever is used up day by day (S1). A supply is a counter with no owner."""

from collections.abc import Iterator
from typing import NamedTuple

from emberwatch.model import clock, limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import EACH, Character, Counter
from emberwatch.model.events import Change, Event, Measure
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.changes import about
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result


class Use(NamedTuple):
    """What some midnights do to one counter."""

    counter: Counter  # afterwards
    lack: int = 0
    short_at: int = 0  # the first midnight at which there was too little
    first_lack: int = 0  # at that midnight alone


def called(campaign: Campaign, name: str) -> Counter:
    if (supply := find(campaign.supplies, name)) is None:
        advice = "Start one by giving it a number with no sign."
        raise unknown(name, "one of the party's supplies", names(campaign.supplies), advice)
    return supply


def keep(outcome: Outcome, supply: Counter, *reasons: Reason) -> Outcome:
    """Puts it in the store, and logs its new count. A count settles any shortage."""
    store = outcome.campaign.supplies
    old = find(store, supply.name)
    if old and old.left == supply.left:
        told = Event((why.Stock(supply.name, supply.left), *reasons))
    else:
        told = Event((why.InStore(), *reasons), changes=(_change(old, supply),))
    return outcome.set(supplies=put(store, supply.but(short=0))).log(told)


def counted(supply: Counter, by: int) -> Counter:
    if supply.left + by < 0:
        raise Refusal(f"The party has {supply.left} {supply.name}, not {-by}. Take fewer, or set it to 0.")
    return supply.but(left=supply.left + by)


def discard(outcome: Outcome, name: str) -> Outcome:
    supply = called(outcome.campaign, name)
    kept = drop(outcome.campaign.supplies, name)
    return outcome.set(supplies=kept).say(why.OutOfStore(supply.name, supply.left))


def daily_use(counter: Counter, members: int = 1) -> int:
    return members if counter.daily == EACH else int(counter.daily)


def days_left(counter: Counter, members: int = 1) -> int | None:
    """The midnights that it can still meet in full, or None if nothing uses it up."""
    rate = daily_use(counter, members)
    return counter.left // rate if rate else None


def use_daily(outcome: Outcome, start: int, minutes: int) -> Outcome:
    """All the midnights of a jump at once, so that its length costs nothing."""
    campaign = outcome.campaign
    if clock.day(start) == clock.day(start + minutes):
        return outcome
    members, store = len(campaign.party), []
    for supply in campaign.supplies:
        use = use_of(supply, members, start, minutes)
        store.append(use.counter)
        if use.counter.left != supply.left:
            outcome = outcome.log(Event((why.DailyUse(),), changes=(_change(supply, use.counter),)))
        if use.lack:
            outcome = outcome.log(Event(_shortfall(use, start + minutes), at=use.short_at))
    own = [(each, [use_of(it, 1, start, minutes) for it in each.counters]) for each in _consumers(campaign)]
    outcome = outcome.set(supplies=tuple(store)).update(
        Result(each.but(counters=tuple(use.counter for use in uses)), (why.DailyUse(),))
        for each, uses in own
        if any(use.counter.left != old.left for use, old in zip(uses, each.counters, strict=True))
    )
    short = [(each, uses) for each, uses in own if any(use.lack for use in uses)]
    noted = (each.but(counters=tuple(use.counter for use in uses)) for each, uses in short)
    told = (it for each, uses in short for it in _shortages(each, uses, start + minutes))
    return outcome.but(campaign=outcome.campaign.with_characters(noted)).log(*told)


def warnings(campaign: Campaign, minutes: int) -> list[Event]:
    """What the party is out of now, or would run short of in this much time."""
    members = len(campaign.party)
    held = [(it, members, "") for it in campaign.supplies]
    held += [(it, 1, each.name) for each in campaign.party for it in each.counters if it.daily]
    lacking: dict[tuple[str, bool, int | None], tuple[str, list[str]]] = {}
    for counter, users, owner in held:
        use = use_of(counter, users, campaign.clock, minutes)
        if use.lack or (daily_use(counter, users) and not counter.left):
            key = fold(counter.name), bool(owner), use.short_at if counter.left else None
            lacking.setdefault(key, (counter.name, []))[1].append(owner)
    return [
        Event((_warning(name, listed(owners, "and", most=3) or "The party", when),))
        for (_, _, when), (name, owners) in lacking.items()
    ]


def _warning(name: str, whose: str, when: int | None) -> Reason:
    if when is None:
        return why.NoneLeft(whose, name)
    return why.WillRunShort(whose, name, when)


def _consumers(campaign: Campaign) -> Iterator[Character]:
    for each in campaign.characters:
        if not (each.dead or each.away) and any(it.daily for it in each.counters):
            yield each


def use_of(counter: Counter, members: int, start: int, minutes: int) -> Use:
    rate = daily_use(counter, members)
    needed = rate * (clock.day(start + minutes) - clock.day(start))
    if needed <= counter.left:
        return Use(counter.but(left=counter.left - needed) if needed else counter)
    lack = needed - counter.left
    short_at = (clock.day(start) + counter.left // rate) * clock.DAY
    emptied = counter.but(left=0, short=min(counter.short + lack, limits.TALLY))
    return Use(emptied, lack, short_at, rate - counter.left % rate)


def last_midnight(now: int) -> int:
    return now - now % clock.DAY


def _shortfall(use: Use, end: int) -> tuple[Reason, ...]:
    """It is dated at its first midnight, so what the later ones lacked is told apart."""
    first, later = why.RanShort(use.counter.name, use.first_lack), use.lack - use.first_lack
    return (first, why.StayedShort(later, last_midnight(end))) if later else (first,)


def _shortages(owner: Character, uses: list[Use], end: int) -> Iterator[Event]:
    by_time: dict[int, list[Reason]] = {}
    for use in uses:
        if use.lack:
            by_time.setdefault(use.short_at, []).extend(_shortfall(use, end))
    for at, reasons in by_time.items():
        yield about(owner, *reasons).but(at=at)


def _change(old: Counter | None, new: Counter) -> Change:
    return Change(Measure.COUNTER, old.left if old else None, new.left, new.name)
