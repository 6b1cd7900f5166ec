"""Blanks for the turn order, and for groups."""

from collections.abc import Iterator

from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.rules.fights import fight, grouping, places
from emberwatch.ui.prompts.asking import Asking, Blanks, spoken
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()


@blanks.fills
def join(asking: Asking) -> str:
    return "leave" if _are_fighting(asking) else "join"


@blanks.fills
async def after(asking: Asking) -> str:
    campaign = asking.campaign
    if not (able := fight.yet_to_act(campaign)):
        return ""
    title = f"{places.told(campaign, fight.current(campaign).acting)} delays until after"
    choices = (Choice(place[0], places.title(campaign, place)) for place in places.of(campaign, able))
    return f"after={quote(await asking.pick(title, choices))}"


@blanks.fills
def placing(asking: Asking) -> str:
    return "initiative" if _are_fighting(asking) else "join"


@blanks.fills
async def initiative(asking: Asking) -> str:
    def to_words(typed: str) -> str:
        return quote(typed) if _are_fighting(asking) else f"init={quote(typed)}"

    if asking.amount:
        return to_words(asking.amount)
    return await asking.words(asking.title, "d20", "A number, or dice.", to_words=to_words)


@blanks.fills
async def regrouping(asking: Asking) -> str:
    """A whole command. One that ends in `as=` still needs its name."""
    if not (choices := list(_ways_to_group(asking.campaign, asking.who))):
        raise Refusal(f"Mark two or more to group them: {asking.session.keymap.key('mark')} marks.")
    line = await asking.pick(f"Group → {spoken(asking.who)}", choices)
    if line.endswith("as="):
        line = await asking.words("The group's name", to_words=lambda typed: line + quote(typed))
    asking.session.marks = set()
    return line


def _ways_to_group(campaign: Campaign, who: list[Character]) -> Iterator[Choice[str]]:
    chosen, theirs = quote_names(names(who)), {each.group for each in who}
    if len(theirs) == 1 and (group := who[0].group):
        everyone = quote_names(campaign.groups[group])
        if len(who) < len(campaign.groups[group]):
            yield Choice(f"ungroup {chosen}", f"Take {spoken(who)} out of {group}")
        yield Choice(f"ungroup {everyone}", f"Break up {group}")
        yield Choice(f"group {everyone} as=", f"Rename {group}")
        if 1 < len(who) < len(campaign.groups[group]):
            yield Choice(f"group {chosen}", f"Make {spoken(who)} a group of their own")
    elif len(members := who if len(who) > 1 else grouping.fellows(campaign, who[0])) > 1:
        yield Choice(f"group {quote_names(names(members))}", f"Group {spoken(members)}")
        yield Choice(f"group {quote_names(names(members))} as=", "Group them, and name the group")
    for other in campaign.groups:
        if theirs != {other}:
            yield Choice(f"group {chosen} as={quote(other)}", f"Add {spoken(who)} to {other}")


def _are_fighting(asking: Asking) -> bool:
    order = fight.current(asking.campaign).order
    return all(each.name in order for each in asking.who)
