"""Blanks for who a key acts on, and for bringing characters in."""

from emberwatch import notation
from emberwatch.commands import answers
from emberwatch.commands.language.syntax import quote, quote_names, unquote
from emberwatch.commands.topics.bestiary import groups_in
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import find, names
from emberwatch.reports import sheets
from emberwatch.rules.creatures import roster
from emberwatch.ui.prompts.asking import Asking, Blanks, spoken
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()
HOW_MANY = "Add an h, as in 4h, to bring them in hidden."
GROUPS = {"party": "The whole party", "foes": "All its foes"}


@blanks.fills
def who(asking: Asking) -> str:
    return quote_names(names(asking.who))


@blanks.fills
async def hide(asking: Asking) -> str:
    if all(each.hidden for each in asking.who):
        return "reveal"
    if not (masked := [each for each in asking.who if each.alias]):
        return "hide"
    choices = [
        Choice("unmask", "Reveal the name", f"{masked[0].alias} is {spoken(masked)}"),
        Choice("hide", "Hide from the players"),
    ]
    return await asking.pick(spoken(asking.who), choices)


def template_choices(session: Session) -> list[Choice[str]]:
    templates = roster.offered(session.store.templates(), session.campaign)
    if not templates:
        raise Refusal(f"The bestiary is empty. {session.keymap.key('keep')} keeps a character in it.")
    return [Choice(it.name, it.name, roster.outline(it)) for it in templates]


@blanks.fills
async def template(asking: Asking) -> str:
    return quote(await asking.ask.pick("Bestiary", template_choices(asking.session)))


@blanks.fills
async def count(asking: Asking) -> str:
    if asking.amount:
        return answers.creatures(asking.amount)
    return await asking.words("How many", "1", HOW_MANY, to_words=answers.creatures)


@blanks.fills
def arrival(asking: Asking) -> str:
    return as_reinforcements(asking.session, unquote(asking.filled["template"]))


def as_reinforcements(session: Session, template: str) -> str:
    """Mid-fight, like foes share a turn, and roll the usual dice if the others have numbers."""
    battle, creature = session.campaign.fight, find(session.store.templates(), template)
    if not (battle and creature and creature.fights):
        return ""
    return f"together init={quote(session.recent.initiative_dice())}" if battle.initiative else "together"


@blanks.fills
async def imported(asking: Asking) -> str:
    def read(typed: str) -> tuple[str, Campaign]:
        path = notation.path(typed)
        return path, asking.session.store.campaign_at(path)

    remark = "The path of another campaign's TOML file."
    path, other = await asking.ask.text("Import from the save", read, remark=remark)
    groups = (Choice(group, GROUPS[group], listed(who, "and")) for group, who in groups_in(other).items())
    each = (Choice(it.name, it.name, ", ".join(sheets.alarms(it))) for it in other.characters)
    if not (choices := [*groups, *each]):
        raise Refusal(f"{other.name} has nobody to import.")
    return f"{quote(path)} {quote(await asking.ask.pick(f'Import from {other.name}', choices))}"
