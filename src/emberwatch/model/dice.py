"""All that the rules know of chance."""

from typing import Protocol


class Roller(Protocol):
    """Rolls dice. Every face is recorded with its step, so a step that is replayed rolls the same."""

    def roll(self, sides: int) -> int: ...
