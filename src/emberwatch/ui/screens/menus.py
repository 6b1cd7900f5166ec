"""The short menus of a character, a group, a Due item and the table."""

from collections.abc import Sequence
from functools import partial

from emberwatch.reports import sheets
from emberwatch.rules.due import Owed, due_list
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.prompts.menus import MORE, pick_from_menu
from emberwatch.ui.screens import search
from emberwatch.ui.screens.actions import act
from emberwatch.ui.screens.due_list import settle_at
from emberwatch.ui.screens.search import action_row
from emberwatch.ui.state import offered
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Cancelled, Choice
from emberwatch.ui.widgets.session_screen import Flow, SessionScreen

# What else a referee may do about each kind of Due item.
ABOUT_WHAT_IS_DUE = {
    Owed.TIMER: ("timer", "light"),
    Owed.EVENT: ("agenda", "encounters", "tell"),
    Owed.SUPPLY: ("supplies", "give"),
    Owed.CONDITION: ("condition",),
    Owed.EACH_TURN: ("damage", "wound", "clear"),
    Owed.CHECK: ("check", "rest"),
    Owed.POOL: ("restore",),
    Owed.GASP: ("restore",),
    Owed.GASP_NEXT_TURN: ("restore",),
    Owed.UNCONSCIOUS_ROLL: ("restore", "wound"),
    Owed.CRITICAL_ROLL: ("restore", "wound", "pool"),
}


@Key(";", "menu", "A short menu for the selection", footer="menu")
async def menu(asking: Asking) -> None:
    asking.session.number = asking.amount or ""  # for the action that is chosen
    await of_selection(asking.screen)


async def of_selection(screen: SessionScreen) -> None:
    session = screen.session
    campaign, who = session.campaign, session.targets
    if not who:
        await of_table(screen)
        return
    rows = [action_row(screen, key) for key in offered.for_menu(session.keymap, campaign, who)]
    if len(who) == 1 and who[0].group:
        rows.append(Choice(partial(of_group, screen), f"All of {who[0].group}…"))
    rows.append(Choice(partial(of_table, screen), "The table…"))
    others = session.in_sight(offered.beyond_the_menu(session.keymap, campaign, who))
    await _offer(
        screen, spoken(who), rows, [action_row(screen, it, f"More for {spoken(who)}") for it in others]
    )


async def of_group(screen: SessionScreen) -> None:
    """Marks the selection's group and offers its menu. Backing out leaves the marks as they were."""
    session = screen.session
    before, session.marks = session.marks, set()
    session.toggle_group_marks()
    try:
        await of_selection(screen)
    except Cancelled:
        session.marks = before


async def of_table(screen: SessionScreen) -> None:
    keys = offered.for_table(screen.session.keymap, screen.session.campaign)
    await _offer(screen, "The table", [action_row(screen, key) for key in keys])


async def of_due_item(screen: SessionScreen, at: int) -> None:
    """Selects whomever the item concerns, and offers to settle it or to act on its cause."""
    session = screen.session
    campaign = session.campaign
    for item in due_list(campaign)[at : at + 1]:
        if item.who:
            session.select_only(item.who[0])
        names = (*ABOUT_WHAT_IS_DUE.get(item.owed, ()), *(["details"] if item.who else []), "due")
        rows = [
            action_row(screen, key)
            for key in offered.applying(session.keymap, names, campaign, session.targets)
        ]
        settle = Choice[Flow](partial(settle_at, screen, at), "Settle it")
        await _offer(screen, sheets.due(item, campaign), [settle, *rows])


async def _offer(
    screen: SessionScreen, title: str, rows: Sequence[Choice[Flow]], more: Sequence[search.Row] = ()
) -> None:
    """Does what is chosen from these rows. Any other action's key works too, and "More" opens the search."""
    keymap = screen.session.keymap
    unlisted: dict[str, Flow] = {
        keymap.key(name): partial(act, screen, key)
        for name, key in keymap.actions.items()
        if name not in ("down", "up", "menu")
    }
    last = Choice[Flow](partial(search.find, screen, first=more), MORE)
    chosen = await pick_from_menu(screen, title, [*rows, last], unlisted)
    if rest := chosen():
        await rest
