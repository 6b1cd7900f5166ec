"""Moving counters between characters and the party's store: gifts, loot, and a torch to light."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.inventory import counters, supplies
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.time import timers

Holder = Character | None  # None is the party's store


def belongings(campaign: Campaign, holder: Holder) -> list[Counter]:
    """Returns what could be carried off. A counter that a rest refills is a power, not a thing."""
    return [it for it in counters_of(campaign, holder) if it.left and not it.refill]


def loot(campaign: Campaign, who: Iterable[Holder]) -> list[Counter]:
    """Returns their belongings, added up."""
    total: dict[str, Counter] = {}
    for it in (it for each in who for it in belongings(campaign, each)):
        so_far = total.get(fold(it.name), Counter(it.name, 0))
        total[fold(it.name)] = so_far.but(left=so_far.left + it.left)
    return list(total.values())


def still_standing(givers: Sequence[Holder]) -> list[Character]:
    """Returns the foes among them who have not fallen, if others have: those keep what they carry."""
    foes = [each for each in givers if each and each.is_foe]
    return [each for each in foes if not each.is_out] if any(each.is_out for each in foes) else []


def give(
    outcome: Outcome, givers: Sequence[Holder], receiver: Holder, name: str | None, amount: int | None
) -> Outcome:
    """Moves counters to the receiver: with no name all belongings, and with no amount all that fits."""
    campaign = outcome.campaign
    if not (givers := [each for each in givers if each != receiver]):
        raise Refusal("The giver and the receiver are the same. Name two.")
    offers = [(each, _offered(campaign, each, name, amount)) for each in givers]
    if not any(offered for _, offered in offers):
        raise nothing_to_give(campaign, givers, name)
    held = {fold(it.name): it for it in counters_of(campaign, receiver)}
    gained: dict[str, int] = {}
    results = []
    for giver, offered in offers:
        kept, reasons = counters_of(campaign, giver), []
        for it in offered:
            own = _counter_for(_handed_over(it, giver), held)
            if moved := _what_fits(own, receiver, amount or it.left, exactly=amount is not None):
                held[fold(own.name)] = own.but(left=own.left + moved, short=0)
                gained[fold(own.name)] = gained.get(fold(own.name), 0) + moved
                is_gone = moved == it.left and _is_looted(giver, it)
                kept = drop(kept, it.name) if is_gone else put(kept, it.but(left=it.left - moved))
                reasons.append(why.Gave(moved, it.name, _title(receiver)))
        if giver is None:
            for it in set(kept).difference(campaign.supplies):
                outcome = supplies.with_supply(outcome, it)
        elif reasons:
            results.append(result(giver.but(counters=kept), *reasons))
    if not gained:
        raise Refusal(f"There is no room for more with {_title(receiver)}. Raise the max first.")
    outcome = outcome.update(results)
    if receiver is None:
        for key in gained:
            outcome = supplies.with_supply(outcome, held[key])
        return outcome
    source = listed(map(_title, [each for each, offered in offers if offered]), "and", most=3)
    return outcome.update([result(receiver.but(counters=tuple(held.values())), why.Given(source))])


def light(outcome: Outcome, name: str, minutes: int, holder: Holder) -> Outcome:
    """Spends one, and starts a timer that is called after it: `torch`, of `torches`."""
    if holder is None:
        spent = supplies.counted(supplies.called(outcome.campaign, name), -1)
        outcome, name = supplies.with_supply(outcome, spent), spent.name
    else:
        outcome = outcome.update([counters.count(holder, name, -1)])
    return timers.start_light(outcome, name, minutes)


def holder_of(campaign: Campaign, name: str) -> Holder:
    """Returns the store if it has any, or else the first in the party who does."""
    holders = [each for each in (None, *campaign.party) if find(counters_of(campaign, each), name)]
    if not holders:
        known = (it for each in (None, *campaign.party) for it in names(counters_of(campaign, each)))
        advice = "Stock it first, as in: supply torches 6"
        raise unknown(name, "anything that the party has", dict.fromkeys(known), advice)
    return next((each for each in holders if _offered(campaign, each, name, None)), holders[0])


def counters_of(campaign: Campaign, holder: Holder) -> tuple[Counter, ...]:
    return holder.counters if holder else campaign.supplies


def _is_looted(giver: Holder, counter: Counter) -> bool:
    """Returns whether the counter goes once it is empty: a foe keeps one only if it could fill again."""
    return giver is not None and giver.is_foe and not counter.refill


def _title(holder: Holder) -> str:
    return holder.name if holder else "the party"


def _offered(campaign: Campaign, giver: Holder, name: str | None, amount: int | None) -> list[Counter]:
    if name is None:
        return belongings(campaign, giver)
    counter = find(counters_of(campaign, giver), name)
    if counter and amount and counter.left < amount:
        whose = giver.name if giver else "The party"
        raise Refusal(f"{whose} has {counter.left} {counter.name}, not {amount}. Give fewer.")
    return [counter] if counter and counter.left else []


def nothing_to_give(campaign: Campaign, givers: Sequence[Holder], name: str | None) -> Refusal:
    whom = listed(map(_title, givers), "and", most=4)
    known = [it for each in givers for it in counters_of(campaign, each)]
    if name and not find(known, name):
        return unknown(name, f"held by {whom}", dict.fromkeys(names(known)))
    return Refusal(f"There is {f'no more {name}' if name else 'nothing'} to take from {whom}.")


def _handed_over(counter: Counter, giver: Holder) -> Counter:
    """Returns the receiver's new, empty counter. A secret stays one, and an unseen label is judged afresh."""
    unseen = giver is not None and (giver.is_foe or giver.hidden)
    secret = (counter.secret or None) if unseen else counter.secret
    return Counter(counter.name, 0, secret=secret, note=counter.note, use=counter.use)


def _counter_for(gift: Counter, held: Mapping[str, Counter]) -> Counter:
    """Returns the receiver's counter that a gift joins. An unlike item is kept apart, as `potion (2)`."""
    name, numbers = gift.name, count(2)
    while own := held.get(fold(name)):
        if not gift.description or (own.note, own.use, bool(own.secret)) == (
            gift.note,
            gift.use,
            bool(gift.secret),
        ):
            return own
        if not (gift.secret or (own.description and own.left)):
            return own.but(note=gift.note, use=gift.use)
        name = f"{gift.name[: limits.LABEL - len(' (99)')]} ({next(numbers)})"
    return gift.but(name=name)


def _what_fits(own: Counter, receiver: Holder, amount: int, exactly: bool) -> int:
    room = (own.most or limits.TALLY) - own.left
    if exactly and amount > room:
        raise Refusal(f"There is room for {room} more {own.name} with {_title(receiver)}, not {amount}.")
    return min(amount, room)
