"""The keys for the journal, checkpoints, undo and redo."""

from collections.abc import Awaitable

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import history, journal
from emberwatch.dispatch import player_steps, step_names
from emberwatch.ui.base.text import CANCEL, Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.keypress import any_key
from emberwatch.ui.state.key import Key

UNDO_THEIRS = "ctrl+u"  # no key of the main screen, so that no burst of keys can choose it


@Key("'", "journal", "Write in the journal", journal.journal, also="diary, notes, session notes")
async def write(asking: Asking) -> Call:
    remark = f"For you alone. To read the journal: {asking.session.keymap.key('log')}, then J."
    return await asking.call("Journal", journal.journal, remark=remark)


@Key('"', "tell", "Tell the players", journal.tell, also="announce, message")
async def tell(asking: Asking) -> Call:
    remark = "It goes to their screens and their recap, as typed."
    return await asking.call("Tell the players", journal.tell, remark=remark)


@Key("b", "checkpoint", "Make a checkpoint", history.checkpoint, also="bookmark, save point")
async def checkpoint(asking: Asking) -> Call:
    now = asking.campaign.calendar.moment(asking.campaign.clock)
    return await asking.call("Checkpoint", history.checkpoint, now, "Such as: before the ambush")


@Key("u", "undo", "Undo", history.undo, footer="undo", also="oops, take back, last mistake")
def undo(asking: Asking) -> Awaitable[None] | None:
    try:
        asking.session.do(history.undo())
    except player_steps.PlayerActed:
        return _undo_whose(asking)
    return None


async def _undo_whose(asking: Asking) -> None:
    """Asks whose step to undo. It names the entry, so that a step which arrives meanwhile is safe."""
    session = asking.session
    since, own = player_steps.latest(session.store.timeline)
    theirs, again = player_steps.applied(since)[0], session.keymap.key(undo.name)
    label = message(f"A player has acted: {theirs.line}", Tone.KEY)
    name = step_names.name_of(own, session.store.timeline)
    remark = f"Your own last step: {name}" if name else ""
    hints = [Hint(again, "undo mine, keep theirs"), Hint(UNDO_THEIRS, "undo theirs"), CANCEL]
    pressed = await any_key(asking.ask, label, hints, remark)
    if chosen := {UNDO_THEIRS: theirs, again: own}.get(pressed):
        session.do(history.undo(entry=chosen.id))
    else:
        session.say("Nothing was undone.")


@Key("U", "redo", "Redo", history.redo)
def redo(asking: Asking) -> None:
    asking.session.do(history.redo())  # not returned, or whoever it brings back would be selected
