"""The keys that bring characters in, hide them, send them away and take them out."""

from functools import partial

from emberwatch.commands import answers
from emberwatch.commands.language.call import Call
from emberwatch.commands.language.targets import one
from emberwatch.commands.topics import bestiary, roster, supplies
from emberwatch.model.character import Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RESTS_ELSEWHERE, RestKind
from emberwatch.model.value import find
from emberwatch.rules.creatures import roster as rules
from emberwatch.rules.rests.choices import elsewhere, is_vitality_only
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.question import Choice

HOW_MANY = "Add an h, as in 4h, to bring them in hidden."
ORDINALS = "First", "Second", "Third", "Fourth", "Fifth"
PLACES = {RestKind.UNSAFE: "Camping", RestKind.SAFE: "Safe beds", RestKind.RESPITE: "Resting all day"}


@Key(
    "B",
    "bestiary",
    "Add creatures from the bestiary",
    roster.add,
    also="monsters, enemies, spawn, summon, reinforcements",
)
async def add_creatures(asking: Asking) -> Call:
    return await add_from_template(
        asking, await asking.ask.pick("Bestiary", template_choices(asking.session))
    )


async def add_from_template(asking: Asking, template: str) -> Call:
    usual = usual_count(asking.session, template)
    make = partial(answers.add_creatures, template, usual=usual)
    call = make(asking.amount) if asking.amount else await asking.call("How many", make, usual, HOW_MANY)
    return as_reinforcements(asking.session, call, template)


def template_choices(session: Session) -> list[Choice[str]]:
    templates = rules.offered(session.store.templates(), session.campaign)
    if not templates:
        raise Refusal(f"The bestiary is empty. {session.keymap.key('keep')} keeps a character in it.")
    return [Choice(it.name, it.name, rules.outline(it)) for it in templates]


def usual_count(session: Session, template: str) -> str:
    creature = find(session.store.templates(), template)
    return str(creature.count if creature and creature.count else 1)


def as_reinforcements(session: Session, add: Call, template: str) -> Call:
    """Has those added mid-fight share a turn, and roll the usual dice if the others have numbers."""
    battle, creature = session.campaign.fight, find(session.store.templates(), template)
    if not (battle and creature and creature.fights):
        return add
    return add.adding(together=True, init=session.recent.initiative_dice() if battle.initiative else None)


@Key(
    "",
    "raise_vital",
    "Raise a Core Vital",
    roster.set_,
    game=Sheet.VITALITY,
    also="level up a Vital, advance, grow",
)
async def raise_vital(asking: Asking) -> Call:
    """Raises one by 1, or else Maximum VIT, where that was given outright."""
    if len(asking.who) > 1:
        raise Refusal("Core Vitals are raised for one character at a time.")
    sheet, amend = asking.who[0].vitality_sheet(), partial(roster.set_, asking.who[0].name)
    if isinstance(sheet.basis, int):
        raised = Choice(amend(max_vit=sheet.basis + 1), f"Maximum VIT {sheet.basis} → {sheet.basis + 1}")
        return await asking.ask.pick(asking.title, [raised], "Their sheet gives it in place of Core Vitals.")
    choices = []
    for at, (place, score) in enumerate(
        zip(asking.campaign.setup.vitals or ORDINALS, sheet.basis, strict=True)
    ):
        scores = (*sheet.basis[:at], score + 1, *sheet.basis[at + 1 :])
        gain = f"Maximum VIT {sheet.max_vit} → {sheet.but(basis=scores).max_vit}"
        choices.append(
            Choice(amend(vitals=",".join(map(str, scores))), f"{place}: {score} → {score + 1}", gain)
        )
    remark = "" if asking.campaign.setup.vitals else "The table's setup can give the five their names."
    return await asking.ask.pick(asking.title, choices, remark)


@Key("", "rename", "Rename", roster.rename, also="change a name")
async def rename(asking: Asking) -> Call:
    name = one(asking.who).name
    return await asking.call(f"{name}'s new name", partial(roster.rename, name), name)


@Key("X", "remove", "Remove from the campaign", roster.remove, also="delete, get rid of")
def remove(asking: Asking) -> Call:
    return roster.remove(asking.who)


@Key("H", "hide", "Hide from the players, or reveal", roster.hide, also="invisible, stealth, unhide")
async def hide(asking: Asking) -> Call:
    who = asking.who
    if all(each.hidden for each in who):
        return roster.reveal(who)
    if not (masked := [each for each in who if each.alias]):
        return roster.hide(who)
    choices = [
        Choice(roster.unmask(who), "Reveal the name", f"{masked[0].alias} is {spoken(masked)}"),
        Choice(roster.hide(who), "Hide from the players"),
    ]
    return await asking.pick(spoken(who), choices)


@Key("", "unmask", "Reveal the name behind an alias", roster.unmask, tries=roster.require_an_alias)
def unmask(asking: Asking) -> Call:
    return roster.unmask(asking.who)


@Key(
    "<", "away", "Send away, or bring back", supplies.away, also="absent, split the party, send someone away"
)
async def away(asking: Asking) -> Call:
    who = asking.who
    if all(each.away for each in who):
        return supplies.back(who)
    vitality_only = is_vitality_only(asking.campaign)
    kinds = [RestKind.SAFE] if vitality_only else RESTS_ELSEWHERE
    rests = [Choice[str](kind, PLACES[kind], elsewhere(kind, vitality_only)) for kind in kinds]
    no_rest = Choice(supplies.NO_REST, "No rest", "no recovery, and no fatigue")
    offered = [no_rest, *rests] if all(each.is_foe for each in who) else [*rests, no_rest]
    rest = await asking.pick(f"Away → {spoken(who)}", offered, "The same key brings them back.")
    return supplies.away(who, rest=rest)


@Key("Y", "keep", "Keep in the bestiary", bestiary.keep, also="save as a template")
def keep(asking: Asking) -> Call:
    return bestiary.keep(asking.who)
