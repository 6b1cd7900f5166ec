"""Cues: what the referee wants to be reminded of at some point in a fight."""

from typing import Final

from emberwatch.model.value import Value

HALF: Final = "half"
DOWN: Final = "down"


class Cue(Value, frozen=True):
    """A text that comes due as its bearer weakens (`at`), or else as a round starts."""

    text: str  # Markdown, in which dice, links and creatures are live
    at: int | str | None = None  # HALF, DOWN, or the HP or VIT to fall to
    round: int | None = None

    @property
    def when(self) -> str:
        return f"round {self.round}" if self.round else f"at {self.at}"

    def __str__(self) -> str:
        return f"{self.when}: {self.text}"


class CueProgress(Value, frozen=True):
    """How far this fight has got through a character's cues."""

    due: frozenset[Cue] = frozenset()
    settled: frozenset[Cue] = frozenset()
    removed: int = 0  # of their group's fallen, taken off the roster; they still count towards its half


NO_PROGRESS = CueProgress()
