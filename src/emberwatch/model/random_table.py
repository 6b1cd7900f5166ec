"""A random table in the referee's notes, and what is drawn from one."""

from emberwatch.model.text import fold
from emberwatch.model.value import Value

UNBOUNDED = 10**6  # the open end of a row such as `11+`
DrawKey = tuple[str, int]  # a table as a step named it, and how often that step had already drawn from it


class Row(Value, frozen=True):
    low: int
    high: int
    cells: tuple[str, ...]  # as Markdown
    line: int


class RandomTable(Value, frozen=True):
    line: int
    dice: str  # empty if it names none, and its numbers fit none
    columns: tuple[str, ...]  # the name of each cell of a row, which may be empty
    rows: tuple[Row, ...]  # lowest first
    unread: tuple[tuple[int, str], ...] = ()  # the line and the text of each number that is not one


class Drawn(Value, frozen=True):
    """The result of a draw, with any nested draws in place. A step keeps it, to replay without the notes."""

    table: str  # a name that finds it
    rolls: tuple[int, ...] = ()  # one for each table under that heading
    text: str = ""
    markdown: str = ""  # the same, with its links to other notes
    fault: str = ""  # why nothing was drawn

    def under(self, event: str = "") -> "Drawn":
        """Returns it without its first column's name, if that only repeats the table's or the event's."""
        label = self.text.partition(": ")[0] + ": "
        names = event, self.table.rpartition("#")[2]
        if fold(label) not in (fold(f"{it}: ") for it in names) or not self.markdown.startswith(label):
            return self
        return self.but(text=self.text.removeprefix(label), markdown=self.markdown.removeprefix(label))
