"""Using an item: one is spent, and what it does is dealt (S2)."""

from collections.abc import Callable, Sequence

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.model.text import listed
from emberwatch.model.value import find, names
from emberwatch.notation import amounts, per_turn
from emberwatch.notation.amounts import Amount, Roll
from emberwatch.rules.inventory import counters, supplies
from emberwatch.rules.inventory.giving import Holder, counters_of
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.sheets import each_turn

Throw = Callable[[Amount], Roll]


def usable(held: Sequence[Counter]) -> list[Counter]:
    """Returns those that do something, and are not used up."""
    return [it for it in held if it.use and it.left]


def source_of(campaign: Campaign, user: Holder, name: str) -> Holder:
    """Returns whose item they would use: their own or, for a party member with none left, the store's."""
    places = [user] if user is None or user.is_foe else [user, None]
    held = [(each, it) for each in places if (it := find(counters_of(campaign, each), name))]
    if not held:
        known = (it for each in places for it in names(counters_of(campaign, each)))
        raise unknown(name, f"anything that {user.name if user else 'the party'} has", dict.fromkeys(known))
    return next((each for each, it in held if it.left), held[0][0])


def use(
    outcome: Outcome, user: Holder, name: str, on: Sequence[Character], throw: Throw, total: int | None = None
) -> Outcome:
    """Spends one, and deals one roll of it, or else `total`, to each target."""
    source = source_of(outcome.campaign, user, name)
    item = find(counters_of(outcome.campaign, source), name)
    assert item
    others = "" if names(on) == [user and user.name] else listed(names(on), "and", most=4)
    used = why.UsedOn(item.name, others) if others else why.Used(item.name)
    if source is None:
        outcome = supplies.with_supply(outcome.say(used, of=user), supplies.counted(item, -1))
    else:
        outcome = outcome.update([result(counters.count(source, name, -1).character, used)])
    with concerning(item.name):
        does = per_turn.read_clear(item.use)
    if total is None and does.amount:
        outcome, total = _rolled(outcome, amounts.read(does.amount), throw)
    if total is None and item.use:
        return outcome.say(why.Does(item.name, item.use))
    named = outcome.campaign.named
    return outcome.update(each_turn.dealt(named[it], does, total or 0) for it in names(on))


def _rolled(outcome: Outcome, amount: Amount, throw: Throw) -> tuple[Outcome, int]:
    thrown = throw(amount)
    if thrown.total > limits.AMOUNT:
        raise Refusal(f"It came to {thrown.total}, and the limit is {limits.AMOUNT}.")
    if amount.dice:
        outcome = outcome.say(why.Rolled(amount.text, thrown.working, thrown.total))
    return outcome, max(0, thrown.total)
