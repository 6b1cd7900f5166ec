"""The party's shared store, and whatever is used up day by day (S1). A supply is a counter with no owner."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from emberwatch.model import clock, limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import EACH, Character, Counter
from emberwatch.model.events import Change, Event, Measure
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result

Spans = tuple[tuple[int, int], ...]  # each from one reading of the clock to another


class Midnights(NamedTuple):
    """A run of midnights at which the same number eat."""

    midnights: range  # as readings of the clock
    eaters: int


class Use(NamedTuple):
    """What some midnights do to one counter."""

    counter: Counter  # afterwards
    lack: int = 0
    short_at: int = 0  # the first midnight at which there was too little
    first_lack: int = 0  # at that midnight alone
    last_short_at: int = 0
    days_short: int = 0


def called(campaign: Campaign, name: str) -> Counter:
    if (supply := find(campaign.supplies, name)) is None:
        advice = "Start one by giving it a number."
        raise unknown(name, "one of the party's supplies", names(campaign.supplies), advice)
    return supply


def with_supply(outcome: Outcome, supply: Counter, *reasons: Reason) -> Outcome:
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
    """Returns the midnights that it can still meet in full, or None if nothing uses it up."""
    rate = daily_use(counter, members)
    return counter.left // rate if rate else None


def eaters(campaign: Campaign) -> list[Character]:
    """Returns those who eat from the shared store. A hidden member who did would be given away."""
    return [each for each in campaign.party if not each.hidden]


def are_used_daily(campaign: Campaign) -> bool:
    return any(it.daily for it in campaign.supplies) or any(_consumers(campaign))


def use_daily(outcome: Outcome, minutes: int, fed: Mapping[str, Spans]) -> Outcome:
    """Uses what the next minutes' midnights take, all at once. `fed` is when a safe place feeds whom."""
    campaign = outcome.campaign
    start, end = campaign.clock, campaign.clock + minutes
    if not (_midnights(start, end) and are_used_daily(campaign)):
        return outcome
    is_told = any(event.has(why.Fed) for event in outcome.events)
    if not is_told and any(_midnights(*span) for spans in fed.values() for span in spans):
        outcome = outcome.say(why.Fed())
    meals, store = _meals(start, end, [fed.get(each.name, ()) for each in eaters(campaign)]), []
    for supply in campaign.supplies:
        use = _use_of(supply, meals)
        store.append(use.counter)
        if use.counter.left != supply.left:
            outcome = outcome.log(Event((why.DailyUse(),), changes=(_change(supply, use.counter),)))
        if use.lack:
            outcome = outcome.log(Event(_shortfall(use), at=use.short_at))
    own = []
    for each in _consumers(campaign):
        meals = _meals(start, end, [fed.get(each.name, ())])
        own.append((each, [_use_of(it, meals) for it in each.counters]))
    outcome = outcome.set(supplies=tuple(store)).update(
        Result(each.but(counters=tuple(use.counter for use in uses)), (why.DailyUse(),))
        for each, uses in own
        if any(use.counter.left != old.left for use, old in zip(uses, each.counters, strict=True))
    )
    short = [(each, uses) for each, uses in own if any(use.lack for use in uses)]
    noted = (each.but(counters=tuple(use.counter for use in uses)) for each, uses in short)
    told = (it for each, uses in short for it in _shortages(each, uses))
    return outcome.but(campaign=outcome.campaign.with_characters(noted)).log(*told)


def use_between(counter: Counter, start: int, end: int, fed: list[Spans]) -> Use:
    """Returns what these midnights would do to a counter, given when each of its users is fed elsewhere."""
    return _use_of(counter, _meals(start, end, fed))


def warnings(campaign: Campaign, preview: Sequence[Event]) -> list[Event]:
    """Returns what the party is out of now, or runs short of in the previewed step."""
    short_at = {
        (event.who or "", it.name): event.at
        for event in preview
        for it in event.reasons
        if isinstance(it, why.RanShort)
    }
    members, is_fed = len(eaters(campaign)), any(event.has(why.Fed) for event in preview)
    held = [(it, members, "") for it in campaign.supplies]
    held += [(it, 1, each.name) for each in campaign.party for it in each.counters if it.daily]
    lacking: dict[tuple[str, bool, int | None], tuple[str, list[str]]] = {}
    for counter, users, owner in held:
        when = short_at.get((owner, counter.name))
        if when or (daily_use(counter, users) and not (counter.left or is_fed)):
            key = fold(counter.name), bool(owner), when if counter.left else None
            lacking.setdefault(key, (counter.name, []))[1].append(owner)
    return [
        Event((_warning(name, listed(owners, "and", most=3) or "The party", when),))
        for (_, _, when), (name, owners) in lacking.items()
    ]


def last_midnight(now: int) -> int:
    return now - now % clock.DAY


def _warning(name: str, whose: str, when: int | None) -> Reason:
    if when is None:
        return why.NoneLeft(whose, name)
    return why.WillRunShort(whose, name, when)


def _consumers(campaign: Campaign) -> Iterator[Character]:
    for each in campaign.characters:
        if not (each.dead or each.away) and any(it.daily for it in each.counters):
            yield each


def _midnights(start: int, end: int) -> range:
    return range(last_midnight(start) + clock.DAY, end + 1, clock.DAY)


def _meals(start: int, end: int, fed: list[Spans]) -> list[Midnights]:
    """Returns the midnights at which anything is used, given when each of the eaters is fed elsewhere."""
    edges = sorted({start, end, *(edge for spans in fed for span in spans for edge in span)})
    meals = []
    for first, last in pairwise(edges):
        hungry = sum(not any(since <= first < until for since, until in spans) for spans in fed)
        if hungry or not fed:
            meals.append(Midnights(_midnights(first, last), hungry))
    return meals


def _use_of(counter: Counter, meals: list[Midnights]) -> Use:
    use = Use(counter)
    for midnights, members in meals:
        left, rate = use.counter.left, daily_use(counter, members)
        if (needed := rate * len(midnights)) <= left:
            use = use._replace(counter=use.counter.but(left=left - needed)) if needed else use
            continue
        short, lack = midnights[left // rate :], needed - left
        use = Use(
            counter.but(left=0, short=min(use.counter.short + lack, limits.TALLY)),
            use.lack + lack,
            use.short_at or short[0],
            use.first_lack or rate - left % rate,
            short[-1],
            use.days_short + len(short),
        )
    return use


def _shortfall(use: Use) -> tuple[Reason, ...]:
    """Returns the reasons for a shortage: what its first midnight lacked, and apart, what later ones did."""
    first, later = why.RanShort(use.counter.name, use.first_lack, use.days_short), use.lack - use.first_lack
    return (first, why.StayedShort(later, use.last_short_at)) if later else (first,)


def _shortages(owner: Character, uses: list[Use]) -> Iterator[Event]:
    by_time: dict[int, list[Reason]] = {}
    for use in uses:
        if use.lack:
            by_time.setdefault(use.short_at, []).extend(_shortfall(use))
    for at, reasons in by_time.items():
        yield about(owner, *reasons).but(at=at)


def _change(old: Counter | None, new: Counter) -> Change:
    return Change(Measure.COUNTER, old.left if old else None, new.left, new.name)
