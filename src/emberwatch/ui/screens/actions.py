"""Pressing a key, and the keys that steer the screen. Dialogs are imported late, as in `dialog_keys`."""

from collections.abc import Awaitable

from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import fight
from emberwatch.ui.prompts import campaigns
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.perform import start
from emberwatch.ui.screens import due_list
from emberwatch.ui.state import offered
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import SessionScreen


def act(screen: SessionScreen, key: Key) -> Awaitable[None] | None:
    """Runs an action on the selection, with any number typed, or raises the reason why it does not apply."""
    session = screen.session
    number, key = session.take_number(), key.for_targets(session.targets)
    try:
        if not key.is_played(session.campaign):
            raise _unplayed(session, key)
        key.check_applies(session.campaign, session.targets)
        if key.shared and not session.is_shared:
            pressed = session.keymap.key(share.name)
            raise Refusal(f"That is for players' phones, and {pressed} shares the game with them.")
    except Refusal:
        session.runs.note_unknown_key()
        raise
    return start(screen, key, session.targets, number)


def _unplayed(session: Session, key: Key) -> Refusal:
    instead = session.keymap.actions[offered.COUNTERPARTS.get(key.name, "menu")]
    pressed, better = (session.keymap.key(it.name) for it in (key, instead))
    return Refusal(f"{pressed} does nothing in this game. Try {better}: {instead.help}.")


@Key("j", "down", "Select the next character")
def down(asking: Asking) -> None:
    asking.session.move(1)


@Key("k", "up", "Select the one before")
def up(asking: Asking) -> None:
    asking.session.move(-1)


@Key("space", "mark", "Mark, to act on several at once", on_selection=True, also="select several")
def mark(asking: Asking) -> None:
    asking.session.toggle_mark()


@Key("ctrl+g", "mark_group", "Mark the whole party, group, or all like foes", on_selection=True)
def mark_group(asking: Asking) -> None:
    asking.session.toggle_group_marks()


@Key("/", "jump", "Jump to a name", also="go to")
async def jump(asking: Asking) -> None:
    session = asking.session
    if listed := [session.campaign.named[name] for name in session.order]:
        choices = (Choice(it.name, it.name, it.alias, also=it.alias) for it in listed)
        session.select(await asking.ask.pick("Jump to", choices))


@Key("N", "current", "Back to whoever is up now", when=fight.current)
def select_current(asking: Asking) -> None:
    asking.session.marks = set()
    asking.session.select(fight.current(asking.campaign).turn)


@Key(
    "l",
    "details",
    "Look at the selection, and whoever is up, in full",
    on_selection=True,
    also="sheet, stat block",
)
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


@Key("tab", "due", "The Due list; Enter settles an item", also="reminders")
async def due(asking: Asking) -> None:
    await due_list.choose(asking.screen)


@Key(
    "L",
    "log",
    "The full log: search, filter, rewind, revert",
    also="history, rewind, revert",
)
def open_log(asking: Asking) -> None:
    from emberwatch.ui.dialogs.history.log import Log

    asking.open(Log)


@Key("ctrl+r", "recap", "The evening's recap, to copy for the players", also="summary, last session")
def open_recap(asking: Asking) -> None:
    from emberwatch.ui.dialogs.history.recap import Recap

    asking.open(Recap)


@Key(
    "ctrl+l",
    "share",
    "Share the game with phones and a TV",
    also="phones, QR code, TV, players' screen, link, Wi-Fi, remote, distant, online, tunnel, public address",
)
def share(asking: Asking) -> None:
    from emberwatch.ui.dialogs.share import begin  # with the whole server

    begin(asking.screen)


@Key("ctrl+o", "open", "Open a recent campaign", also="load, switch, new campaign")
async def open_campaign(asking: Asking) -> None:
    await campaigns.offer_to_save(asking.session, asking.ask, "Switch")
    opening = await asking.ask.pick(
        "Open a campaign", campaigns.openings(except_for=asking.session.store.path)
    )
    asking.screen.post_message(campaigns.CampaignOpened(await opening(asking.ask)))


@Key("ctrl+s", "save_as", "Save somewhere else, and play on there", also="backup, back up, copy")
async def save_as(asking: Asking) -> None:
    await campaigns.save_elsewhere(asking.session, asking.ask)


@Key("ctrl+t", "theme", "Change the theme", also="colours, dark, light mode")
async def next_theme(asking: Asking) -> None:
    await asking.screen.run_action("app.next_theme")


@Key("?", "help", "Keys, commands and rules", footer="help", also="manual")
def open_help(asking: Asking) -> None:
    from emberwatch.ui.dialogs.help import Help

    asking.open(Help)


@Key("q", "quit", "Quit; everything is already saved", also="exit")
async def leave(asking: Asking) -> None:
    await campaigns.offer_to_save(asking.session, asking.ask, "Quit")
    asking.session.quit_confirmed = True
    asking.screen.app.exit()
