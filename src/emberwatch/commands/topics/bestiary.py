"""Commands that bring characters from the bestiary or another save."""

from emberwatch.commands.language import kept_dice
from emberwatch import notation
from emberwatch.commands.language.context import BestiaryEdit, Characters, Context, Listing
from emberwatch.commands.language.params import NAME
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.targets import ANYONE, one, resolve
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics import off_roster
from emberwatch.commands.topics.roster import TEMPLATE
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.groups import GROUPS
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import fold, listed
from emberwatch.model.value import find
from emberwatch.notation import paths
from emberwatch.notation.numbering import unnumbered
from emberwatch.rules.creatures import roster
from emberwatch.rules.outcomes.outcome import Outcome

topic = Topic("Bestiary")
TEMPLATE_EDITS = ("add", *off_roster.EDITS)


@topic.command(
    "keep Korr as=Veteran",
    ANYONE,
    options=[Option("as", NAME, "The template's name. Otherwise theirs, less any number.")],
)
def keep(context: Context, who: Characters, as_: str | None = None) -> BestiaryEdit:
    """Keeps characters, whole and rested, as templates in the bestiary that all campaigns share."""
    outcome, templates = context.outcome, dict[str, Character | None]()
    for each in [one(who)] if as_ else who:
        name = as_ or notation.name(unnumbered(each.name))
        templates[name] = roster.as_template(each).but(name=name)
        old = find(context.world.templates(), name)
        replaced = (
            [why.Replaced(roster.outline(roster.for_table(old, context.campaign)))]
            if old and old != templates[name]
            else []
        )
        outcome = outcome.say(why.Kept(name), *replaced, of=each)
    return BestiaryEdit(outcome, templates)


@topic.command("forget Veteran", TEMPLATE)
def forget(context: Context, template: Character) -> BestiaryEdit:
    """Takes a template out of the bestiary."""
    return BestiaryEdit(context.outcome.say(why.Forgotten(template.name)), {template.name: None})


@topic.command("template set Wolf note=Rabid", off_roster.command(TEMPLATE_EDITS))
def template_(context: Context, command: str) -> BestiaryEdit:
    """Makes or changes templates, with a command such as `add`, `set`, `attack` or `stat`."""
    before = context.world.templates()
    edited = off_roster.run(context, before, command, TEMPLATE_EDITS)
    staying, summary = {fold(it.name) for it in edited.creatures}, off_roster.summary(before, edited)
    gone = (it.name for it in before if fold(it.name) not in staying)
    untouched = set(before)
    changed = dict.fromkeys(gone) | {it.name: it for it in edited.creatures if it not in untouched}
    told = context.outcome.say(why.TemplateEdited(summary)) if changed else context.outcome
    return BestiaryEdit(told, changed)


@topic.command("bestiary")
def bestiary(context: Context) -> Listing:
    """Lists the templates that suit this table's game."""
    outcome = context.outcome
    for template in roster.offered(context.world.templates(), context.campaign):
        outcome = outcome.say(why.TemplateListed(template.name, roster.outline(template)))
    return Listing(outcome.events)


def groups_in(other: Campaign) -> dict[str, list[str]]:
    """Returns the groups that a save has to offer, the likelier first, and who is in each."""
    members = {
        group: [it.name for it in other.characters if GROUPS[group](it)] for group in ("party", "foes")
    }
    return {group: who for group, who in members.items() if who}


@topic.command(
    "import other.toml Ilse",
    Param("SAVE", lambda context, text: paths.path(text), fits=lambda context, text: paths.is_path(text)),
    Param("WHO", lambda context, text: text, spaced=True).or_else(),
)
def import_(context: Context, path: str, who: str | None) -> Outcome:
    """Copies characters, as they stand, from another save. Without WHO, its party, or its foes if it has
    no party."""
    other = context.world.campaign_at(path)
    with concerning(path):
        newcomers = resolve(other, who or next(iter(groups_in(other)), "party"), dead=True, away=True)
    if here := [each.name for each in newcomers if find(context.campaign.characters, each.name)]:
        raise Refusal(f"{listed(here, 'and')}: already here. Rename ours first, or say whom to import.")
    arrivals = kept_dice.arriving(context, (roster.imported(context.note_copy(each)) for each in newcomers))
    return roster.add(context.outcome, arrivals, context.step)
