"""The keys that open a command's dialog.

Each imports its own, since dialogs bring in Textual's heaviest widgets, which launching should not wait for.
"""

from collections.abc import Awaitable

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import agenda, attacks, bestiary, encounters, fights, rests, roster, setup
from emberwatch.model.character import Sheet
from emberwatch.rules.fights import fight
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.screens import fight_end, importing
from emberwatch.ui.state.key import Key


@Key(
    "+",
    "add",
    "Add a character",
    roster.add,
    footer="add",
    also="new character, new player, hero, NPC, create",
)
def add(asking: Asking) -> None:
    from emberwatch.ui.dialogs.forms.character_form import AddForm

    asking.open(AddForm)


@Key(
    "e",
    "edit",
    "Edit the character",
    roster.set_,
    footer="edit",
    also="change, note, alias, maximum HP, temporary HP, side, revive, bring back to life, kill",
)
def edit(asking: Asking) -> None:
    from emberwatch.ui.dialogs.forms.character_form import EditForm

    asking.open(EditForm)


@Key("=", "attacks", "Facts and attacks, in a form", attacks.attack, also="armour, stats, weapons")
def edit_attacks(asking: Asking) -> None:
    from emberwatch.ui.dialogs.forms.character_form import attacks_form

    asking.open(attacks_form)


@Key(
    "r",
    "rest",
    "Rest the party or those marked, with a preview",
    rests.rest_,
    footer="rest",
    when=rests.require_a_party,
    also="sleep, camp, night, inn, long rest, short rest, respite",
)
def rest(asking: Asking) -> None:
    from emberwatch.ui.dialogs.rests.rest import RestPreview

    asking.open(RestPreview)


@Key(
    "P",
    "plan",
    "Plan the quickest recovery",
    rests.plan,
    when=rests.require_a_party,
    also="recover, how long",
)
def plan(asking: Asking) -> None:
    from emberwatch.ui.dialogs.rests.plan import Planner

    asking.open(Planner)


@Key(
    "*",
    "agenda",
    "The agenda and the calendar",
    agenda.agenda_,
    also="events, date, month, schedule, deadline, festival, leap year, Gregorian, "
    "weather, wandering monsters, random encounters",
)
def open_agenda(asking: Asking) -> None:
    from emberwatch.ui.dialogs.agenda import Agenda

    asking.open(Agenda)


@Key(
    "M",
    "order",
    "Change the turn order",
    fights.order,
    when=fight.current,
    on_selection=False,
    also="reorder, initiative order",
)
def reorder(asking: Asking) -> None:
    from emberwatch.ui.dialogs.fight.turn_order import Reorder

    asking.open(Reorder)


@Key("@", "templates", "Search and edit the bestiary", bestiary.bestiary, also="monsters, templates")
def open_bestiary(asking: Asking) -> None:
    from emberwatch.ui.dialogs.prepare.bestiary import BestiaryBrowser

    asking.open(BestiaryBrowser)


@Key(
    "!",
    "encounters",
    "Prepare or deploy an encounter",
    encounters.encounters_,
    also="ambush, prepare an encounter",
)
def open_encounters(asking: Asking) -> None:
    from emberwatch.ui.dialogs.prepare.encounters import Encounters

    asking.open(Encounters)


@Key(
    ",",
    "setup",
    "The table's setup, in a form",
    setup.setup,
    also="settings, options, preferences, soak, armour",
)
def edit_setup(asking: Asking) -> None:
    from emberwatch.ui.dialogs.forms.setup_form import SetupForm

    asking.open(SetupForm)


@Key(
    "",
    "house_rules",
    "House rules for resting, in a form",
    setup.setup,
    game=Sheet.HEALTH,
    also="homebrew, variant rules, gritty, what a rest gives, how long a rest is",
)
def edit_house_rules(asking: Asking) -> None:
    from emberwatch.ui.dialogs.forms.setup_form import HOUSE_RULES, SetupForm

    asking.open(lambda session: SetupForm(session).opening_on(HOUSE_RULES))


@Key(
    "F",
    "fight",
    "Start a fight, or end it",
    fights.fight_,
    footer="fight",
    also="combat, battle, surprise, roll initiative, start the fight, end the fight",
)
def start_or_end_fight(asking: Asking) -> Awaitable[None] | None:
    if asking.campaign.fight:
        return fight_end.end(asking.screen)
    from emberwatch.ui.dialogs.fight.lineup import Lineup

    asking.open(Lineup)
    return None


@Key("A", "import", "Import characters from a save or a CSV file", bestiary.import_, also="spreadsheet, TSV")
async def import_(asking: Asking) -> Call | None:
    return await importing.from_a_file(asking)


@Key("", "paste_rows", "Paste rows from a spreadsheet", bestiary.import_, also="Excel, import pasted rows")
def paste_rows(asking: Asking) -> None:
    importing.preview_rows(asking)
