"""The keys for the Vitality sheet."""

from functools import partial

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import vitality
from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.sheets import vitality as rules
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts import health
from emberwatch.ui.prompts.asking import Asking, shared_by_all, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice


def _casts(character: Character) -> bool:
    sheet = character.vitality_sheet()
    return bool(sheet.magic or sheet.effects)


def _has_collapsed(character: Character) -> bool:
    return character.vitality_sheet().vit <= 0


def _require_an_effect(character: Character) -> None:
    if not character.vitality_sheet().effects:
        raise Refusal(f"{character.name} holds no effect.")


def _effects_held(asking: Asking) -> list[str]:
    """Returns the effects that all of them hold, newest first."""
    return shared_by_all(names(each.vitality_sheet().effects[::-1]) for each in asking.who)


@Key(
    "a",
    "spend",
    "Spend Action Dice",
    vitality.spend,
    footer="spend",
    tries=lambda it: rules.spend(it, 1),
    also="to act or react",
)
def spend(asking: Asking) -> Call:
    return vitality.spend(asking.who, asking.count())


@Key(
    "m",
    "spend_magic",
    "Spend Magic Dice",
    vitality.spend,
    footer="magic",
    tries=lambda it: rules.spend(it, 1, magic=True),
    urgent=_casts,
)
def spend_magic(asking: Asking) -> Call:
    return vitality.spend(asking.who, asking.count(), md=True)


@Key(
    "ctrl+a",
    "spend_for",
    "Spend Action Dice, and say on what",
    vitality.spend,
    tries=spend.tries,
    also="to parry out of turn",
    fallback=health.stamina_for,
)
async def spend_for(asking: Asking) -> Call:
    def buy(cost: str, what: str, pile: str = "AD") -> Call:
        return vitality.spend(asking.who, cost, for_=what, md=pile == "MD")

    before = []
    for spent in asking.session.recent.reasons(why.SpentOn):
        cost = asking.amount or str(spent.dice)
        before.append(Choice((cost, buy(cost, spent.text, spent.pile)), spent.text, f"{cost} {spent.pile}"))
    return await health.ask_purchase(asking, buy, "AD", "What the dice bought, such as a parry.", before)


@Key(
    "t",
    "trance",
    "Trance",
    vitality.trance,
    footer="trance",
    tries=lambda it: rules.trance(it, 1),
    urgent=_casts,
    also="to cast a spell",
)
def trance(asking: Asking) -> Call:
    return vitality.trance(asking.who, asking.count())


@Key(
    "c",
    "commit",
    "Commit Magic Dice to an effect",
    vitality.commit,
    tries=lambda it: rules.commit(it, 1, "anything"),
    urgent=_casts,
)
async def commit(asking: Asking) -> Call:
    cast = (it.effect for it in asking.session.recent.reasons(why.Committed))
    make = partial(vitality.commit, asking.who, asking.count())
    remark = "Name the effect. One already held takes more dice."
    return await asking.call(asking.title, make, remark=remark, used=[*cast, *_effects_held(asking)])


@Key("C", "release", "Release an effect", vitality.release, tries=_require_an_effect)
async def release(asking: Asking) -> Call:
    return vitality.release(asking.who, await asking.pick(asking.title, Choice.plain(_effects_held(asking))))


@Key("f", "refresh", "Refresh", vitality.refresh)
def refresh(asking: Asking) -> Call:
    return vitality.refresh(asking.who)


@Key("w", "wound", "Wound", vitality.wound, footer="wound", also="hit, hurt, harm")
def wound(asking: Asking) -> Call:
    return vitality.wound(asking.who, asking.count())


@Key("v", "wound_choosing", "Wound, choosing which dice go", vitality.wound)
async def wound_choosing(asking: Asking) -> Call:
    call = vitality.wound(asking.who, asking.count())
    kinds = [
        Choice(call.adding(take="md"), "Magic Dice first"),
        Choice(call.adding(take="ad"), "Action Dice first"),
    ]
    remark = "Ready dice always go before Used or committed ones."
    call = await _pick_if_it_matters(asking, asking.title, call, kinds, remark)
    effects = [Choice(call.adding(from_=name), name) for name in _effects_held(asking)]
    return await _pick_if_it_matters(asking, "Committed dice come first from", call, effects)


async def _pick_if_it_matters(
    asking: Asking, title: str, usual: Call, choices: list[Choice[Call]], remark: str = ""
) -> Call:
    """Returns the usual call without asking, if every choice would come to the same."""
    outcomes = (asking.session.preview(it) for it in (usual, *(choice.value for choice in choices)))
    if len({it.campaign.characters for it in outcomes if isinstance(it, Outcome)}) == 1:
        return usual
    return await asking.pick(title, choices, remark)


@Key(
    "W",
    "restore",
    "Restore VIT",
    vitality.restore,
    footer="restore",
    urgent=_has_collapsed,
    also="potion, heal, cure, bandage",
)
def restore(asking: Asking) -> Call:
    return vitality.restore(asking.who, asking.count())


@Key("V", "restore_choosing", "Restore VIT to Used, or past the maximum", vitality.restore)
async def restore_choosing(asking: Asking) -> Call:
    call = vitality.restore(asking.who, asking.count())
    ways = [
        Choice(call.adding(to="used"), "Dice return Used"),
        Choice(call.adding(over=True), "May pass the maximum"),
        Choice(call.adding(to="used", over=True), "Both"),
    ]
    return await asking.pick(asking.title, ways)


@Key(
    "p",
    "pool",
    "Enter the Critical Recovery Pool",
    vitality.pool,
    tries=lambda it: rules.set_pool(it, 0),
    urgent=_has_collapsed,
)
async def pool(asking: Asking) -> Call:
    make = partial(vitality.pool, asking.who)
    if asking.amount:
        return make(asking.amount)
    now = asking.who[0].vitality_sheet().pool
    likely = asking.campaign.setup.pool if now is None else now
    label = f"Critical Recovery Pool of {spoken(asking.who)}"
    return await asking.call(label, make, "" if likely is None else str(likely), "At 0 they are Dying.")


@Key(
    "g",
    "gasp",
    "Enter a Last Gasp",
    vitality.gasp,
    tries=lambda it: rules.last_gasp(it, "crit"),
    urgent=_has_collapsed,
)
async def gasp(asking: Asking) -> Call:
    deadly = (Choice(roll, rules.GASPS[roll], "DIES", Tone.GRAVE) for roll in ("hit", "miss"))
    choices = [Choice("crit", rules.GASPS["crit"], "VIT 0"), *deadly]
    return vitality.gasp(asking.who, await asking.pick(f"Last Gasp of {spoken(asking.who)}", choices))
