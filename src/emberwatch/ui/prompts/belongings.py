"""The keys that give, take, share, loot and light what the party has."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.commands.topics import supplies
from emberwatch.model import used
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, listed
from emberwatch.rules.inventory import giving
from emberwatch.ui.prompts.asking import Asking, latest, spoken
from emberwatch.ui.prompts.counters import FollowUp
from emberwatch.ui.prompts.items import new_items
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice

BURNS = re.compile("torch|oil|candle|lantern|lamp", re.IGNORECASE)


@Key(
    "_",
    "give",
    "Give, take or loot",
    supplies.give,
    also="item, give an item, loot, treasure, gold, trade, buy, sell, potions, split, share out",
    keeps_marks=True,
)
async def give(asking: Asking) -> Call:
    """Gives from the selection, takes from the store, shares, loots the fallen, or makes an item."""
    campaign, who = asking.campaign, asking.who
    theirs, are_out = giving.loot(campaign, who), all(each.is_out for each in who)
    stored = giving.belongings(campaign, None)
    fallen = tuple(each for each in campaign.characters if each.is_foe and each.is_out and not each.hidden)

    async def loot() -> Call:
        return supplies.give(fallen, "party")

    offered: list[Choice[FollowUp]] = [
        Choice(partial(_hand_over, asking, it), it.name, str(it)) for it in theirs
    ]
    if len(theirs) > 1 or (theirs and are_out):
        everything = Choice[FollowUp](
            partial(_hand_over, asking, None), "Everything", list_loot(campaign, who)
        )
        offered.insert(0 if are_out else len(offered), everything)
    if giving.loot(campaign, [each for each in fallen if each not in who]):
        offered.insert(0, Choice(loot, "Loot all the fallen", list_loot(campaign, fallen)))
    if len(who) == 1 and not are_out:
        offered += (
            Choice(partial(_take, asking, it), f"Take {it.name}", f"{it} in the store") for it in stored
        )
    among = who if len(who) > 1 and not any(each.is_foe for each in who) else _sharers(campaign)
    if len(among) > 1:
        offered += (
            Choice(partial(_share, asking, "party", among, it), f"Share {it.name}", _shares(it, among))
            for it in stored
            if it.left >= len(among)
        )
    remark = "To take from the store, select one who is standing." if stored and are_out else ""
    follow_up = await asking.ask.pick(asking.title, [*offered, *new_items(asking)], remark)
    return await follow_up()


def list_loot(campaign: Campaign, who: Iterable[Character]) -> str:
    return listed((f"{it.left} {it.name}" for it in giving.loot(campaign, list(who))), "and", most=4)


async def _hand_over(asking: Asking, counter: Counter | None) -> Call:
    others = [each.name for each in asking.campaign.party if each not in asking.who]
    receivers = [Choice("party", "The party", "its shared store"), *Choice.plain(others)]
    among = _sharers(asking.campaign)
    if counter and counter.left >= len(among) > 1:
        receivers.append(Choice("", "Share it", _shares(counter, among)))
    receiver = await asking.pick("Give to", receivers)
    if counter is None:
        return supplies.give(asking.who, receiver)
    if not receiver:
        return await _share(asking, asking.who, among, counter)
    make = partial(supplies.give, asking.who, receiver, counter.name)
    if len(asking.who) > 1 and not asking.amount:
        return make()
    return await _how_many(asking, make, counter, usual=counter.left)


def _sharers(campaign: Campaign) -> Characters:
    """Returns who has a share unless others are marked: not a mule, nor anyone hidden."""
    return tuple(each for each in campaign.party if each.fights and not each.hidden)


def _shares(counter: Counter, among: Characters) -> str:
    each, over = divmod(counter.left, len(among))
    return f"{each} each for {spoken(among)}" + (f", {over} left over" if over else "")


async def _share(asking: Asking, givers: Characters | str, among: Characters, counter: Counter) -> Call:
    make = partial(supplies.give, givers, among, counter.name)
    return await _how_many(asking, make, counter, usual=counter.left)


async def _take(asking: Asking, supply: Counter) -> Call:
    make = partial(supplies.give, "party", asking.who[0].name, supply.name)
    return await _how_many(asking, make, supply, usual=1)


async def _how_many(asking: Asking, make: Callable[[str], Call], counter: Counter, usual: int) -> Call:
    if asking.amount or counter.left == 1:
        return make(asking.amount or "1")
    return await asking.call(f"How many {counter.name}", make, str(usual), f"There are {counter.left}.")


def _require_belongings(campaign: Campaign) -> None:
    if not (campaign.supplies or any(each.counters for each in campaign.party)):
        raise Refusal("The party has nothing to light. Put torches among its supplies first.")


@Key("|", "light", "Light a torch", supplies.light, when=_require_belongings, also="lantern, candle")
async def light(asking: Asking) -> Call:
    """Offers what was lit last, and then what is likely to burn."""
    campaign, before = asking.campaign, asking.session.recent.used(used.Light)
    lately = [fold(it.name) for it in before]
    held = [(it, "party") for it in giving.belongings(campaign, None)]
    held += [(it, each.name) for each in campaign.party for it in giving.belongings(campaign, each)]
    held.sort(key=lambda pair: not BURNS.search(pair[0].name))
    held.sort(key=lambda pair: [*lately, fold(pair[0].name)].index(fold(pair[0].name)))
    if not held:
        raise Refusal("The party has nothing left to light.")
    offered = (
        Choice((it.name, owner), it.name, f"{it} {'in the store' if owner == 'party' else f'with {owner}'}")
        for it, owner in held
    )
    name, owner = await asking.ask.pick("Light one of", offered)
    usual, *others = latest([*(it.length for it in before if fold(it.name) == fold(name)), "1h"])
    default = f"{asking.amount}m" if asking.amount else usual
    return await asking.call("Burns for", partial(supplies.light, name, from_=owner), default, used=others)
