"""Doing unsaved play again, on a campaign that someone else changed before it could be written."""

from collections.abc import Iterator

from emberwatch.dispatch import revert
from emberwatch.dispatch.apply import apply, run_edit
from emberwatch.model.entry import Entry, RevertStep
from emberwatch.model.refusal import Refusal
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.storage.history.timeline import Timeline


def retry(unsaved: Timeline, onto: Timeline, same_history: bool) -> list[str]:
    """Adds all of it, what was undone too. Returns the commands that no longer fit, if they still matter."""
    return _Retry(unsaved, onto, same_history).run()


class _Retry:
    def __init__(self, unsaved: Timeline, onto: Timeline, same_history: bool) -> None:
        self._unsaved, self._onto = unsaved, onto
        self._last_shared = unsaved.base.last if same_history else 0
        self._start = onto.head
        self._moved: dict[int, int] = {}  # each entry's new number
        self._refused: dict[int, str] = {}

    def run(self) -> list[str]:
        unsaved, onto = self._unsaved, self._onto
        for pending in unsaved.pending.values():
            if pending.is_play:
                self._play_again(pending.entry)
        needed = set(self._ancestry(unsaved.head))
        for name, id_ in unsaved.marks.items():
            onto.marks[name] = id_ if id_ <= self._last_shared else self._new_number(id_)
            if id_ > self._last_shared:
                needed.update(self._ancestry(id_))
        onto.move_to(self._new_number(unsaved.head))
        return [line for id_, line in self._refused.items() if id_ in needed]

    def _play_again(self, entry: Entry) -> None:
        onto = self._onto
        onto.move_to(self._new_number(entry.parent or 0))
        try:
            if isinstance(entry.step, RevertStep):
                onto.add(entry.line, revert.play_again(entry.step, self._same_entry(entry.step.entry), onto))
            else:
                onto.add(entry.line, apply(entry, onto.campaign, self._unsaved))
        except Refusal:
            self._refused[entry.id] = entry.line
        self._moved[entry.id] = onto.head

    def _same_entry(self, id_: int) -> int:
        if id_ <= self._last_shared:
            return id_
        if not self._unsaved.is_play(id_) or id_ in self._refused:
            raise Refusal("That entry is not in this history.")
        return self._moved[id_]

    def _new_number(self, id_: int) -> int:
        """Returns an entry's new number. A return to an older one becomes a step, so others' work stays."""
        unsaved, onto = self._unsaved, self._onto
        if id_ in self._moved:
            return self._moved[id_]
        then = unsaved.campaign if id_ == unsaved.head else unsaved.campaign_at(id_)
        if then == unsaved.as_found:
            return self._start
        onto.move_to(self._start)
        try:
            onto.add("undo", run_edit(unsaved.as_found, then, Outcome(onto.campaign)))
        except Refusal:
            self._refused[id_] = "undo"
        self._moved[id_] = onto.head
        return onto.head

    def _ancestry(self, id_: int) -> Iterator[int]:
        """Yields the unsaved play that leads to an entry, and the entry that it starts from."""
        while self._unsaved.is_play(id_):
            yield id_
            id_ = self._unsaved.pending[id_].entry.parent or 0
        yield id_
