"""Blanks for the Health and Vitality keys."""

from emberwatch.commands.language.syntax import quote
from emberwatch.commands.topics.dice import CHECKS
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import LOWEST, STEP, Ability
from emberwatch.model.value import names
from emberwatch.rules.vitality import GASPS
from emberwatch.ui.blanks.asking import Asking, Blanks, pick, shared_by_all
from emberwatch.ui.desk import spoken, whom
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Confirm, Picker, Prompt

blanks = Blanks()


@blanks.fills
def who(asking: Asking) -> str:
    return whom(asking.who)


@blanks.fills
def n(asking: Asking) -> str:
    return asking.amount or "1"


@blanks.fills
def amount(asking: Asking) -> Flow[str]:
    return asking.amount or quote(
        (yield Prompt(asking.title, hint="A number, a sum or dice: 7, 15/2, 2d6+1."))
    )


@blanks.fills
def ability(asking: Asking) -> Flow[str]:
    return choose_ability(asking)


def choose_ability(asking: Asking, among: tuple[str, ...] = ()) -> Flow[str]:
    def killed(name: str) -> list[Character]:
        return [each for each in asking.who if (sheet := each.health_sheet()).would_kill(sheet.ability(name))]

    def choice(it: Ability) -> Choice:
        if dying := killed(it.name):
            return Choice(it.name, detail=f"KILLS {spoken(dying)}", ink="danger bold")
        step = f"d{it.die} → d{it.die - STEP}" + ", a Wound" * (it.die - STEP == LOWEST)
        return Choice(it.name, detail=step if len(asking.who) == 1 else "")

    shared = shared_by_all(names(each.health_sheet().abilities) for each in asking.who)
    offered = (asking.who[0].health_sheet().ability(name) for name in shared if name in (among or shared))
    name = yield from pick(asking.title, map(choice, offered))
    if dying := killed(name):
        yield Confirm(f"An Injury to {name} kills {spoken(dying)}. Go on?")
    return quote(name)


@blanks.fills
def injury(asking: Asking) -> Flow[str]:
    sheet = asking.who[0].health_sheet()
    if len(asking.who) > 1 or sheet.wound:
        return ""
    choices = (Choice(it.name, detail=f"d{it.die} → d{it.die + STEP}") for it in sheet.injured)
    return quote((yield from pick(asking.title, choices, "The worst comes first.")))


@blanks.fills
def approval(asking: Asking) -> Flow[str]:
    if not (lacking := [each for each in asking.who if not each.health_sheet().had_respite]):
        return ""
    title = f"No Respite since the last Rank: {spoken(lacking)}"
    return (yield Picker(title, [Choice("approved", "Approve other downtime instead")]))


@blanks.fills
def effect(asking: Asking) -> Flow[str]:
    return quote((yield Prompt(asking.title, hint="Name the effect. One already held takes more dice.")))


@blanks.fills
def held(asking: Asking) -> Flow[str]:
    shared = _effects_held(asking)
    return quote((yield from pick(asking.title, map(Choice, shared))))


@blanks.fills
def dice_lost(asking: Asking) -> Flow[str]:
    choices = [Choice("take=md", "Magic Dice first"), Choice("take=ad", "Action Dice first")]
    take = yield Picker(asking.title, choices, "Ready dice always go before Used or committed ones.")
    effects = _effects_held(asking)
    if len(effects) < 2:
        return take
    return f"{take} from={quote((yield Picker('Committed dice come first from', map(Choice, effects))))}"


@blanks.fills
def healing(asking: Asking) -> Flow[str]:
    ways = {"to=used": "Dice return Used", "over": "May pass the maximum", "to=used over": "Both"}
    return (yield Picker(asking.title, (Choice(*way) for way in ways.items())))


@blanks.fills
def pool(asking: Asking) -> Flow[str]:
    now = asking.who[0].vitality_sheet().pool
    likely = asking.desk.campaign.setup.pool if now is None else now
    label = f"Critical Recovery Pool of {spoken(asking.who)}"
    return asking.amount or quote(
        (yield Prompt(label, "" if likely is None else str(likely), "At 0 they are Dying."))
    )


@blanks.fills
def gasp(asking: Asking) -> Flow[str]:
    deadly = (Choice(roll, GASPS[roll], "DIES", "danger bold") for roll in ("hit", "miss"))
    return (
        yield Picker(f"Last Gasp of {spoken(asking.who)}", [Choice("crit", GASPS["crit"], "VIT 0"), *deadly])
    )


@blanks.fills
def check(asking: Asking) -> Flow[str]:
    return (yield Prompt(asking.title, CHECKS[0], "Abilities, joined with +."))


def _effects_held(asking: Asking) -> list[str]:
    """By all of them, newest first."""
    return shared_by_all(names(each.vitality_sheet().effects[::-1]) for each in asking.who)
