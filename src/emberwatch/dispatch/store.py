"""Transactions on an open campaign, and what to do when one cannot be saved."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from emberwatch.commands import action as actions
from emberwatch.commands.action import Action
from emberwatch.commands.language.context import CommandResult, Context, Revert
from emberwatch.dispatch import revert, steps
from emberwatch.dispatch.apply import run_command
from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.dispatch.retry import retry
from emberwatch.dispatch.steps import Events
from emberwatch.dispatch.taps import NotAdmitted, Taps
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.entry import CommandStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerAction
from emberwatch.model.text import quoted
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.reports.players import faults
from emberwatch.storage import save_files
from emberwatch.storage.bestiary import Bestiary, samples
from emberwatch.storage.disk import files, text_files
from emberwatch.storage.disk.files import Busy, FileTrouble
from emberwatch.storage.history.timeline import Timeline
from emberwatch.storage.note_files import NoteFiles
from emberwatch.storage.open_campaign import RETRIES, OpenCampaign


class Position(NamedTuple):
    """A moment of play to return to."""

    head: int
    outside_changes: int


class Store:
    """The open campaign, through which every change passes.

    When the save cannot be written, play goes on in memory and `trouble` says why.
    """

    def __init__(
        self, path: Path | str, patience: float = files.PATIENCE, chance: Random | None = None
    ) -> None:
        self._save = OpenCampaign(files.locate(path), retry)
        self._patience = patience
        self._chance = chance or Random()
        self._bestiary = Bestiary()
        self._taps = Taps()
        self._note_files: NoteFiles | None = None
        self._subscribers: list[Callable[[], None]] = []
        self.trouble: FileTrouble | None = None
        self.dispatch()

    @property
    def campaign(self) -> Campaign:
        return self._save.timeline.campaign

    @property
    def timeline(self) -> Timeline:
        return self._save.timeline

    @property
    def path(self) -> Path:
        return self._save.path

    @property
    def note_files(self) -> NoteFiles:
        setting = self.campaign.setup.notes
        if not self._note_files or self._note_files.source != (self.path, setting):
            self._note_files = NoteFiles(self.path, setting)
        return self._note_files

    @property
    def has_unsaved_play(self) -> bool:
        return self.timeline.has_unsaved_play

    @property
    def unsaved_taps(self) -> set[str]:
        """Returns the ids of the taps that are not on disk, or whose answers are not."""
        saved = {(it.tap, it.status) for it in self.timeline.as_found.requests}
        return {it.tap for it in self.campaign.requests if (it.tap, it.status) not in saved}

    @property
    def position(self) -> Position:
        return Position(self.timeline.head, self._save.outside_changes)

    def has_moved_on_from(self, position: Position) -> bool:
        """Returns whether anything has been played since, other than requests that only wait."""
        if position.outside_changes != self._save.outside_changes:
            return True
        since, undone = self.timeline.route_to(position.head)
        return bool(undone) or not all(it.request and it.request.is_waiting for it in since)

    def subscribe(self, subscriber: Callable[[], None]) -> Callable[[], None]:
        """Has the subscriber called after every change, and returns the function that unsubscribes it."""
        self._subscribers.append(subscriber)
        return partial(self._subscribers.remove, subscriber)

    def dispatch(self, *batch: Action) -> Events:
        """Runs the actions, all or none, each as its own undo step."""
        return self._transaction(partial(self._apply_all, batch))

    def tap(self, who: str, tap: str, action: PlayerAction) -> bool:
        """Takes a player's action, and tells whether it was new. Any refusal is safe for them to read."""
        try:
            return bool(self._transaction(lambda: self._taps.take(self.timeline, who, tap, action)))
        except NotAdmitted:
            raise
        except Refusal:  # its sentence is for the referee, and may name anyone
            raise Refusal("That could not be recorded. Tell the referee.") from None

    def return_to(self, position: Position) -> Events:
        """Undoes and redoes, all or nothing, until play is back there. Everything stays in the log."""

        def go_back() -> Events:
            if position.outside_changes != self._save.outside_changes:
                line = self.timeline.entry(self.timeline.cursor.last).line
                latest = f" The log now ends with {quoted(line)}." if line else ""
                raise Refusal(f"The campaign has been changed from elsewhere since then.{latest} Use undo.")
            return steps.go_to(position.head, self.timeline, self._bestiary)

        return self._transaction(go_back)

    def preview(self, action: Action) -> CommandResult:
        """Returns what the action would do: the real rule, on a state that is then thrown away.

        It rolls the dice that the action would, so a journey of 1d4 days is previewed at its true length.
        """
        return self._run(action, copy(self._chance).getrandbits(64))

    def poll(self) -> bool:
        """Takes in outside changes and retries a failed save. Tells whether there was anything to do."""
        try:
            if not self.trouble and not self._save.is_stale():
                return False
        except FileTrouble:
            pass  # catching up meets it again, and words it
        was, self.trouble = self.trouble, None
        with self._noting_trouble(), self._save.locked(0):
            self._save.catch_up(idle=True)
        if isinstance(self.trouble, Busy) and not self.has_unsaved_play:
            self.trouble = was
        self._notify()
        return True

    def take_notices(self, in_public: bool = False) -> list[str]:
        """Returns each notice about the files once. In public, they name no character."""
        notices, self._save.notices = self._save.notices, []
        if not in_public:
            return [it.text for it in notices]
        texts = (faults.PUT_RIGHT if it.in_public is None else it.in_public for it in notices)
        return [text for text in dict.fromkeys(texts) if text]

    def save_as(self, path: Path | str) -> None:
        moved = self._save.moved_to(files.locate(path))
        self.close()
        self._save, self.trouble = moved, None
        self._notify()

    def rebuild(self) -> Path | None:
        """Writes this game over a save that has been damaged or deleted, keeping the damaged file."""
        with self._save.locked(self._patience):
            kept = self._save.rebuild()
        self.dispatch()
        return kept

    def abandon(self) -> None:
        """Takes an unsaved dispatch out of the bestiary, for a caller that gives up on it."""
        with suppress(FileTrouble):
            self._bestiary.take_back()

    def close(self) -> None:
        self._save.history.close()

    def context(self) -> Context:
        return Context(self.campaign, self, RecordingRoller(Random().getrandbits(64)))

    # What commands may see of the world beyond the campaign.

    def templates(self) -> tuple[Character, ...]:
        return self._bestiary.templates()

    def samples(self) -> tuple[Character, ...]:
        return samples()

    def notes(self) -> Notebook:
        return self.note_files.notebook()

    def checkpoints(self) -> dict[str, int]:
        return self.timeline.checkpoints()

    def campaign_at(self, path: str) -> Campaign:
        return save_files.load(files.locate(path)).campaign

    def spreadsheet_at(self, path: str) -> str:
        return text_files.read(files.locate(path))

    def _transaction(self, change: Callable[[], Events]) -> Events:
        """Locks, reloads, changes the timeline, writes, and only then tells the subscribers."""
        self.note_files.expire()
        patience, self.trouble = 0 if self.trouble else self._patience, None
        with ExitStack() as ending:
            ending.callback(self._notify)
            with self._noting_trouble():
                ending.enter_context(self._save.locked(patience))
                self._save.catch_up()
            return self._change_and_write(change)

    def _change_and_write(self, change: Callable[[], Events], retries: int = RETRIES) -> Events:
        before = self.timeline.copy(self._save.history)
        try:
            events = change()
            self._save.draft()
            self._bestiary.write()
        except BaseException:
            self._save.timeline = before
            self._bestiary.forget_changes()
            if self._save.history.file.damage and not self.trouble:
                self._catch_up()  # sets the history aside
            raise
        if self.trouble:
            return events
        with self._noting_trouble():
            self._save.write()
        if isinstance(self.trouble, Busy) and retries:
            # An editor or a sync got in first. Nothing has been shown, so all of it is done afresh.
            self._save.timeline = before
            self.abandon()
            self._catch_up()
            return self._change_and_write(change, retries - 1)
        if self.trouble and self._save.history.file.damage:
            self._catch_up()
        return events

    def _catch_up(self) -> None:
        self.trouble = None
        with self._noting_trouble():
            self._save.catch_up()

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.trouble = refusal if isinstance(refusal, FileTrouble) else FileTrouble(str(refusal))

    def _apply_all(self, batch: tuple[Action, ...]) -> Events:
        events: list[Event] = []
        for position, action in enumerate(batch, start=1):
            with actions.in_batch(position, len(batch), action.line):
                result = self._run(action, self._chance.getrandbits(64))
                events += steps.carry_out(action.line, result, self.timeline, self._bestiary)
        return tuple(events)

    def _run(self, action: Action, seed: int) -> CommandResult:
        result = run_command(action, CommandStep(self.timeline.cursor.last + 1), self.campaign, self, seed)
        return revert.play(result, self.timeline, self, seed) if isinstance(result, Revert) else result

    def _notify(self) -> None:
        for subscriber in list(self._subscribers):
            subscriber()
