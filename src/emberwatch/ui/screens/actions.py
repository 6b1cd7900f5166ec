"""Pressing a key, and the keys that steer the screen. Dialogs are imported late, as in `dialog_keys`."""

from collections.abc import Awaitable

from emberwatch.commands import action
from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import fight
from emberwatch.ui.base.text import lines
from emberwatch.ui.drawing.events import news
from emberwatch.ui.prompts import campaigns, health, vitality
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.keypress import pick_by_key
from emberwatch.ui.prompts.perform import start
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.screens import due_list
from emberwatch.ui.state import offered
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import bars
from emberwatch.ui.widgets.prompt.command_line import CommandLine
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import SessionScreen

# What a referee who presses one game's key at the other's table is likely to want.
COUNTERPARTS = {
    health.damage: vitality.wound,
    vitality.wound: health.damage,
    health.heal: vitality.restore,
    vitality.restore: health.heal,
}


def act(screen: SessionScreen, key: Key) -> Awaitable[None] | None:
    """Runs an action on the selection, with any number typed, or raises the reason why it does not apply."""
    session = screen.session
    number, key = session.take_number(), key.for_targets(session.targets)
    if not key.is_played(session.campaign):
        raise _unplayed(session, key)
    key.check_applies(session.campaign, session.targets)
    if key.shared and not session.is_shared:
        raise Refusal(
            f"That is for players' phones, and {session.keymap.key(share.name)} shares the game with them."
        )
    return start(screen, key, session.targets, number)


def _unplayed(session: Session, key: Key) -> Refusal:
    instead = COUNTERPARTS.get(key, menu)
    pressed, better = (session.keymap.key(it.name) for it in (key, instead))
    return Refusal(f"{pressed} does nothing in this game. Try {better}: {instead.help}.")


@Key(";", "menu", "A menu of what applies to the selection")
async def menu(asking: Asking) -> None:
    """Lists what applies to the selection, each with its key, which works here too."""
    session = asking.session
    session.number = asking.amount or ""  # for the key that is chosen
    keys = session.in_sight(offered.for_menu(session.keymap, session.campaign, session.targets))
    choices = [Choice(key, key.help, key=session.keymap.key(key.name)) for key in keys]
    chosen = await pick_by_key(
        asking.ask, "Menu", bars.pending(session), choices, "Choose one, or press its key."
    )
    if rest := act(asking.screen, chosen):
        await rest


@Key("j", "down", "Select the next character")
def down(asking: Asking) -> None:
    asking.session.move(1)


@Key("k", "up", "Select the one before")
def up(asking: Asking) -> None:
    asking.session.move(-1)


@Key("space", "mark", "Mark, to act on several at once", on_selection=True)
def mark(asking: Asking) -> None:
    asking.session.toggle_mark()


@Key("ctrl+g", "mark_group", "Mark the whole group, or all like foes", on_selection=True)
def mark_group(asking: Asking) -> None:
    asking.session.toggle_group_marks()


@Key("/", "jump", "Jump to a name")
async def jump(asking: Asking) -> None:
    session = asking.session
    if listed := [session.campaign.named[name] for name in session.order]:
        choices = (Choice(it.name, it.name, it.alias, also=it.alias) for it in listed)
        session.select(await asking.ask.pick("Jump to", choices))


@Key("N", "current", "Back to whoever is up now", when=fight.current)
def select_current(asking: Asking) -> None:
    asking.session.marks = set()
    asking.session.select(fight.current(asking.campaign).turn)


@Key("l", "details", "Look at the selection, and whoever is up, in full", on_selection=True)
def open_details(asking: Asking) -> None:
    from emberwatch.ui.dialogs.base.reading import details

    asking.open(details)


@Key(".", "repeat", "Repeat the last amount, until the clock moves")
def repeat(asking: Asking) -> Awaitable[None] | None:
    if asking.session.repeatable is None:
        raise Refusal("There is no amount to repeat yet.")
    key, amount = asking.session.repeatable
    key.check_applies(asking.campaign, asking.who)
    return start(asking.screen, key, asking.who, amount)


@Key("ctrl+z", "take_back", "Take back the last quick run of keys, whole", also="after a slip")
async def take_back(asking: Asking) -> None:
    await asking.screen.run_action("app.take_back")


@Key("tab", "due", "The Due list; Enter settles an item")
async def due(asking: Asking) -> None:
    await due_list.choose(asking.screen)


@Key("L", "log", "The full log: search, filter, rewind, revert")
def open_log(asking: Asking) -> None:
    from emberwatch.ui.dialogs.history.log import Log

    asking.open(Log)


@Key("ctrl+r", "recap", "The evening's recap, to copy for the players")
def open_recap(asking: Asking) -> None:
    from emberwatch.ui.dialogs.history.recap import Recap

    asking.open(Recap)


@Key(":", "command", "The command line, with completion", footer="command")
async def command(asking: Asking) -> None:
    await _run_typed_line(asking.screen, listing=False)


@Key("ctrl+p", "palette", "The command line, listing every command")
async def palette(asking: Asking) -> None:
    await _run_typed_line(asking.screen, listing=True)


async def _run_typed_line(screen: SessionScreen, listing: bool) -> None:
    session = screen.session
    if not (line := await screen.query_one(CommandLine).command(listing)):
        return
    typed = await with_stop(session, screen.ask, action.parse(line, session.campaign))
    before = session.store.timeline.cursor
    told = session.do(typed)
    if len(told) > 1 and session.store.timeline.cursor == before:  # an answer, which the log will not show
        from emberwatch.ui.dialogs.base.reading import TextDialog

        session.say("")
        screen.app.push_screen(
            TextDialog(session, typed.line, lines(news(it, session.campaign) for it in told))
        )


@Key("ctrl+l", "share", "Share the game with phones and a TV")
def share(asking: Asking) -> None:
    from emberwatch.ui.dialogs.share import begin  # with the whole server

    begin(asking.screen)


@Key("ctrl+o", "open", "Open a recent campaign")
async def open_campaign(asking: Asking) -> None:
    await campaigns.offer_to_save(asking.session, asking.ask, "Switch")
    opening = await asking.ask.pick(
        "Open a campaign", campaigns.openings(except_for=asking.session.store.path)
    )
    asking.screen.post_message(campaigns.CampaignOpened(await opening(asking.ask)))


@Key("ctrl+s", "save_as", "Save somewhere else, and play on there")
async def save_as(asking: Asking) -> None:
    await campaigns.save_elsewhere(asking.session, asking.ask)


@Key("ctrl+t", "theme", "Change the theme")
async def next_theme(asking: Asking) -> None:
    await asking.screen.run_action("app.next_theme")


@Key("?", "help", "Keys, commands and rules")
def open_help(asking: Asking) -> None:
    from emberwatch.ui.dialogs.help import Help

    asking.open(Help)


@Key("q", "quit", "Quit; everything is already saved")
async def leave(asking: Asking) -> None:
    await campaigns.offer_to_save(asking.session, asking.ask, "Quit")
    asking.session.quit_confirmed = True
    asking.screen.app.exit()
