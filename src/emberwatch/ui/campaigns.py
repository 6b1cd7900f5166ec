"""Choosing a campaign, rescuing one that cannot be saved, and leaving."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from emberwatch import notation
from emberwatch.model import clock
from emberwatch.model.campaign import Setup
from emberwatch.model.refusal import Refusal
from emberwatch.storage import campaign_list, save_files
from emberwatch.storage.disk import files
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line
from emberwatch.ui.modes.mode import MOVES, Flow
from emberwatch.ui.modes.questions import Choice, Picker, Prompt
from emberwatch.ui.stage import Stage

SitDown = Callable[[Stage, Path | str], object]
NEW, OTHER = "new", "other"


class Welcome(Picker):
    """The first screen, when there is no campaign to reopen. It stays until one opens."""

    def __init__(self, sit_down: SitDown) -> None:
        super().__init__("Welcome", _choices(campaign_list.recent()))
        self._sit_down = sit_down

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c", "ctrl+q"):
            self.stage.leave()
        elif key == "enter" or key in MOVES:
            super().press(key)

    def answer(self, text: str) -> None:
        self.stage.run(_open, self.stage, text, self._sit_down)

    def paste(self, text: str) -> None:
        pass

    def typing(self, width: int) -> Line:
        return []

    def keys(self) -> list[tuple[str, str]]:
        return [("↑↓", "move"), ("enter", "open"), ("q", "quit")]

    def _movement(self, key: str) -> int:
        return MOVES.get(key, 0)


def switch(desk: Desk, sit_down: SitDown) -> Flow[None]:
    yield from _guard(desk, "Switch")
    others = [path for path in campaign_list.recent() if path != desk.store.path]
    yield from _open(desk.stage, (yield Picker("Open a campaign", _choices(others))), sit_down)


def rescue(desk: Desk) -> Flow[None]:
    store = desk.store
    if isinstance(store.trouble, save_files.Unusable):
        ways = [
            Choice("elsewhere", "Save elsewhere", "and play on there"),
            Choice("rebuild", "Rebuild the save from this screen", "the damaged file is kept"),
        ]
        if (yield Picker("The save cannot be read", ways, str(store.trouble))) == "rebuild":
            kept = store.rebuild()
            desk.stage.say(
                [("The save is rebuilt." + f" The damaged file is kept as {kept}." * bool(kept), "")]
            )
            return
    suggested = campaign_list.free_place(store.path.stem)
    typed = yield Prompt("Save as", str(suggested), str(store.trouble or "Play goes on in the new file."))
    store.save_as(notation.path(typed))
    campaign_list.remember(store.path)
    desk.stage.say([(f"Saved as {store.path}.", "")])


def leave(desk: Desk) -> Flow[None]:
    yield from _guard(desk, "Quit")
    desk.let_go = True
    desk.stage.leave()


def last_resort(desk: Desk) -> list[str]:
    """When the screen is closed from outside with play unsaved, keeps it wherever that can be done."""
    store = desk.store
    store.poll()
    if not store.has_unsaved_play or desk.let_go:
        return []
    try:
        store.save_as(campaign_list.free_place(f"{store.path.stem}-unsaved"))
    except Refusal as refusal:
        return [f"Some play could not be saved anywhere. {refusal}"]
    campaign_list.remember(store.path)
    return [f"The save could not be written, so the campaign is kept in {store.path}."]


def _guard(desk: Desk, verb: str) -> Flow[None]:
    """Goes on only once unsaved play is safe, or has been given up."""
    desk.store.poll()
    if desk.store.has_unsaved_play:
        ways = [
            Choice("rescue", "Save elsewhere first"),
            Choice("lose", f"{verb} anyway", "and lose it", "danger"),
        ]
        if (yield Picker("Some play is NOT SAVED", ways, str(desk.store.trouble))) == "rescue":
            yield from rescue(desk)


def _choices(recent: list[Path]) -> Iterator[Choice]:
    for path in recent:
        with suppress(Refusal):
            campaign = save_files.load(path).campaign
            yield Choice(str(path), campaign.name, f"day {clock.day(campaign.clock)} · {path}")
    first, *others = (Choice(example, *about) for example, about in campaign_list.EXAMPLES.items())
    yield from (first, Choice(NEW, "A new campaign"), *others)
    yield Choice(OTHER, "Another save…")


def _open(stage: Stage, choice: str, sit_down: SitDown) -> Flow[None]:
    if choice == NEW:
        path = campaign_list.start((yield Prompt("The campaign's name", "New campaign")), Setup())
    elif choice == OTHER:
        path = files.locate(notation.path((yield Prompt("The save's path"))))
    else:
        path = campaign_list.copy_example(choice) if choice in campaign_list.EXAMPLES else Path(choice)
    sit_down(stage, path)
