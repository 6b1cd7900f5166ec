"""The latest of the story, kept at hand for the log pane and for suggestions."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.registry import COMMANDS
from emberwatch.dispatch import Store
from emberwatch.model.entry import Entry, RevertStep, RewindStep
from emberwatch.model.refusal import Refusal

SEARCHED = 2000  # entries, for what was used before: some evenings of play
MOST_USED = 60


class Recent:
    """Reads each entry from the history once, and only when it is wanted."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: list[Entry] = []  # newest first
        self._older: Iterator[Entry] = iter(())

    def story(self) -> Iterator[Entry]:
        """Newest first."""
        self._catch_up()
        for at in count():
            if at == len(self._known):
                self._known += islice(self._older, 1)
            if at == len(self._known):
                return
            yield self._known[at]

    def used(self, *words: str) -> Iterator[Arguments]:
        """What these commands were given lately, newest first."""
        starts = tuple(f"{word} " for word in words)
        with suppress(Refusal):  # an unreadable history only means no suggestions
            given = (entry.line for entry in islice(self.story(), SEARCHED))
            lines = dict.fromkeys(line for line in given if line.lower().startswith(starts))
            for line in islice(lines, MOST_USED):
                with suppress(Refusal):
                    yield Arguments(COMMANDS[line.split()[0].lower()], line, self._store.context())

    def initiative_dice(self) -> str:
        rolls = (dict(it.options).get("roll") for it in self.used("fight", "deploy"))
        return next(filter(None, rolls), "d20")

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
    """Whether the story is the same as before, with one step more."""
    return head.parent == latest.id and not (
        isinstance(head.step, RewindStep | RevertStep) or latest.replayed
    )
