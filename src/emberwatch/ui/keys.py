"""What each key does. Most just type their command; those here open a mode or steer the screen."""

from collections.abc import Callable
from pathlib import Path

from emberwatch.commands.language.spec import Key
from emberwatch.commands.registry import check_applies
from emberwatch.model.refusal import Refusal
from emberwatch.storage import campaign_list
from emberwatch.store import Store
from emberwatch.ui import blanks, campaigns
from emberwatch.ui.desk import Desk
from emberwatch.ui.modes import character_form, due, fight, plan, setup_form
from emberwatch.ui.modes.command_line import CommandLine
from emberwatch.ui.modes.help import Help
from emberwatch.ui.modes.log import Log
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Picker
from emberwatch.ui.modes.rest import RestPreview
from emberwatch.ui.stage import Stage

PATIENCE = 2.0  # seconds that a key waits for another writer, before playing on unsaved


def sit_down(stage: Stage, path: Path | str) -> Desk:
    """Opens a campaign on the main screen."""
    store = Store(path, PATIENCE)
    if isinstance(before := stage.modes[0], Desk):
        before.store.close()
    stage.begin(desk := Desk(store, act))
    stage.say([])
    desk.tell_notices(*stage.problems)
    campaign_list.remember(store.path)
    return desk


def act(desk: Desk, key: Key | None, number: str | None) -> None:
    """Enter is the key None: it settles what is due for the selected character."""
    if key is None:
        desk.stage.run(due.settle_selected, desk)
        return
    check_applies(key, desk.campaign, desk.targets)
    if key.line:
        desk.stage.run(blanks.perform, desk, key, desk.targets, number)
    else:
        desk.stage.run(ACTIONS[key.name], desk)


def _jump(desk: Desk) -> Flow[None]:
    if desk.campaign.characters:
        name = yield Picker("Jump to", (Choice(each.name) for each in desk.campaign.characters))
        if name in desk.campaign.named:
            desk.select(name)


def _repeat(desk: Desk) -> Flow[None]:
    if desk.last_amount is None:
        raise Refusal("There is no amount to repeat yet.")
    key, amount = desk.last_amount
    check_applies(key, desk.campaign, desk.targets)
    return blanks.perform(desk, key, desk.targets, amount)


ACTIONS: dict[str, Callable[[Desk], object]] = {
    "down": lambda desk: desk.move(1),
    "up": lambda desk: desk.move(-1),
    "mark": Desk.mark,
    "jump": _jump,
    "repeat": _repeat,
    "due": due.choose,
    "log": Log,
    "command": CommandLine,
    "palette": lambda desk: CommandLine(desk, listing=True),
    "open": lambda desk: campaigns.switch(desk, sit_down),
    "save_as": campaigns.rescue,
    "theme": lambda desk: desk.stage.next_theme(),
    "help": Help,
    "quit": campaigns.leave,
    "add": character_form.adding,
    "edit": character_form.editing,
    "rest": RestPreview,
    "plan": plan.Planner,
    "fight": fight.start_or_end,
    "order": fight.Reorder,
    "setup": setup_form.editing,
}
