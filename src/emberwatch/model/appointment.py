"""An event on the referee's agenda. An `Event` is one that has happened, in the log."""

from emberwatch.model.value import Value


class Chance(Value, frozen=True):
    hits: int
    sides: int

    def __str__(self) -> str:
        return f"{self.hits} in {self.sides}"


class Appointment(Value, frozen=True):
    """An event that is still to come.

    From `at` on, it waits in the Due list. Settling drops it, or moves it on to its next time.
    One with a chance comes only when that hits, and moves on by itself when it misses.
    """

    name: str
    at: int
    every: int = 0  # minutes
    monthly: bool = False
    on: int = 0  # the day of the month that it keeps to, while `at` is in a month too short for that
    chance: Chance | None = None
    draw: str = ""  # the name of a random table
    seed: int = 0  # from which all its rolls follow, so that a preview or a pause changes none
    result: str = ""  # of its last draw, as Markdown

    @property
    def recurs(self) -> bool:
        return bool(self.every or self.monthly)

    @property
    def rolls(self) -> bool:
        return bool(self.chance or self.draw)

    @property
    def stays_in_sight(self) -> bool:
        """Returns whether it is like the weather: drawn every time, never due, and stopping nothing."""
        return bool(self.draw and self.recurs and not self.chance)
