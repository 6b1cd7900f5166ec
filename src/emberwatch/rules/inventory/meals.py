"""Supplies used during a safe rest, which go back if that rest grows into a Respite (R13, S1)."""

from collections import Counter as Tally
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import EACH, Character, Counter
from emberwatch.model.events import Event
from emberwatch.model.resting import Meal
from emberwatch.model.text import fold
from emberwatch.rules.inventory import supplies
from emberwatch.rules.inventory.supplies import Spans
from emberwatch.rules.outcomes.changes import counter_changes
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result


def record(outcome: Outcome, minutes: int, fed: Mapping[str, Spans], in_safety: Collection[str]) -> Outcome:
    """Notes on their stretches what the last midnight of the next minutes takes for those `in_safety`."""
    campaign = outcome.campaign
    start, end = campaign.clock, campaign.clock + minutes
    midnight = supplies.last_midnight(end)
    if_fed = {**fed, **{name: (*fed.get(name, ()), (midnight - 1, midnight)) for name in in_safety}}

    def meal_from(counter: Counter, eaters: Sequence[str]) -> Meal:
        used, spared = (
            supplies.use_between(counter, start, end, [it.get(name, ()) for name in eaters])
            for it in (fed, if_fed)
        )
        return Meal(counter.name, spared.counter.left - used.counter.left, used.lack - spared.lack)

    meals = {
        name: [meal_from(it, [name]) for it in campaign.named[name].counters if it.daily]
        for name in in_safety
    }
    eaters = [each.name for each in supplies.eaters(campaign)]
    sharers = [name for name in eaters if name in meals]
    for supply in campaign.supplies if sharers else ():
        shares = _shares(meal_from(supply, eaters), supply, len(sharers))
        for name, share in zip(sharers, shares, strict=False):  # there are none if nothing was used
            meals[name].append(share)
    noted = (_with_meals(campaign.named[name], theirs) for name, theirs in meals.items())
    return outcome.but(campaign=campaign.with_characters(noted))


def give_back(outcome: Outcome, meals: Mapping[str, Sequence[Meal]]) -> Outcome:
    """Undoes these characters' meals. A counter or a supply that has gone since stays gone."""
    campaign = outcome.campaign
    shared = Tally(it for theirs in meals.values() for it in theirs if it.sharers)
    store = _restocked(
        campaign.supplies, [it for it, held in shared.items() for _ in range(held // it.sharers)]
    )
    outcome = outcome.say(why.Fed())
    if changes := counter_changes(campaign.supplies, store):
        outcome = outcome.log(Event((why.FedAfterAll(),), changes=tuple(changes)))
    owners = (_with_own_back(campaign, name, theirs) for name, theirs in meals.items())
    return outcome.set(supplies=store).update(
        result(each, why.FedAfterAll()) for each in owners if each != campaign.named[each.name]
    )


def _shares(whole: Meal, supply: Counter, sharers: int) -> Iterator[Meal]:
    """Yields one helping each of a supply that goes by heads. A fixed amount is held in common."""
    if supply.daily == EACH:
        yield from [Meal(whole.name, taken=1, sharers=1)] * whole.taken
        yield from [Meal(whole.name, lacked=1, sharers=1)] * whole.lacked
    else:
        yield from [whole.but(sharers=sharers)] * sharers


def _with_meals(character: Character, meals: Iterable[Meal]) -> Character:
    stretch, eaten = character.stretch, [it for it in meals if it.taken or it.lacked]
    return character.but(stretch=stretch and stretch.but(meals=(*stretch.meals, *eaten)))


def _with_own_back(campaign: Campaign, name: str, meals: Iterable[Meal]) -> Character:
    owner = campaign.named[name]
    return owner.but(counters=_restocked(owner.counters, [it for it in meals if not it.sharers]))


def _restocked(counters: Iterable[Counter], meals: Sequence[Meal]) -> tuple[Counter, ...]:
    def restocked(counter: Counter) -> Counter:
        its = [it for it in meals if fold(it.name) == fold(counter.name)]
        return counter.but(
            left=min(counter.left + sum(it.taken for it in its), counter.most or limits.TALLY),
            short=max(0, counter.short - sum(it.lacked for it in its)),
        )

    return tuple(map(restocked, counters))
