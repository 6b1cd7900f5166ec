"""What each key does. Most just type their command; those here ask something or steer the screen."""

from collections.abc import Awaitable, Callable

from textual import events

from emberwatch.commands.language.spec import Key
from emberwatch.commands.registry import COUNTERPARTS, KEYS, check_applies, is_played, spending_key
from emberwatch.dispatch.player_steps import PlayerActed
from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import fight
from emberwatch.ui.base.text import CANCEL, Hint, lines
from emberwatch.ui.prompts import campaigns, players
from emberwatch.ui.prompts.perform import perform
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.screens import due_list, fight_end
from emberwatch.ui.state import offered
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import bars
from emberwatch.ui.widgets.command_line import CommandLine
from emberwatch.ui.widgets.events import news
from emberwatch.ui.widgets.question import Choice, Question
from emberwatch.ui.widgets.session_screen import SessionScreen

Flow = Awaitable[object] | None


def act(screen: SessionScreen, key: Key) -> Flow:
    session = screen.session
    # The menu leaves the number for the key that is chosen there.
    number = None if key.name == "menu" else session.take_number()
    if key.name == "spend_for":
        key = spending_key(session.targets)
    if not is_played(key, session.campaign):
        raise _unplayed(session, key)
    check_applies(key, session.campaign, session.targets)
    if key.shared and not session.is_shared:
        raise Refusal(
            f"That is for players' phones, and {session.keymap.key('share')} shares the game with them."
        )
    if key.name == "undo":
        return _undo(screen)
    if key.line:
        return perform(screen, key, session.targets, number)
    if key.name in ACTIONS:
        return ACTIONS[key.name](screen)
    _open_dialog(screen, key.name)
    return None


def _undo(screen: SessionScreen) -> Flow:
    try:
        screen.session.do("undo")
    except PlayerActed:
        return players.undo_whose(screen.session, screen.ask)
    return None


def _unplayed(session: Session, key: Key) -> Refusal:
    instead = KEYS[COUNTERPARTS.get(key.name, "menu")]
    pressed, better = (session.keymap.key(it.name) for it in (key, instead))
    return Refusal(f"{pressed} does nothing in this game. Try {better}: {instead.help}.")


def _open_dialog(screen: SessionScreen, name: str) -> None:
    # Dialogs bring in Textual's heaviest widgets, which launching should not wait for.
    from emberwatch.ui.screens.dialog_keys import DIALOGS

    screen.app.push_screen(DIALOGS[name](screen.session))


def _share(screen: SessionScreen) -> None:
    from emberwatch.ui.dialogs import share  # with the whole server, which no other key should bring in

    share.begin(screen)


async def _menu(screen: SessionScreen) -> None:
    """What applies to the selection, each with its key, which works here too."""
    session = screen.session
    keys = session.in_sight(offered.for_menu(session.campaign, session.targets))
    choices = [Choice(key, key.help, key=session.keymap.key(key.name)) for key in keys]
    by_key = {choice.key: choice.value for choice in choices}

    def take(event: events.Key) -> None:
        pressed = event.character if event.is_printable and event.key != "space" else event.key
        if pressed in by_key:
            event.stop()
            screen.ask.answer(by_key[pressed])
        elif pressed in ("j", "k"):
            screen.ask.action_step(1 if pressed == "j" else -1)

    hints = [Hint("down", "move", "↑↓"), Hint("enter", "choose"), CANCEL]
    remark = "Choose one, or press its key."
    chosen = await screen.ask.ask(
        Question(bars.pending(session), hints, remark, choices, keys=take, title="Menu")
    )
    if flow := act(screen, chosen):
        await flow


async def _jump(screen: SessionScreen) -> None:
    session = screen.session
    if listed := [session.campaign.named[name] for name in session.order]:
        choices = (Choice(it.name, it.name, it.alias, also=it.alias) for it in listed)
        session.select(await screen.ask.pick("Jump to", choices))


def _repeat(screen: SessionScreen) -> Flow:
    session = screen.session
    if session.repeatable is None:
        raise Refusal("There is no amount to repeat yet.")
    key, amount = session.repeatable
    check_applies(key, session.campaign, session.targets)
    return perform(screen, key, session.targets, amount)


def _back_to_the_turn(screen: SessionScreen) -> None:
    screen.session.marks = set()
    screen.session.select(fight.current(screen.session.campaign).turn)


async def _command(screen: SessionScreen, listing: bool) -> None:
    session = screen.session
    if not (line := await screen.query_one(CommandLine).command(listing)):
        return
    line = await with_stop(session, screen.ask, line)
    before = session.store.timeline.cursor
    told = session.do(line)
    if len(told) > 1 and session.store.timeline.cursor == before:  # an answer, which the log will not show
        from emberwatch.ui.dialogs.reading import Reading  # not while launching: see `_open_dialog`

        session.say("")
        screen.app.push_screen(Reading(session, line, lines(news(it, session.campaign) for it in told)))


def _start_or_end_fight(screen: SessionScreen) -> Flow:
    if screen.session.campaign.fight:
        return fight_end.end(screen)
    _open_dialog(screen, "fight")
    return None


async def _open(screen: SessionScreen) -> None:
    await campaigns.make_safe(screen.session, screen.ask, "Switch")
    opening = await screen.ask.pick(
        "Open a campaign", campaigns.openings(except_for=screen.session.store.path)
    )
    screen.post_message(campaigns.Opened(await opening(screen.ask)))


async def _quit(screen: SessionScreen) -> None:
    await campaigns.make_safe(screen.session, screen.ask, "Quit")
    screen.session.quit_confirmed = True
    screen.app.exit()


ACTIONS: dict[str, Callable[[SessionScreen], Flow]] = {
    "down": lambda screen: screen.session.move(1),
    "up": lambda screen: screen.session.move(-1),
    "mark": lambda screen: screen.session.toggle_mark(),
    "mark_group": lambda screen: screen.session.toggle_group_marks(),
    "jump": _jump,
    "current": _back_to_the_turn,
    "menu": _menu,
    "repeat": _repeat,
    "take_back": lambda screen: screen.run_action("app.take_back"),
    "due": due_list.choose,
    "command": lambda screen: _command(screen, listing=False),
    "palette": lambda screen: _command(screen, listing=True),
    "open": _open,
    "save_as": lambda screen: campaigns.rescue(screen.session, screen.ask),
    "theme": lambda screen: screen.run_action("app.next_theme"),
    "share": _share,
    "quit": _quit,
    "fight": _start_or_end_fight,
}
