"""Sharing treasure evenly (S3)."""

from collections.abc import Sequence
from itertools import product

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import find, names
from emberwatch.rules.inventory import giving, supplies
from emberwatch.rules.inventory.giving import Holder
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result

Pot = dict[str | None, int]  # what each giver puts in, by name. None is the party's store


def share(
    outcome: Outcome,
    givers: Sequence[Holder],
    among: Sequence[Character],
    name: str | None,
    amount: int | None,
) -> Outcome:
    """Shares a counter, or else each of their belongings. What will not go round stays where it is."""
    campaign, shared = outcome.campaign, False
    things = [name] if name else names(giving.loot(campaign, givers))
    pots = {it: pot for it in things if (pot := _pot(campaign, givers, it, amount))}
    if not pots:
        raise giving.nothing_to_give(campaign, givers, name)
    for thing, pot in pots.items():
        each, over = divmod(sum(pot.values()), len(among))
        if each:
            told = why.Shared(thing, each, listed(names(among), "and", most=6))
            outcome = outcome.say(told, *([why.LeftOver(over)] if over else []))
            outcome, shared = _paid_out(outcome, pot, dict.fromkeys(names(among), each), thing), True
    if not shared:
        raise Refusal(f"There is not enough {listed(pots, most=4)} for {len(among)} to have one each.")
    return outcome


def _pot(campaign: Campaign, givers: Sequence[Holder], name: str, amount: int | None) -> Pot:
    """Returns all that they have of it, or else that amount, from the first who have any."""
    held = [(each, it.left) for each in givers if (it := find(giving.counters_of(campaign, each), name))]
    total = sum(left for _, left in held)
    if amount and 0 < total < amount:
        raise Refusal(f"There is {total} {name} to share, not {amount}. Share fewer.")
    pot, wanted = Pot(), amount or total
    for giver, left in held:
        if put_in := min(left, wanted):
            pot[giver.name if giver else None] = put_in
            wanted -= put_in
    return pot


def _paid_out(outcome: Outcome, pot: Pot, owed: dict[str, int], name: str) -> Outcome:
    """Pays what is owed out of the pot, and logs one line for each whose count has changed."""
    for giver in owed.keys() & pot.keys():  # their own share need not change hands
        kept = min(pot[giver], owed[giver])
        pot[giver], owed[giver] = pot[giver] - kept, owed[giver] - kept
    receivers = [it for it in owed if owed[it]]
    after, gave = outcome.campaign, Pot()
    for receiver, source in product(receivers, pot):
        if moved := min(pot[source] - gave.get(source, 0), owed[receiver]):
            holder = None if source is None else after.named[source]
            after = giving.give(Outcome(after), [holder], after.named[receiver], name, moved).campaign
            gave[source] = gave.get(source, 0) + moved
            owed[receiver] -= moved
    if None in gave:
        outcome = supplies.with_supply(outcome, supplies.called(after, name))
    whom = listed(receivers, "and", most=3)
    outcome = outcome.update(result(after.named[it], why.Gave(gave[it], name, whom)) for it in gave if it)
    return outcome.update(result(after.named[it], why.Counted()) for it in receivers)
