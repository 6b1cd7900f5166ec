"""Blanks for amounts, dice and the Health keys."""

from emberwatch import notation
from emberwatch.commands.language.syntax import quote
from emberwatch.commands.topics.dice import CHECKS
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import LOWEST, STEP, Ability, Cap
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, Blanks, latest, shared_by_all, spoken
from emberwatch.ui.widgets.prompt_bar import PromptBar
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()


@blanks.fills
def n(asking: Asking) -> str:
    return quote(asking.amount or "1")


@blanks.fills
async def amount(asking: Asking) -> str:
    if asking.amount:
        return quote(asking.amount)
    return await asking.words(asking.title, remark="A number, or dice such as 2d6+1.")


@blanks.fills
async def stamina_bought(asking: Asking) -> str:
    """One used before costs what it did then, unless a number was typed before the key."""
    before: dict[str, Choice[tuple[str, str]]] = {}
    for spent in asking.session.recent.used("stamina"):
        what, by = {word.lower(): value for word, value in spent.options}.get("for"), spent.given[1] or ""
        if what and by.startswith("-"):
            cost = asking.amount or by.removeprefix("-")
            before.setdefault(
                fold(what), Choice((quote(cost), f"for={quote(what)}"), what, f"{cost} Stamina")
            )

    remark = "What it bought, such as a parry."
    return await what_it_bought(asking, "Stamina", remark, list(before.values()))


async def what_it_bought(
    asking: Asking, unit: str, remark: str, before: list[Choice[tuple[str, str]]]
) -> str:
    """Each earlier purchase is its cost and its words. Choosing one sets the cost too."""

    def read(typed: str) -> tuple[str, str]:
        return asking.filled["n"], asking.tried(f"for={quote(typed)}")

    label = f"{spoken(asking.who)}: {asking.amount or 1} {unit} on"
    asking.filled["n"], words = await asking.ask.text(label, read, "", remark, before)
    return words


@blanks.fills
async def dice(asking: Asking) -> str:
    used = latest(it.given[0] or "" for it in asking.session.recent.used("roll"))
    return await asking.words("Roll", next(iter(used), "d20"), "Such as d20, 3d6+2 or 4d6kh3.", used[1:])


@blanks.fills
async def check(asking: Asking) -> str:
    used = latest([*(it.given[1] or "" for it in asking.session.recent.used("check")), *CHECKS])
    return await asking.words(asking.title, used[0], "Abilities, joined with +.", used[1:])


@blanks.fills
async def ability(asking: Asking) -> str:
    return await choose_ability(asking)


async def choose_ability(asking: Asking, among: tuple[str, ...] = ()) -> str:
    def killed(name: str) -> list[Character]:
        return [each for each in asking.who if (sheet := each.health_sheet()).would_kill(sheet.ability(name))]

    def choice(it: Ability) -> Choice[str]:
        if dying := killed(it.name):
            return Choice(it.name, it.name, f"KILLS {spoken(dying)}", Tone.GRAVE)
        if len(asking.who) > 1:
            return Choice(it.name, it.name)
        step = f"d{it.die} → d{it.die - STEP}"
        return Choice(it.name, it.name, f"{step}, a Wound" if it.die - STEP == LOWEST else step)

    shared = shared_by_all(names(each.abilities) for each in asking.who)
    offered = (asking.who[0].health_sheet().ability(name) for name in shared if name in (among or shared))
    name = await asking.pick(asking.title, map(choice, offered))
    if dying := killed(name):
        await asking.confirm_death(f"An Injury to {name} kills {spoken(dying)}. Go on?")
    return quote(name)


@blanks.fills
async def injury(asking: Asking) -> str:
    sheet = asking.who[0].health_sheet()
    if len(asking.who) > 1 or sheet.wound:
        return ""
    choices = (Choice(it.name, it.name, f"d{it.die} → d{it.die + STEP}") for it in sheet.injured)
    return quote(await asking.pick(asking.title, choices, "The worst comes first."))


@blanks.fills
async def approval(asking: Asking) -> str:
    if not (lacking := [each for each in asking.who if not each.health_sheet().had_respite]):
        return ""
    title = f"No Respite since the last Rank: {spoken(lacking)}"
    return await asking.ask.pick(title, [Choice("approved", "Approve other downtime instead")])


async def ask_cap(ask: PromptBar, character: Character, whom: str = "") -> Cap:
    sheet = character.health_sheet()
    likely = sheet.reduced or Cap(sheet.max_hp // 4, 1)
    return await ask.text(f"{whom or character.name} gains at most", notation.cap, str(likely), "HP/Stamina")
