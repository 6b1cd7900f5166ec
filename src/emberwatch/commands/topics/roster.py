"""Commands for who is at the table."""

from dataclasses import replace

from emberwatch import notation
from emberwatch.commands.language import fields, initiative, kept_dice
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import NAME, plain
from emberwatch.commands.language.spec import Option, Param, Wording
from emberwatch.commands.language.targets import ANYONE, named_outright, one, pick, resolve
from emberwatch.commands.language.topic import Topic
from emberwatch.model import why
from emberwatch.model.character import Character, Sheet, Side
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.encounter import Encounter
from emberwatch.model.refusal import Refusal, concerning, error_field
from emberwatch.model.value import find, names
from emberwatch.notation.amounts import Amount
from emberwatch.rules.creatures import copies, encounters, roster
from emberwatch.rules.fights import grouping
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.sheets.overrule import Edit, overrule

topic = Topic("Roster")

# What gives a character each sheet, in a command and in a form.
TO_TYPE = {
    Sheet.HEALTH: "CON=d10 and other Abilities for Health",
    Sheet.VITALITY: "vitals=3,2,4,1,2 or max_vit=7 for Vitality",
}
TO_FILL_IN = {Sheet.HEALTH: "their Abilities", Sheet.VITALITY: "their Core Vitals or Maximum VIT"}


def _templates(context: Context, _: Characters) -> list[str]:
    return names(roster.offered(context.world.templates(), context.campaign))


def _names_a_template(context: Context, text: str) -> bool:
    return _template_called(context, text) is not None


def _template_called(context: Context, name: str) -> Character | None:
    template = find(context.world.templates(), name)
    return template and context.note_copy(template)


TEMPLATE = Param(
    "TEMPLATE",
    lambda context, text: context.note_copy(pick(context.world.templates(), text, "a template")),
    _templates,
    fits=_names_a_template,
)
ANY_ENCOUNTER = Param(
    "ENCOUNTER",
    lambda context, text: encounters.called(context.campaign, notation.label(text)),
    lambda context, who: names(context.campaign.encounters),
    fits=lambda context, text: find(context.campaign.encounters, text) is not None,
)
# `set` treats those named outright differently from those in a group, so it needs the text.
WHO_AS_TYPED = Param(
    "WHO", lambda context, text: text, ANYONE.suggest, fits=ANYONE.fits, targets=True, dead=True
)


@topic.command(
    "add Ilse CON=d10 PRE=d8 vitals=3,2,4,1,2",
    replace(NAME, suggest=_templates, fits=_names_a_template),
    takes_dice=True,
    options=[
        Option(
            "count",
            kept_dice.COUNT,
            "That many, with the lowest numbers that the players have not seen. "
            "In a template or an encounter, dice stay dice.",
        ),
        Option("from", TEMPLATE, "Start from this template in the bestiary."),
        Option(
            "to", ANY_ENCOUNTER, "Into this prepared encounter, not the roster. There they start as foes."
        ),
        initiative.OPTION,
        Option("together", None, "Several foes come as a group, with one turn."),
        *fields.OPTIONS,
    ],
    for_health=Wording(
        "Adds a character, with a die for each Ability. With none, NAME is looked up in the bestiary.",
        "add Ilse CON=d10 PRE=d8",
    ),
    for_vitality=Wording(
        "Adds a character, with `vitals` or `max_vit`. With neither, NAME is looked up in the bestiary.",
        "add Ilse vitals=3,2,4,1,2",
    ),
)
def add(
    context: Context,
    name: str,
    count: NumberOrDice | None = None,
    from_: Character | None = None,
    to: Encounter | None = None,
    init: Amount | None = None,
    together: bool = False,
    **given: object,
) -> Outcome:
    """Adds a character. Name dice for a Health sheet, and `vitals` or `max_vit` for Vitality. With
    neither, NAME is looked up in the bestiary."""
    if init and (to or not context.campaign.fight):
        raise Refusal("Initiative is for joining a fight that is on. Leave it off.", "init")
    if context.off_roster and (there := find(context.campaign.characters, name)):
        raise Refusal(f"There is already a {there.name}. Choose another name.", "name")
    edit = fields.edit(given)
    is_copy = count is not None
    if from_ is None and not _gives_a_sheet(context, name, edit):
        from_ = (to and find(to.creatures, name)) or _template_for(context, name)
        name, is_copy, count = from_.name, True, count or from_.count
    blank = Character(name, Side.FOE if to or context.off_roster else Side.PARTY)
    character = roster.for_table(from_, context.campaign).but(name=name) if from_ else blank
    with concerning(name):
        character = overrule(character, edit, fresh=True)
    if to:
        return encounters.add(context.outcome, to, [encounters.troop_of(character.but(count=count))])
    if context.off_roster:
        return roster.add(context.outcome, [_with_count(character, count)], context.step)
    newcomers = [character]
    if is_copy:
        wanted = copies.Wanted(character, kept_dice.rolled(context, count) if count else None)
        newcomers = [character.but(name=it) for it in copies.named(context.campaign, [wanted])[0]]
    newcomers = kept_dice.arriving(context, newcomers)
    outcome = copies.make_way(context.outcome, newcomers) if is_copy else context.outcome
    if together:
        newcomers = grouping.with_like_foes_grouped(context.campaign, newcomers)
    return initiative.add(context, outcome, newcomers, init)


def _with_count(template: Character, count: NumberOrDice | None) -> Character:
    return template if count is None else template.but(count=None if count == 1 else count)


def _gives_a_sheet(context: Context, name: str, edit: Edit) -> bool:
    """Returns whether `add` describes a whole creature. `add Wolf max_hp=30` only alters the template."""
    if edit.dice or edit.basis:
        return True
    return bool(edit.max_hp and (edit.side or not _names_a_template(context, name)))


def _template_for(context: Context, name: str) -> Character:
    if template := _template_called(context, name):
        return template
    lack = f"{name} needs a sheet, as no template has that name."
    typed = ", or ".join(TO_TYPE[sheet] for sheet in context.campaign.sheets)
    filled = ", or ".join(TO_FILL_IN[sheet] for sheet in context.campaign.sheets)
    raise Refusal(f"{lack} Give {typed}.", "name", f"{lack} Fill in {filled}.")


@topic.command(
    "set Mara hp=12 STR=d12",
    WHO_AS_TYPED,
    takes_dice=True,
    options=[
        Option("name", NAME, "A new name."),
        Option("count", kept_dice.COUNT, "Under `template` or `revise`: how many appear, or dice for that."),
        *fields.OPTIONS,
    ],
    for_vitality=Wording("The referee's override, checked only for consistency.", "set Mara vit=3"),
)
def set_(
    context: Context, who: str, name: str | None = None, count: NumberOrDice | None = None, **given: object
) -> Outcome:
    """The referee's override, checked only for consistency. `CON=d10` sets a healthy die and keeps its
    Injuries, `CON=d8/12` sets both, and `STR=none` takes an Ability off."""
    with error_field("who"):
        characters, outright = (
            resolve(context.campaign, who, dead=True),
            named_outright(context.campaign, who),
        )
    context.note_meaning(who, characters)
    edit = fields.edit(given)
    if not context.off_roster:
        if count:
            raise Refusal("Only a template or an encounter has a count. For more of them, use add.", "count")
        if edit.hp_dice:
            edit = edit.but(max_hp=kept_dice.rolled(context, edit.hp_dice), hp_dice=None)
    if edit == Edit() and name is None and count is None:
        raise Refusal("Say what to set, as in: set Mara side=foe")
    results = []
    for character in characters:
        own = edit if character.name in outright else edit.for_sheets_of(character)
        fresh = context.off_roster and character.health == (character.health and character.health.filled())
        if own != Edit() or count:
            with concerning(character.name):
                told = tuple(it for it in own.fields if it != "alias")  # which has its own words
                reason = why.Overruled(told) if told else None
                results.append(result(_with_count(overrule(character, own, fresh), count), reason))
    if not results and name is None:
        raise Refusal("None of them has the sheet for that.", edit.fields[0])
    outcome = context.outcome.update(results)
    with error_field("name"):
        return roster.rename(outcome, one(characters).name, name) if name else outcome


@topic.command("remove foes", ANYONE)
def remove(context: Context, who: Characters) -> Outcome:
    """Takes characters out of the campaign. Whoever holds the turn passes it on."""
    return roster.remove(context.outcome, dict.fromkeys(names(who)))


@topic.command('rename Tam "Old Tam"', ANYONE, replace(NAME, greedy=True))
def rename(context: Context, who: Characters, name: str) -> Outcome:
    """Gives one character a new name."""
    return roster.rename(context.outcome, one(who).name, name)


@topic.command("note Mara owes the ferryman", ANYONE, plain("TEXT", notation.note, greedy=True))
def note(context: Context, who: Characters, text: str) -> Outcome:
    """Sets the referee's note, which players never see. `""` clears it."""
    return context.outcome.update(result(each.but(note=text), why.Noted(text)) for each in who)


@topic.command("hide Korr", ANYONE)
def hide(context: Context, who: Characters) -> Outcome:
    """Keeps them off the players' screen and out of the recap."""
    return context.outcome.update(result(each.but(hidden=True)) for each in who)


@topic.command("reveal Korr", ANYONE)
def reveal(context: Context, who: Characters) -> Outcome:
    """Lets the players see them."""
    return context.outcome.update(result(each.but(hidden=False)) for each in who)


def require_an_alias(character: Character) -> None:
    if not character.alias:
        raise Refusal(f"{character.name} has no alias.")


@topic.command("unmask Korr", ANYONE)
def unmask(context: Context, who: Characters) -> Outcome:
    """Clears their alias, so that the players see their real name."""
    if not any(each.alias for each in who):
        require_an_alias(who[0])
    return context.outcome.update(result(each.but(alias="")) for each in who if each.alias)
