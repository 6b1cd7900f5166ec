"""Blanks for the clock, the turn order, the roster and history."""

import re

from emberwatch import notation
from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.model import clock
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.reports import sheets
from emberwatch.rules import fight, roster
from emberwatch.rules.rests import choices
from emberwatch.ui.blanks.asking import Asking, Blanks, packed, pick
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Picker, Prompt

blanks = Blanks()


@blanks.fills
def count(asking: Asking) -> Flow[str]:
    typed = asking.amount or (yield Prompt("How many", "1", "Add an h, as in 4h, to bring them in hidden."))
    number, hidden = re.subn(r"\s*h(idden)?$", "", typed.lower())
    return f"count={packed(number)}" * (number not in ("", "1")) + " hidden=yes" * hidden


@blanks.fills
def hide(asking: Asking) -> str:
    return "reveal" if all(each.hidden for each in asking.who) else "hide"


@blanks.fills
def join(asking: Asking) -> str:
    order = fight.current(asking.desk.campaign).order
    return "leave" if all(each.name in order for each in asking.who) else "join"


@blanks.fills
def time(asking: Asking) -> Flow[str]:
    typed = yield Prompt("Pass time", "phase", "10m, 3h, 2d, or phase for the start of the next one.")
    if typed.lower() == "phase" or typed.startswith("-"):
        return quote(typed)
    minutes = notation.duration(typed.removeprefix("+"))
    nights = ""
    if minutes >= clock.DAY and asking.desk.campaign.party:
        nights = yield Picker(
            f"{clock.span(minutes)} pass. How does the party spend its nights?",
            [
                *(
                    Choice(f"nightly={it.kind}", it.label, it.detail)
                    for it in choices.nights(asking.desk.campaign)
                ),
                Choice("", "No sleep", "nobody rests"),
            ],
        )
    return f"+{clock.span(minutes)} {nights}"


@blanks.fills
def days(asking: Asking) -> Flow[str]:
    typed = asking.amount or (
        yield Prompt("Days of downtime", "7", choices.downtime_hint(asking.desk.campaign))
    )
    return packed(typed + "d" * typed.isdigit())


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
    other = asking.desk.store.campaign_at(asking.filled["path"])
    everyone = [Choice("party", "The whole party", listed(names(other.party), "and"))]
    each = (Choice(it.name, detail=", ".join(sheets.alarms(it))) for it in other.characters)
    return quote((yield Picker(f"Import from {other.name}", [*everyone, *each])))
