"""All that the rules know of chance."""

from typing import Protocol

NumberOrDice = int | str  # dice are kept as they were typed, to be rolled later


class Roller(Protocol):
    """Rolls dice. Every face is recorded with its step, so a step that is replayed rolls the same."""

    def roll(self, sides: int) -> int: ...
