"""The reactive store: it dispatches actions, saves before it tells anyone, and notifies its subscribers."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random

from emberwatch.commands import action as actions
from emberwatch.commands.action import Action
from emberwatch.commands.language.context import Answer, BestiaryEdit, Checkpoint, Context, Request, Rewind
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.entry import TemplateChange
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import find
from emberwatch.rules import diff
from emberwatch.rules.outcome import Outcome
from emberwatch.storage import save_files
from emberwatch.storage.bestiary import Bestiary
from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import Busy, FileTrouble
from emberwatch.storage.history.timeline import Timeline
from emberwatch.storage.open_campaign import OpenCampaign

Events = tuple[Event, ...]


class Store:
    """When the save cannot be written, play goes on in memory and `trouble` says why."""

    def __init__(
        self, path: Path | str, patience: float = files.PATIENCE, chance: Random | None = None
    ) -> None:
        self._save = OpenCampaign(files.locate(path))
        self._patience = patience
        self._chance = chance or Random()
        self._bestiary = Bestiary()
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
    def has_unsaved_play(self) -> bool:
        return self._save.has_unsaved_play

    def subscribe(self, subscriber: Callable[[], None]) -> Callable[[], None]:
        """Calls it after every change. Gives the function that unsubscribes."""
        self._subscribers.append(subscriber)
        return partial(self._subscribers.remove, subscriber)

    def dispatch(self, *batch: Action) -> Events:
        """Runs the actions, all or none, each as its own undo step."""
        try:
            with self._transaction(0 if self.trouble else self._patience):
                return self._apply_all(batch)
        finally:
            self._notify()

    def preview(self, action: Action) -> Request:
        """What the action would do: the real rule, on a state that is then thrown away."""
        return actions.run(action, self.context())

    def poll(self) -> bool:
        """Takes in outside changes and retries a failed save. Tells whether there was anything to do."""
        try:
            if not self.trouble and not self._save.is_stale():
                return False
        except FileTrouble:
            pass  # the transaction meets it again, and words it
        was = self.trouble
        with self._transaction(0):
            pass
        if isinstance(self.trouble, Busy) and not self.has_unsaved_play:
            self.trouble = was
        self._notify()
        return True

    def take_notices(self) -> list[str]:
        notices, self._save.notices = self._save.notices, []
        return notices

    def save_as(self, path: Path | str) -> None:
        moved = self._save.moved_to(files.locate(path))
        self.close()
        self._save, self.trouble = moved, None
        self._notify()

    def rebuild(self) -> Path | None:
        """Writes this game over a save that has been damaged or deleted, keeping the damaged file."""
        with self._save.lock.held(self._patience):
            kept = self._save.rebuild()
        self.dispatch()
        return kept

    def abandon(self) -> None:
        """For a caller that gives up on an unsaved dispatch: takes it out of the bestiary too."""
        with suppress(FileTrouble):
            self._bestiary.take_back()

    def close(self) -> None:
        self._save.history.close()

    def context(self) -> Context:
        return Context(self.campaign, self, Random())

    # What commands may see of the world beyond the campaign.

    def templates(self) -> tuple[Character, ...]:
        return self._bestiary.templates()

    def checkpoints(self) -> dict[str, int]:
        return self.timeline.checkpoints()

    def campaign_at(self, path: str) -> Campaign:
        return save_files.load(files.locate(path)).campaign

    @contextmanager
    def _transaction(self, patience: float) -> Iterator[None]:
        """Lock, reload, let the body change the timeline, write."""
        with ExitStack() as held:
            self.trouble = None
            with self._noting_trouble():
                held.enter_context(self._save.lock.held(patience))
                self._save.catch_up()
            try:
                yield
            except FileTrouble:
                if self._save.history.damage and not self.trouble:
                    with self._noting_trouble():
                        self._save.catch_up()  # sets the history aside
                raise
            if not self.trouble:
                with self._noting_trouble():
                    self._save.write()

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.trouble = refusal if isinstance(refusal, FileTrouble) else FileTrouble(str(refusal))

    def _apply_all(self, batch: tuple[Action, ...]) -> Events:
        before = self.timeline.copy(self._save.history)
        events: list[Event] = []
        try:
            for place, action in enumerate(batch, start=1):
                with actions.in_batch(place, len(batch), action.line):
                    events += self._apply(action)
            self._save.draft()
            self._bestiary.write()
        except BaseException:
            self._save.timeline = before
            self._bestiary.forget_changes()
            raise
        return tuple(events)

    def _apply(self, action: Action) -> Events:
        timeline, before = self.timeline, self.campaign
        run = partial(self._run, action, self._chance.getrandbits(64))
        match run(before):
            case Outcome() as outcome:
                return timeline.add(
                    action.line, outcome, lambda campaign: _as_outcome(run(campaign), campaign)
                )
            case Answer(events):
                return events
            case BestiaryEdit(outcome, templates):
                template_changes = tuple(
                    TemplateChange(name, find(self.templates(), name), new) for name, new in templates.items()
                )
                self._bestiary.change(template_changes)
                return timeline.add(
                    action.line, outcome, partial(Outcome, events=outcome.events), template_changes
                )
            case Rewind(id_):
                return timeline.rewind(action.line, id_)
            case Checkpoint(name):
                timeline.mark(name)
                return (Event((because(Why.CHECKPOINT, name, timeline.head),)),)
            case "undo":
                entry = timeline.undo()
                self._bestiary.change(
                    TemplateChange(it.name, it.after, it.before) for it in reversed(entry.template_changes)
                )
                return (Event((because(Why.UNDID, entry.line),)), *diff.compare(before, self.campaign))
            case "redo":
                entry = timeline.redo()
                self._bestiary.change(entry.template_changes)
                return (Event((because(Why.REDID, entry.line),)), *entry.events)

    def _run(self, action: Action, seed: int, campaign: Campaign) -> Request:
        """The seed makes a command that is run again roll the same dice."""
        return actions.run(action, Context(campaign, self, Random(seed)))

    def _notify(self) -> None:
        for subscriber in list(self._subscribers):
            subscriber()


def _as_outcome(request: Request, campaign: Campaign) -> Outcome:
    return request if isinstance(request, Outcome) else Outcome(campaign)
