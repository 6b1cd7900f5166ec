"""The latest of the story, kept at hand for the log pane and for suggestions."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import TypeVar

from emberwatch.dispatch import Store
from emberwatch.model import why
from emberwatch.model.entry import CommandStep, Entry, RevertStep, RewindStep
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.used import Initiative, Used

SEARCHED = 2000  # entries, for what was used before: some evenings of play
R = TypeVar("R", bound=Reason)
U = TypeVar("U", bound=Used)


class Recent:
    """The latest entries, each read from the history once, and only when it is wanted."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: list[Entry] = []  # newest first
        self._older: Iterator[Entry] = iter(())

    def story(self) -> Iterator[Entry]:
        """Yields the entries that stand, newest first."""
        self._catch_up()
        for at in count():
            if at == len(self._known):
                self._known += islice(self._older, 1)
            if at == len(self._known):
                return
            yield self._known[at]

    def events(self) -> list[Event]:
        """Returns the events of the referee's latest steps, newest first."""
        return [event for entry in self._referees_steps() for event in entry.events]

    def reasons(self, kind: type[R]) -> list[R]:
        return [reason for event in self.events() if (reason := event.reason(kind))]

    def rolls(self) -> list[str]:
        """Returns the dice that were rolled for their own sake, rather than as an amount."""
        alone = (entry.events[0] for entry in self._referees_steps() if len(entry.events) == 1)
        return [rolled.dice for event in alone if (rolled := event.reason(why.Rolled))]

    def used(self, kind: type[U]) -> list[U]:
        """Returns what the latest steps noted for prompts of this kind, newest first."""
        steps = (entry.step for entry in self._referees_steps() if isinstance(entry.step, CommandStep))
        return [it for step in steps for it in step.used if isinstance(it, kind)]

    def initiative_dice(self) -> str:
        return next((it.dice for it in self.used(Initiative)), "d20")

    def _referees_steps(self) -> Iterator[Entry]:
        with suppress(Refusal):  # an unreadable history only means no suggestions
            yield from (entry for entry in islice(self.story(), SEARCHED) if not entry.request)

    def _catch_up(self) -> None:
        timeline = self._store.timeline
        head = timeline.entry(timeline.head) if timeline.head else None
        if head in self._known[:2]:
            del self._known[: self._known.index(head)]
        elif head and self._known and _carries_on(head, self._known[0]):
            self._known.insert(0, head)
        else:
            self._known, self._older = [], timeline.story_backwards()


def _carries_on(head: Entry, latest: Entry) -> bool:
    """Returns whether the story is the same as before, with one step more."""
    return head.parent == latest.id and not (
        isinstance(head.step, RewindStep | RevertStep) or latest.replayed
    )
