"""Blanks for the clock, the turn order, the roster and history."""

from emberwatch import notation
from emberwatch.commands import answers
from emberwatch.commands.language import quantities
from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.commands.topics.bestiary import groups_in
from emberwatch.model import clock
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.reports import sheets
from emberwatch.rules import fight, roster
from emberwatch.rules.rests import choices
from emberwatch.ui.blanks.asking import Asking, Blanks, pick
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Picker, Prompt

blanks = Blanks()


@blanks.fills
def count(asking: Asking) -> Flow[str]:
    typed = asking.amount or (yield Prompt("How many", "1", "Add an h, as in 4h, to bring them in hidden."))
    return answers.creatures(typed)


@blanks.fills
def hide(asking: Asking) -> str:
    return "reveal" if all(each.hidden for each in asking.who) else "hide"


@blanks.fills
def join(asking: Asking) -> str:
    order = fight.current(asking.desk.campaign).order
    return "leave" if all(each.name in order for each in asking.who) else "join"


@blanks.fills
def time(asking: Asking) -> Flow[str]:
    desk = asking.desk
    suggested = f"{asking.amount}m" if asking.amount else desk.last_time
    typed = yield Prompt(
        "Pass time", suggested, "10m, 3h, 2d, 18:00, or phase for the start of the next one."
    )
    minutes = quantities.time_passing(desk.store.context(), typed)
    nights = ""
    if minutes >= clock.DAY and asking.desk.campaign.party:
        nights = yield Picker(
            "A day or more passes. How does the party spend its nights?",
            [
                *(
                    Choice(f"nightly={it.kind}", it.label, it.detail)
                    for it in choices.nights(asking.desk.campaign)
                ),
                Choice("", "No sleep", "nobody rests"),
            ],
        )
    desk.last_time = typed
    return f"{quote(typed)} {nights}"


@blanks.fills
def days(asking: Asking) -> Flow[str]:
    typed = asking.amount or (
        yield Prompt("Days of downtime", "7", choices.downtime_hint(asking.desk.campaign))
    )
    return quote(typed)


@blanks.fills
def resters(asking: Asking) -> str:
    desk = asking.desk
    return quote_names(names(choices.resting(desk.campaign, desk.marks))) if desk.marks else "party"


@blanks.fills
def after(asking: Asking) -> Flow[str]:
    campaign = asking.desk.campaign
    battle = fight.current(campaign)
    able = list(map(Choice, fight.yet_to_act(campaign)))
    return f"after={quote((yield from pick(f'{battle.turn} delays until after', able)))}" if able else ""


@blanks.fills
def dice(asking: Asking) -> Flow[str]:
    return (yield Prompt("Roll", "d20", "d20, 3d6+2, 4d6kh3"))


@blanks.fills
def checkpoint(asking: Asking) -> Flow[str]:
    return quote(
        (yield Prompt("Checkpoint", clock.moment(asking.desk.campaign.clock), "Such as: before the ambush"))
    )


@blanks.fills
def template(asking: Asking) -> Flow[str]:
    templates = [roster.for_table(each, asking.desk.campaign) for each in asking.desk.store.templates()]
    if not templates:
        raise Refusal(
            f"The bestiary is empty. {asking.desk.stage.keymap.label('keep')} keeps a character in it."
        )
    return quote((yield Picker("Bestiary", (Choice(it.name, detail=roster.outline(it)) for it in templates))))


@blanks.fills
def save(asking: Asking) -> Flow[str]:
    asking.filled["path"] = yield Prompt(
        "Import from the save", hint="The path of another campaign's TOML file."
    )
    return quote(asking.filled["path"])


@blanks.fills
def imported(asking: Asking) -> Flow[str]:
    other = asking.desk.store.campaign_at(notation.path(asking.filled["path"]))
    labels = {"party": "The whole party", "foes": "All its foes"}
    everyone = [Choice(group, labels[group], listed(who, "and")) for group, who in groups_in(other).items()]
    if not everyone:
        raise Refusal(f"There is nobody in {other.name} to import.")
    each = (Choice(it.name, detail=", ".join(sheets.alarms(it))) for it in other.characters)
    return quote((yield Picker(f"Import from {other.name}", [*everyone, *each])))
