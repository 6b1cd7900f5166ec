"""The keys for the Health sheet."""

from collections.abc import Callable, Iterable
from functools import partial

from emberwatch import notation
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import health
from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Ability, Cap
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.rules.sheets import health as rules
from emberwatch.ui.base.text import Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, shared_by_all, spoken
from emberwatch.ui.prompts.keypress import any_key
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Cancelled, Choice

HAS_ABILITIES = Character.sheet_with_abilities


@Key("d", "damage", "Damage", health.damage, footer="damage", also="hit, hurt, harm, lose HP")
async def damage(asking: Asking) -> Call:
    return await _with_amount(asking, partial(health.damage, asking.who))


@Key(
    "h",
    "heal",
    "Heal",
    health.heal,
    footer="heal",
    urgent=lambda it: it.health_sheet().hp == 0,
    also="potion, cure, bandage, regain HP",
)
async def heal(asking: Asking) -> Call:
    return await _with_amount(asking, partial(health.heal, asking.who))


async def _with_amount(asking: Asking, make: Callable[[str], Call]) -> Call:
    def noted(amount: str) -> Call:
        asking.to_repeat = amount
        return make(amount)

    if asking.amount:
        return noted(asking.amount)
    return await asking.call(asking.title, noted, remark="A number, or dice such as 2d6+1.")


@Key(
    "s",
    "spend_stamina",
    "Spend Stamina",
    health.stamina,
    footer="stamina",
    tries=HAS_ABILITIES,
    also="to act, react or push on",
)
def spend_stamina(asking: Asking) -> Call:
    return health.stamina(asking.who, f"-{asking.count()}")


@Key("S", "regain_stamina", "Regain Stamina", health.stamina, tries=HAS_ABILITIES)
def regain_stamina(asking: Asking) -> Call:
    return health.stamina(asking.who, f"+{asking.count()}")


@Key(
    "",
    "stamina_for",
    "Spend Stamina, and say on what (ctrl+a)",
    health.stamina,
    tries=HAS_ABILITIES,
    also="to parry out of turn",
)
async def stamina_for(asking: Asking) -> Call:
    def buy(cost: str, what: str) -> Call:
        return health.stamina(asking.who, f"-{cost}", for_=what)

    before = []
    for event in asking.session.recent.events():
        if (spent := event.reason(why.StaminaSpent)) and (bought := event.reason(why.Bought)):
            cost = asking.amount or str(spent.amount)
            before.append(Choice((cost, buy(cost, bought.text)), bought.text, f"{cost} Stamina"))
    return await ask_purchase(asking, buy, "Stamina", "What it bought, such as a parry.", before)


async def ask_purchase(
    asking: Asking,
    buy: Callable[[str, str], Call],
    unit: str,
    remark: str,
    before: Iterable[Choice[tuple[str, Call]]],
) -> Call:
    """Asks what is bought. Each earlier purchase, newest first, comes with its own cost and call."""
    cost = asking.count()
    newest: dict[str, Choice[tuple[str, Call]]] = {}
    for choice in before:
        newest.setdefault(fold(choice.label), choice)

    def read(typed: str) -> tuple[str, Call]:
        return cost, asking.session.tried(buy(cost, typed))

    label = f"{spoken(asking.who)}: {cost} {unit} on"
    asking.to_repeat, call = await asking.ask.text(label, read, "", remark, list(newest.values()))
    return call


@Key(
    "i",
    "injure",
    "Injure an Ability",
    health.injure,
    footer="injure",
    tries=HAS_ABILITIES,
    also="injury, maim",
)
async def injure(asking: Asking) -> Call:
    return await ask_injury(asking)


async def ask_injury(asking: Asking, among: tuple[str, ...] = ()) -> Call:
    """Asks which Ability is injured, and asks again before that kills anyone."""

    def killed(name: str) -> list[Character]:
        return [
            it for it in asking.who if (sheet := it.health_sheet()).would_kill(sheet.ability(name), it.is_foe)
        ]

    def choice(it: Ability) -> Choice[str]:
        if dying := killed(it.name):
            return Choice(it.name, it.name, f"KILLS {spoken(dying)}", Tone.GRAVE)
        if len(asking.who) > 1:
            return Choice(it.name, it.name)
        step = f"d{it.die} → d{it.stepped(+1).die}"
        return Choice(it.name, it.name, f"{step}, a Wound" if it.stepped(+1).is_wound else step)

    shared = shared_by_all(names(each.abilities) for each in asking.who)
    offered = (asking.who[0].health_sheet().ability(name) for name in shared if name in (among or shared))
    name = await asking.pick(asking.title, map(choice, offered))
    if dying := killed(name):
        await _confirm_death(asking, f"An Injury to {name} kills {spoken(dying)}. Go on?")
    return health.injure(asking.who, name)


async def _confirm_death(asking: Asking, warning: str) -> None:
    """Cancels on any key but y, since Enter has only just chosen the Injury."""
    hints = [Hint("y", "yes"), Hint("n", "no", "any other key")]
    if await any_key(asking.ask, message(f" {warning} ", Tone.ALARM), hints) not in ("y", "Y"):
        asking.session.say("Cancelled: nobody died.")
        raise Cancelled


@Key("I", "mend", "Mend an Injury", health.mend, tries=rules.mend, also="heal an Injury")
async def mend(asking: Asking) -> Call:
    sheet = asking.who[0].health_sheet()
    if len(asking.who) > 1 or sheet.wound:
        return health.mend(asking.who)
    choices = (Choice(it.name, it.name, f"d{it.die} → d{it.stepped(-1).die}") for it in sheet.injured)
    return health.mend(asking.who, await asking.pick(asking.title, choices, "The worst comes first."))


@Key("G", "rank", "Gain a Rank", health.rank, also="level up, advance, promote, experience, XP")
async def rank(asking: Asking) -> Call:
    if lacking := [each for each in asking.who if not each.health_sheet().had_respite]:
        title = f"No Respite since the last Rank: {spoken(lacking)}"
        await asking.ask.pick(
            title, [Choice(True, "Approve other downtime instead", "and gain the Rank now")]
        )
    return health.rank(asking.who, approved=bool(lacking))


async def ask_cap(ask: PromptBar, character: Character, whom: str = "") -> Cap:
    """Asks for the most that a reduced rest gives."""
    sheet = character.health_sheet()
    likely = sheet.reduced or Cap(sheet.max_hp // 4, 1)
    return await ask.text(f"{whom or character.name} gains at most", notation.cap, str(likely), "HP/Stamina")
