"""Blanks for the Vitality keys."""

from emberwatch.commands.language.syntax import quote
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.rules.sheets.vitality import GASPS
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, Blanks, shared_by_all, spoken
from emberwatch.ui.prompts.health import what_it_bought
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()


@blanks.fills
async def effect(asking: Asking) -> str:
    cast = (it.given[2] or "" for it in asking.session.recent.used("commit"))
    remark = "Name the effect. One already held takes more dice."
    return await asking.words(asking.title, remark=remark, used=[*cast, *_effects_held(asking)])


@blanks.fills
async def bought(asking: Asking) -> str:
    """One used before costs what it did then, unless a number was typed before the key."""
    before: dict[str, Choice[tuple[str, str]]] = {}
    for spent in asking.session.recent.used("spend"):
        options = {word.lower(): value for word, value in spent.options}
        if what := options.get("for"):
            dice, magic = asking.amount or spent.given[1] or "1", "md" in options
            words = f"for={quote(what)} md" if magic else f"for={quote(what)}"
            before.setdefault(
                fold(what), Choice((quote(dice), words), what, f"{dice} {'MD' if magic else 'AD'}")
            )

    remark = "What the dice bought, such as a parry."
    return await what_it_bought(asking, "AD", remark, list(before.values()))


@blanks.fills
async def held(asking: Asking) -> str:
    return quote(await asking.pick(asking.title, Choice.plain(_effects_held(asking))))


@blanks.fills
async def dice_lost(asking: Asking) -> str:
    kinds = [Choice("take=md", "Magic Dice first"), Choice("take=ad", "Action Dice first")]
    take = await asking.pick(asking.title, kinds, "Ready dice always go before Used or committed ones.")
    if len(effects := _effects_held(asking)) < 2:
        return take
    first = await asking.pick("Committed dice come first from", Choice.plain(effects))
    return f"{take} from={quote(first)}"


@blanks.fills
async def healing(asking: Asking) -> str:
    ways = {"to=used": "Dice return Used", "over": "May pass the maximum", "to=used over": "Both"}
    return await asking.pick(asking.title, (Choice(words, label) for words, label in ways.items()))


@blanks.fills
async def pool(asking: Asking) -> str:
    if asking.amount:
        return asking.amount
    now = asking.who[0].vitality_sheet().pool
    likely = asking.campaign.setup.pool if now is None else now
    label = f"Critical Recovery Pool of {spoken(asking.who)}"
    return await asking.words(label, "" if likely is None else str(likely), "At 0 they are Dying.")


@blanks.fills
async def gasp(asking: Asking) -> str:
    deadly = (Choice(roll, GASPS[roll], "DIES", Tone.GRAVE) for roll in ("hit", "miss"))
    choices = [Choice("crit", GASPS["crit"], "VIT 0"), *deadly]
    return await asking.pick(f"Last Gasp of {spoken(asking.who)}", choices)


def _effects_held(asking: Asking) -> list[str]:
    """By all of them, newest first."""
    return shared_by_all(names(each.vitality_sheet().effects[::-1]) for each in asking.who)
