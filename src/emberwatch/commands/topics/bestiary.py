"""Commands that bring characters from the bestiary, another save or a spreadsheet."""

from contextlib import nullcontext

from emberwatch import notation
from emberwatch.commands.language import kept_dice
from emberwatch.commands.language.context import BestiaryEdit, Characters, Context, Listing
from emberwatch.commands.language.params import NAME, choice, plain
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.targets import ANYONE, one, resolve
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics import off_roster, spreadsheet
from emberwatch.commands.topics.roster import ANY_ENCOUNTER, TEMPLATE
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Side
from emberwatch.model.encounter import Encounter
from emberwatch.model.groups import GROUPS
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import fold, listed, quoted
from emberwatch.model.value import find
from emberwatch.notation import paths
from emberwatch.notation.numbering import unnumbered
from emberwatch.notation.spreadsheet import is_spreadsheet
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


FILE = Param("FILE", lambda context, text: paths.path(text), fits=lambda context, text: paths.is_path(text))


@topic.command(
    "import other.toml Ilse",
    FILE.or_else(),
    Param("WHO", lambda context, text: text, spaced=True).or_else(),
    options=[
        Option("rows", plain("LINES", str), "A spreadsheet's rows, in place of a file."),
        Option("side", choice("a side", Side), "For the rows that give none."),
        Option("to", ANY_ENCOUNTER, "The rows go into this prepared encounter."),
        Option("bestiary", None, "The rows become templates."),
    ],
)
def import_(
    context: Context,
    path: str | None,
    who: str | None,
    rows: str | None = None,
    side: Side | None = None,
    to: Encounter | None = None,
    bestiary: bool = False,
) -> Outcome | BestiaryEdit:
    """Copies characters, as they stand, from another save: without WHO, its party, or its foes if it has
    no party. From a CSV or TSV file, adds one for each row, all or none. Head the columns with Name and
    what `add` takes; any other becomes a fact."""
    if (path is None) == (rows is None):
        raise Refusal("Give one thing to import: a save, a CSV or TSV file, or rows=.")
    if path and not is_spreadsheet(path):
        if side or to or bestiary:
            raise Refusal("side, to and bestiary are for a spreadsheet's rows, not for a save.")
        return _from_save(context, path, who)
    if who:
        raise Refusal(f"A spreadsheet is imported whole, so leave out {quoted(who)}.")
    if path:
        rows = context.spreadsheet = context.world.spreadsheet_at(path)
    with concerning(path) if path else nullcontext():
        read = spreadsheet.read(context.campaign, rows or "", side, to.name if to else None)
        told = why.Imported(len(read.table.rows))
        if not bestiary:
            return spreadsheet.added(context, read).say(told)
        templates = spreadsheet.as_templates(context, read)
    samples = [f"the sample {it.name}" for it in context.world.templates() if find(templates, it.name)]
    replaced = [why.Replaced(listed(samples, "and"))] if samples else []
    return BestiaryEdit(context.outcome.say(told, *replaced), {it.name: it for it in templates})


def _from_save(context: Context, path: str, who: str | None) -> Outcome:
    other = context.world.campaign_at(path)
    with concerning(path):
        newcomers = resolve(other, who or next(iter(groups_in(other)), "party"), dead=True, away=True)
    if here := [each.name for each in newcomers if find(context.campaign.characters, each.name)]:
        raise Refusal(f"{listed(here, 'and')}: already here. Rename ours first, or say whom to import.")
    arrivals = kept_dice.arriving(context, (roster.imported(context.note_copy(each)) for each in newcomers))
    return roster.add(context.outcome, arrivals, context.step)
