"""Quick runs of keys, so that a word typed with no prompt open can be taken back whole."""

from math import inf
from typing import NamedTuple

from emberwatch.dispatch import Position
from emberwatch.ui.state.key import Key

PAUSE = 0.75  # seconds without a key that end a run


class Repeatable(NamedTuple):
    key: Key
    amount: str


class Run(NamedTuple):
    """How the game and the screen stood just before a run's first key."""

    position: Position
    selected: str | None
    marks: frozenset[str]
    repeatable: Repeatable | None


class Runs:
    """The runs so far. One that opens a prompt or a dialog lasts until that is closed, however slowly."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._last_key = -inf
        self.is_unbroken = False  # the latest run has had no pause in it
        self._met_an_unknown_key = False

    @property
    def latest(self) -> Run:
        return self._runs[-1]

    def note_key(self, time: float, now: Run, at_rest: bool) -> None:
        if time - self._last_key > PAUSE:
            self.is_unbroken = at_rest
            if at_rest:
                self._met_an_unknown_key = False
                if self._runs and self._runs[-1].position == now.position:  # it changed nothing
                    self._runs.pop()
                self._runs.append(now)
        self._last_key = time

    def note_unknown_key(self) -> None:
        self._met_an_unknown_key |= self.is_unbroken

    def looks_like_a_slip(self, position: Position) -> bool:
        """Returns whether the latest run met a key that did nothing, and yet changed the game."""
        return self._met_an_unknown_key and self.latest.position.head != position.head

    def pop(self) -> Run | None:
        self._last_key, self.is_unbroken, self._met_an_unknown_key = -inf, False, False
        return self._runs.pop() if self._runs else None
