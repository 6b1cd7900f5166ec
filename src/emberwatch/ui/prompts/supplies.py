"""Blanks for supplies, gifts, lights and absences."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from emberwatch.commands import answers
from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import EACH, Character, Counter
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RESTS_ELSEWHERE, RestKind
from emberwatch.model.text import fold, listed
from emberwatch.model.value import find, names
from emberwatch.reports import sheets, supplies
from emberwatch.rules.inventory import giving
from emberwatch.rules.inventory.supplies import eaters
from emberwatch.rules.rests import choices
from emberwatch.ui.prompts.asking import Asking, Blanks, latest, spoken
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()
Flow = Callable[[], Awaitable[str]]
BURNS = re.compile("torch|oil|candle|lantern|lamp", re.IGNORECASE)
SHIFT = re.compile(r"(.+?) +([+-] ?\d\S*)")
PLACES = {RestKind.UNSAFE: "Camping", RestKind.SAFE: "Safe beds", RestKind.RESPITE: "Resting all day"}


@blanks.fills
def away(asking: Asking) -> str:
    return "back" if all(each.away for each in asking.who) else "away"


@blanks.fills
async def elsewhere(asking: Asking) -> str:
    if asking.filled["away"] == "back":
        return ""
    vitality_only = choices.is_vitality_only(asking.campaign)
    rests = (
        Choice(f"rest={kind}", PLACES[kind], choices.elsewhere(kind, vitality_only))
        for kind in ([RestKind.SAFE] if vitality_only else RESTS_ELSEWHERE)
    )
    frozen = Choice("rest=none", "No rest", "no recovery, and no fatigue")
    offered = [frozen, *rests] if all(each.is_foe for each in asking.who) else [*rests, frozen]
    return await asking.pick(f"Away → {spoken(asking.who)}", offered, "The same key brings them back.")


@blanks.fills
async def supplying(asking: Asking) -> str:
    """A whole command: the daily use of someone's own counter is set here too."""
    campaign = asking.campaign
    members = len(eaters(campaign))
    offered: list[Choice[Flow]] = [
        Choice(partial(_count, asking, it), sheets.label(it), supplies.in_full(it, members))
        for it in campaign.supplies
    ]
    offered.append(Choice(partial(_new_supply, asking), "Another…" if offered else "A shared supply…"))
    if campaign.supplies or any(each.counters for each in asking.who):
        offered.append(Choice(partial(_daily_use, asking), "Daily use…"))
    if campaign.supplies:
        offered.append(Choice(partial(_secrecy, asking), "Keep one from the players, or show it…"))
    if len(offered) == 1:
        return await _new_supply(asking)
    return await (await asking.ask.pick("Supplies", offered, otherwise=partial(_as_typed, asking)))()


def _as_typed(asking: Asking, typed: str) -> Choice[Flow]:
    """`torches 6` adds or sets a supply, and `torches +2` changes one."""
    shift = SHIFT.fullmatch(typed)
    name, amount = (shift[1], shift[2]) if shift else answers.new_counter(typed)
    if supply := find(asking.campaign.supplies, name):
        label = f"{'Change' if shift else 'Set'} {supply.name} {'by' if shift else 'to'} {amount}"
        return Choice(partial(_recount, supply, amount), label, f"now {supply.left}")
    return Choice(partial(_stock, asking, name, amount.removeprefix("+")), f"Add {typed}", "a new supply")


async def _recount(supply: Counter, amount: str) -> str:
    return f"supply {quote(supply.name)} {quote(amount)}"


async def _count(asking: Asking, supply: Counter) -> str:
    start = f"supply {quote(supply.name)}"
    if asking.amount:
        return f"{start} -{asking.amount}"
    remark = "-1 takes, +5 adds, 12 sets, off drops it."
    return await asking.words(supply.name, "-1", remark, to_words=lambda typed: f"{start} {quote(typed)}")


async def _new_supply(asking: Asking) -> str:
    def read(typed: str) -> answers.NewCounter:
        name, amount = answers.new_counter(typed)
        asking.tried(f"supply {quote(name)} {quote(amount or '1')}")
        return answers.NewCounter(name, amount)

    name, amount = await asking.ask.text("New supply", read, remark="Such as: rations 20, or torches 6.")
    return await _stock(asking, name, amount)


async def _stock(asking: Asking, name: str, amount: str) -> str:
    start = f"supply {quote(name)}"
    if amount:
        line = asking.tried(f"{start} {quote(amount)}")
    else:
        line = await asking.words(name, remark="How many?", to_words=lambda typed: f"{start} {quote(typed)}")
    return await _with_daily_use(asking, line, name, shared=True)


async def _daily_use(asking: Asking) -> str:
    offered = [Choice(("supply", it.name), it.name, "the party's") for it in asking.campaign.supplies]
    for name in dict.fromkeys(name for each in asking.who for name in names(each.counters)):
        owners = [each for each in asking.who if name in names(each.counters)]
        offered.append(Choice((f"counter {quote_names(names(owners))}", name), name, spoken(owners)))
    command, name = await asking.pick("Daily use of", offered)
    return await _with_daily_use(asking, f"{command} {quote(name)}", name, shared=command == "supply")


async def _with_daily_use(asking: Asking, line: str, name: str, shared: bool) -> str:
    one_each = Choice(EACH, "One each", "for everyone present") if shared else Choice("1", "One")
    offered = [Choice("0", "None", "only when you say"), one_each, Choice("", "Another number…")]
    if daily := await asking.pick(f"{name} used at each midnight", offered):
        return f"{line} daily={daily}"
    return await asking.words("Each day", "2", to_words=lambda typed: f"{line} daily={quote(typed)}")


async def _secrecy(asking: Asking) -> str:
    offered = (
        Choice(it, it.name, "show it" if it.secret else "keep it secret") for it in asking.campaign.supplies
    )
    supply = await asking.ask.pick("Supplies", offered)
    return f"supply {quote(supply.name)} secret={'no' if supply.secret else 'yes'}"


@blanks.fills
async def gift(asking: Asking) -> str:
    """From the selection to anyone, from the store to the selection, or from the fallen to the party."""
    campaign, who = asking.campaign, asking.who
    theirs = giving.loot(campaign, who)
    fallen = [each for each in campaign.characters if each.is_foe and each.is_out and not each.hidden]
    offered: list[Choice[Flow]] = [Choice(partial(_hand_over, asking, it), it.name, str(it)) for it in theirs]
    if len(theirs) > 1 or (theirs and all(each.is_out for each in who)):
        everything = Choice[Flow](partial(_hand_over, asking, None), "Everything", loot_told(campaign, who))
        offered.insert(0 if all(each.is_out for each in who) else len(offered), everything)
    if giving.loot(campaign, [each for each in fallen if each not in who]):
        looting = Choice[Flow](partial(_loot, fallen), "Loot all the fallen", loot_told(campaign, fallen))
        offered.insert(0, looting)
    if len(who) == 1 and not who[0].is_out:
        stored = giving.belongings(campaign, None)
        offered += [
            Choice(partial(_take, asking, it), f"Take {it.name}", f"{it} in the store") for it in stored
        ]
    if not offered:
        if giving.belongings(campaign, None):
            raise Refusal(
                f"{spoken(who)}: nothing to give. To take from the store, select one who is standing."
            )
        raise Refusal(f"{spoken(who)}: nothing to give, and nothing to take.")
    return await (await asking.ask.pick(asking.title, offered))()


def loot_told(campaign: Campaign, who: list[Character]) -> str:
    return listed((f"{it.left} {it.name}" for it in giving.loot(campaign, who)), "and", most=4)


async def _loot(fallen: list[Character]) -> str:
    return f"{quote_names(names(fallen))} party"


async def _hand_over(asking: Asking, counter: Counter | None) -> str:
    others = [each.name for each in asking.campaign.party if each not in asking.who]
    receivers = [Choice("party", "The party", "its shared store"), *Choice.plain(others)]
    words = f"{quote_names(names(asking.who))} {quote(await asking.pick('Give to', receivers))}"
    if counter is None:
        return words
    words = f"{words} {quote(counter.name)}"
    if len(asking.who) > 1 and not asking.amount:
        return words
    return await _how_many(asking, words, counter, usual=counter.left)


async def _take(asking: Asking, supply: Counter) -> str:
    return await _how_many(asking, f"party {quote(asking.who[0].name)} {quote(supply.name)}", supply, usual=1)


async def _how_many(asking: Asking, words: str, counter: Counter, usual: int) -> str:
    if asking.amount or counter.left == 1:
        return f"{words} {asking.amount or 1}"
    label, remark = f"How many {counter.name}", f"There are {counter.left}."
    return await asking.words(label, str(usual), remark, to_words=lambda typed: f"{words} {quote(typed)}")


@blanks.fills
async def lit(asking: Asking) -> str:
    """What was lit last comes first, and then what is likely to burn."""
    campaign = asking.campaign
    before = [(fold(it.given[0] or ""), it.given[1] or "") for it in asking.session.recent.used("light")]
    lately = [name for name, _ in before]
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
    used = latest([*(length for what, length in before if what == fold(name)), "1h"])
    return await asking.words(
        "Burns for",
        f"{asking.amount}m" if asking.amount else used[0],
        used=used[1:],
        to_words=lambda typed: f"{quote(name)} {quote(typed)} from={quote(owner)}",
    )
