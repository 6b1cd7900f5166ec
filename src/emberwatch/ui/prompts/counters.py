"""The keys for characters' counters and the party's supplies, which are asked about alike."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from emberwatch.commands import answers
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import tracking
from emberwatch.commands.topics.supplies import supply
from emberwatch.model.character import EACH, Counter
from emberwatch.model.value import find, names
from emberwatch.reports import sheets
from emberwatch.reports.supplies import in_full
from emberwatch.rules.inventory.counters import NEVER
from emberwatch.rules.inventory.supplies import eaters
from emberwatch.rules.rests import choices
from emberwatch.ui.prompts.asking import ANOTHER, Asking, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice

FollowUp = Callable[[], Awaitable[Call]]
SHIFT = re.compile(r"(.+?) +([+-] ?\d\S*)")


class Keeper(NamedTuple):
    """Whoever holds the counters that are asked about: the selection, or the party's store."""

    whose: str
    kept: tuple[Counter, ...]
    make: Callable[..., Call]  # from a name, and perhaps an amount
    noun: str
    example: str
    finish: Callable[[Asking, Call, str, str], Awaitable[Call]]  # the last question about a new one


def of_the_selection(asking: Asking) -> Keeper:
    make, example = partial(tracking.counter, asking.who), "arrows 12, or arrows 12/20 with a maximum"
    return Keeper(spoken(asking.who), asking.who[0].counters, make, "counter", example, _with_refill)


def of_the_party(asking: Asking) -> Keeper:
    async def finish(asking: Asking, call: Call, name: str, _: str) -> Call:
        return await _with_daily_use(asking, call, name)

    return Keeper("the party", asking.campaign.supplies, supply, "supply", "rations 20, or torches 6", finish)


@Key(
    "x",
    "counter",
    "Use a counter, or start one",
    tracking.counter,
    also="items, inventory, potions, ammunition, arrows, charges",
)
async def counter(asking: Asking) -> Call:
    keeper = of_the_selection(asking)
    if asking.amount and len(keeper.kept) == 1:
        return await _change(asking, keeper, keeper.kept[0].name)
    return await _choose(asking, keeper, asking.title)


@Key(
    "$",
    "supplies",
    "The party's supplies",
    supply,
    also="rations, food, water, store, inventory",
    keeps_marks=True,
)
async def supplies(asking: Asking) -> Call:
    keeper, others = of_the_party(asking), list[Choice[FollowUp]]()
    if keeper.kept or any(each.counters for each in asking.who):
        others.append(Choice(partial(_daily_use, asking), "Daily use…"))
    if keeper.kept:
        others.append(Choice(partial(_secrecy, asking), "Keep one from the players, or show it…"))
    return await _choose(asking, keeper, "Supplies", others, len(eaters(asking.campaign)))


async def _choose(
    asking: Asking, keeper: Keeper, title: str, others: Sequence[Choice[FollowUp]] = (), eating: int = 1
) -> Call:
    """Offers to change any that they keep, or to start another."""
    if not (keeper.kept or others):
        return await _new(asking, keeper)
    offered: list[Choice[FollowUp]] = [
        Choice(partial(_change, asking, keeper, it.name), sheets.label(it), in_full(it, eating))
        for it in keeper.kept
    ]
    offered.append(Choice(partial(_new, asking, keeper), ANOTHER if keeper.kept else f"A new {keeper.noun}…"))
    follow_up = await asking.ask.pick(
        title, [*offered, *others], otherwise=partial(_as_typed, asking, keeper)
    )
    return await follow_up()


async def _change(asking: Asking, keeper: Keeper, name: str) -> Call:
    if asking.amount:
        return keeper.make(name, f"-{asking.amount}")
    remark = "-1 spends, +5 adds, 12 sets, off drops it."
    return await asking.call(name, partial(keeper.make, name), "-1", remark)


def _as_typed(asking: Asking, keeper: Keeper, typed: str) -> Choice[FollowUp]:
    """Offers to start or set one for `torches 6`, and to change one for `torches +2`."""
    shift = SHIFT.fullmatch(typed)
    name, amount = (shift[1], shift[2]) if shift else answers.new_counter(typed)
    if not (kept := find(keeper.kept, name)):
        return Choice(partial(_start, asking, keeper, name, amount), f"Add {typed}", f"a new {keeper.noun}")

    async def recount() -> Call:
        return keeper.make(kept.name, amount)

    label = f"{'Change' if shift else 'Set'} {kept.name} {'by' if shift else 'to'} {amount}"
    return Choice(recount, label, f"now {kept.left}")


async def ask_new(asking: Asking, keeper: Keeper, noun: str, example: str) -> answers.NewCounter:
    """Asks for the name of a new one, with or without its amount."""

    def read(typed: str) -> answers.NewCounter:
        new = answers.new_counter(typed)
        asking.session.tried(keeper.make(new.name, new.amount or "1"))
        return new

    return await asking.ask.text(f"New {noun} for {keeper.whose}", read, remark=f"Such as: {example}.")


async def _new(asking: Asking, keeper: Keeper) -> Call:
    return await _start(asking, keeper, *await ask_new(asking, keeper, keeper.noun, keeper.example))


async def _start(asking: Asking, keeper: Keeper, name: str, amount: str) -> Call:
    def read(typed: str) -> str:
        asking.session.tried(keeper.make(name, typed))
        return typed

    amount = read(amount) if amount else await asking.ask.text(name, read, remark="How many?")
    return await keeper.finish(asking, keeper.make(name, amount), name, amount)


async def _with_refill(asking: Asking, call: Call, name: str, amount: str) -> Call:
    if not answers.has_a_maximum(amount):
        return call
    rests = (Choice(word, label) for word, label in choices.triggers(asking.campaign).items())
    offered = [Choice(NEVER, "Never"), *rests]
    return call.adding(refill=await asking.pick(f"{name} refills on", offered, "A better rest does too."))


async def _daily_use(asking: Asking) -> Call:
    offered = [Choice((supply(name), name), name, "the party's") for name in names(asking.campaign.supplies)]
    for name in dict.fromkeys(name for each in asking.who for name in names(each.counters)):
        owners = tuple(each for each in asking.who if name in names(each.counters))
        offered.append(Choice((tracking.counter(owners, name), name), name, spoken(owners)))
    return await _with_daily_use(asking, *await asking.pick("Daily use of", offered))


async def _with_daily_use(asking: Asking, call: Call, name: str) -> Call:
    is_shared = call.command is supply.command
    one = Choice(EACH, "One each", "for everyone present") if is_shared else Choice("1", "One")
    offered = [Choice("0", "None", "only when you say"), one, Choice("", "Another number…")]
    if daily := await asking.pick(f"{name} used at each midnight", offered):
        return call.adding(daily=daily)
    return await asking.call("Each day", lambda typed: call.adding(daily=typed), "2")


async def _secrecy(asking: Asking) -> Call:
    offered = (
        Choice(supply(it.name, secret="no"), it.name, "show it")
        if it.secret
        else Choice(supply(it.name, secret="yes"), it.name, "keep it secret")
        for it in asking.campaign.supplies
    )
    return await asking.ask.pick("Supplies", offered)
