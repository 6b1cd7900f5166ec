"""An event on the referee's agenda. An `Event` is one that has happened, in the log."""

from emberwatch.model.value import Value


class Appointment(Value, frozen=True):
    """An event that is still to come.

    From `at` on, it waits in the Due list. Settling drops it, or moves it on to its next time.
    """

    name: str
    at: int
    every: int = 0  # minutes
    monthly: bool = False
    on: int = 0  # the day of the month that it keeps to, while `at` is in a month too short for that

    @property
    def recurs(self) -> bool:
        return bool(self.every or self.monthly)
