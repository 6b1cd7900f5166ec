"""The journal: dated lines, in the order in which they were written."""

from emberwatch.model.value import Value


class JournalLine(Value, frozen=True):
    clock: int
    text: str
    told: bool = False  # to the players; any other line is the referee's alone
