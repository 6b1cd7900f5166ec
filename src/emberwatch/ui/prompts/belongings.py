"""The keys that give, take, loot and light what the party has."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import supplies
from emberwatch.model import used
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, listed
from emberwatch.rules.inventory import giving
from emberwatch.ui.prompts.asking import Asking, latest, spoken
from emberwatch.ui.prompts.counters import FollowUp
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice

BURNS = re.compile("torch|oil|candle|lantern|lamp", re.IGNORECASE)


@Key(
    "_",
    "give",
    "Give, take or loot",
    supplies.give,
    also="item, give an item, loot, treasure, gold, trade, potions",
    keeps_marks=True,
)
async def give(asking: Asking) -> Call:
    """Gives from the selection to anyone, takes from the store, or loots the fallen for the party."""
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
    if not offered:
        rest = ". To take from the store, select one who is standing." if stored else ", and nothing to take."
        raise Refusal(f"{spoken(who)}: nothing to give{rest}")
    follow_up = await asking.ask.pick(asking.title, offered)
    return await follow_up()


def list_loot(campaign: Campaign, who: Iterable[Character]) -> str:
    return listed((f"{it.left} {it.name}" for it in giving.loot(campaign, list(who))), "and", most=4)


async def _hand_over(asking: Asking, counter: Counter | None) -> Call:
    others = [each.name for each in asking.campaign.party if each not in asking.who]
    receivers = [Choice("party", "The party", "its shared store"), *Choice.plain(others)]
    receiver = await asking.pick("Give to", receivers)
    if counter is None:
        return supplies.give(asking.who, receiver)
    make = partial(supplies.give, asking.who, receiver, counter.name)
    if len(asking.who) > 1 and not asking.amount:
        return make()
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
