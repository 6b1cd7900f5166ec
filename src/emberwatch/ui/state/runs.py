"""Quick runs of keys, so that a word typed with no prompt open can be taken back whole."""

from math import inf
from typing import NamedTuple

from emberwatch.dispatch import Position

PAUSE = 0.75  # seconds without a key that end a run


class Run(NamedTuple):
    """The position and the selection just before a run's first key."""

    position: Position
    selected: str | None


class Runs:
    """The runs so far. One that opens a prompt or a dialog lasts until that is closed, however slowly."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._last_key = -inf
        self.is_unbroken = False  # the latest run has had no pause in it

    def note_key(self, time: float, now: Run, at_rest: bool) -> None:
        if time - self._last_key > PAUSE:
            self.is_unbroken = at_rest
            if at_rest:
                if self._runs and self._runs[-1].position == now.position:  # it changed nothing
                    self._runs.pop()
                self._runs.append(now)
        self._last_key = time

    def pop(self) -> Run | None:
        self._last_key = -inf
        return self._runs.pop() if self._runs else None
