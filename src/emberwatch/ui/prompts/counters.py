"""The keys for characters' counters and the party's supplies, which are asked about alike."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from emberwatch.commands import answers
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import tracking
from emberwatch.commands.topics.supplies import supply
from emberwatch.model.character import EACH
from emberwatch.model.value import find, names
from emberwatch.reports import sheets
from emberwatch.reports.supplies import in_full
from emberwatch.rules.inventory.counters import NEVER
from emberwatch.rules.inventory.supplies import eaters
from emberwatch.rules.rests import choices
from emberwatch.ui.prompts.asking import ANOTHER, Asking, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice

SetCount = Callable[[str, str], Call]  # from a name and an amount
FollowUp = Callable[[], Awaitable[Call]]
SHIFT = re.compile(r"(.+?) +([+-] ?\d\S*)")


@Key(
    "x",
    "counter",
    "Use a counter, or start one",
    tracking.counter,
    also="items, inventory, potions, ammunition, arrows, charges",
)
async def counter(asking: Asking) -> Call:
    make, kept = partial(tracking.counter, asking.who), asking.who[0].counters
    offered = [*(Choice(it.name, it.name, str(it)) for it in kept), Choice("", ANOTHER)]
    name = kept[0].name if asking.amount and len(kept) == 1 else await asking.pick(asking.title, offered)
    if name:
        return await _change(asking, make, name, "spends")
    label = f"New counter for {spoken(asking.who)}"
    name, amount = await _ask_new(asking, make, label, "Such as: arrows 12, or arrows 12/20.")
    amount = amount or await _ask_amount(asking, make, name, "12, or 12/20 with a maximum.")
    if not answers.has_a_maximum(amount):
        return make(name, amount)
    rests = (Choice(word, label) for word, label in choices.triggers(asking.campaign).items())
    refill = await asking.pick(
        f"{name} refills on", [Choice(NEVER, "Never"), *rests], "A better rest does too."
    )
    return make(name, amount).adding(refill=refill)


async def _change(asking: Asking, make: SetCount, name: str, verb: str) -> Call:
    if asking.amount:
        return make(name, f"-{asking.amount}")
    return await asking.call(name, partial(make, name), "-1", f"-1 {verb}, +5 adds, 12 sets, off drops it.")


async def _ask_new(asking: Asking, make: SetCount, label: str, remark: str) -> answers.NewCounter:
    def read(typed: str) -> answers.NewCounter:
        new = answers.new_counter(typed)
        asking.session.tried(make(new.name, new.amount or "1"))
        return new

    return await asking.ask.text(label, read, remark=remark)


async def _ask_amount(asking: Asking, make: SetCount, name: str, remark: str) -> str:
    def read(typed: str) -> str:
        asking.session.tried(make(name, typed))
        return typed

    return await asking.ask.text(name, read, remark=remark)


@Key(
    "$",
    "supplies",
    "The party's supplies",
    supply,
    also="rations, food, water, store, inventory",
    keeps_marks=True,
)
async def supplies(asking: Asking) -> Call:
    kept, members = asking.campaign.supplies, len(eaters(asking.campaign))
    offered: list[Choice[FollowUp]] = [
        Choice(partial(_change, asking, supply, it.name, "takes"), sheets.label(it), in_full(it, members))
        for it in kept
    ]
    offered.append(Choice(partial(_new_supply, asking), ANOTHER if kept else "A shared supply…"))
    if kept or any(each.counters for each in asking.who):
        offered.append(Choice(partial(_daily_use, asking), "Daily use…"))
    if kept:
        offered.append(Choice(partial(_secrecy, asking), "Keep one from the players, or show it…"))
    if len(offered) == 1:
        return await _new_supply(asking)
    follow_up = await asking.ask.pick("Supplies", offered, otherwise=partial(_as_typed, asking))
    return await follow_up()


def _as_typed(asking: Asking, typed: str) -> Choice[FollowUp]:
    """Offers to add or set a supply for `torches 6`, and to change one for `torches +2`."""
    shift = SHIFT.fullmatch(typed)
    name, amount = (shift[1], shift[2]) if shift else answers.new_counter(typed)
    if not (kept := find(asking.campaign.supplies, name)):
        return Choice(partial(_stock, asking, name, amount.removeprefix("+")), f"Add {typed}", "a new supply")

    async def recount() -> Call:
        return supply(kept.name, amount)

    label = f"{'Change' if shift else 'Set'} {kept.name} {'by' if shift else 'to'} {amount}"
    return Choice(recount, label, f"now {kept.left}")


async def _new_supply(asking: Asking) -> Call:
    name, amount = await _ask_new(asking, supply, "New supply", "Such as: rations 20, or torches 6.")
    return await _stock(asking, name, amount)


async def _stock(asking: Asking, name: str, amount: str) -> Call:
    call = supply(name, amount or await _ask_amount(asking, supply, name, "How many?"))
    return await _with_daily_use(asking, asking.session.tried(call), name)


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
