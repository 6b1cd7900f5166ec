"""Choosing a campaign, rescuing one that cannot be saved, and leaving."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.message import Message

from emberwatch import notation
from emberwatch.commands.topics.setup import setup
from emberwatch.dispatch import Store
from emberwatch.model.campaign import Setup
from emberwatch.model.character import Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.storage import new_campaigns, recent_saves, save_files
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice

PATIENCE = 2.0  # seconds that a key waits for another writer, before playing on unsaved
Opening = Callable[[PromptBar], Awaitable[Store]]
GAMES: list[Choice[tuple[Sheet, ...]]] = [
    Choice((Sheet.HEALTH,), "Health", "Ability dice, HP, Stamina, Injuries and fatigue"),
    Choice((Sheet.VITALITY,), "Vitality", "Action Dice, Magic Dice and Wounds"),
    Choice(tuple(Sheet), "Both", "each character may have either sheet, or both"),
]
CLOCKS = [
    Choice(False, "Strictly", "a rest that comes too soon does not count"),
    Choice(True, "Loosely", "we seldom move it, so allow a rest that comes too soon"),
]


class CampaignOpened(Message):
    """Asks the app to play this campaign from now on."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store


def store_at(path: Path | str) -> Store:
    return Store(path, PATIENCE)


def openings(except_for: Path | None = None) -> Iterator[Choice[Opening]]:
    """Yields the recent campaigns, the examples, a new campaign, and any other save."""
    for path in recent_saves.read():
        with suppress(Refusal):
            if path != except_for:
                campaign = save_files.load(path).campaign
                yield Choice(
                    partial(_recent, path), campaign.name, f"{campaign.calendar.day(campaign.clock)} · {path}"
                )
    examples: list[Choice[Opening]] = [
        Choice(partial(_example, name), *about) for name, about in new_campaigns.EXAMPLES.items()
    ]
    yield examples[0]
    yield Choice(_new, "A new campaign")
    yield from examples[1:]
    yield Choice(_other, "Another save…")


async def _recent(path: Path, _: PromptBar) -> Store:
    return store_at(path)


async def _example(name: str, _: PromptBar) -> Store:
    return store_at(new_campaigns.copy_example(name))


async def _new(ask: PromptBar) -> Store:
    name = await ask.text("The campaign's name", notation.title, "New campaign")
    sheets = await ask.pick(
        "Which game does your table play?", GAMES, "You can change this later, in the setup."
    )
    # Only the Health rules limit how often a rest counts.
    loosely = Sheet.HEALTH in sheets and await ask.pick("How does your table keep the clock?", CLOCKS)
    return store_at(new_campaigns.start(name, Setup(sheets, advisory_limits=loosely)))


async def _other(ask: PromptBar) -> Store:
    return await ask.text("The save's path", lambda typed: store_at(notation.path(typed)))


async def save_elsewhere(session: Session, ask: PromptBar) -> None:
    store = session.store
    if isinstance(store.trouble, save_files.Unusable):
        ways = [
            Choice(False, "Save elsewhere", "and play on there"),
            Choice(True, "Rebuild the save from this screen", "the damaged file is kept"),
        ]
        if await ask.pick("The save cannot be read", ways, str(store.trouble)):
            kept = store.rebuild()
            session.say(
                f"The save is rebuilt. The damaged file is kept as {kept}."
                if kept
                else "The save is rebuilt."
            )
            return
    suggested, remark = (
        new_campaigns.free_place(store.path.stem),
        store.trouble or "Play goes on in the new file.",
    )
    notes = store.note_files
    await ask.text("Save as", lambda typed: store.save_as(notation.path(typed)), str(suggested), str(remark))
    recent_saves.remember(store.path)
    if notes.is_in_use and notes.root != store.note_files.root:  # they are found from the save's path
        is_beside = notes.root.parent == store.path.parent
        session.do(setup(notes=notes.root.name if is_beside else str(notes.root)))
    session.say(f"Saved as {store.path}.")


async def offer_to_save(session: Session, ask: PromptBar, verb: str) -> None:
    """Returns only once unsaved play is safe, or has been given up."""
    session.store.poll()
    if session.store.has_unsaved_play:
        ways = [
            Choice(True, "Save elsewhere first"),
            Choice(False, f"{verb} anyway", "and lose it", Tone.DANGER),
        ]
        if await ask.pick("Some play is NOT SAVED", ways, str(session.store.trouble)):
            await save_elsewhere(session, ask)
