"""Fixing a mistake from the main screen. The dialogs are imported late, as in `dialog_keys`."""

from collections.abc import Sequence

from emberwatch.commands.topics import history
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.session_screen import SessionScreen


@Key(
    "",
    "correct",
    "Fix a mistake",
    history.correct,
    also="wrong target, wrong amount, mend an old hit, revert",
)
async def fix_a_mistake(asking: Asking) -> None:
    await fix_one_of(asking.screen, ())


async def fix_one_of(screen: SessionScreen, entries: Sequence[int]) -> None:
    """Offers the ways to put one of these entries right or, given none, one of the latest."""
    from emberwatch.ui.dialogs.history.correcting import choose_entry, preview_of_a_fix

    screen.app.push_screen(await preview_of_a_fix(screen, await choose_entry(screen, entries)))
