"""The referee's notes, and the place in them where the party is."""

from collections.abc import Iterator

from emberwatch.model.value import Value


class Place(Value, frozen=True):
    """Names a note in a way that outlasts edits to its file."""

    heading: str
    file: str = ""
    under: str = ""  # the heading above it, which tells it from others of the same name in that file
    twins_above: int = 0  # that have the same heading above them too


class Note(Value, frozen=True):
    """A heading of a Markdown file and what stands under it, or a whole file under its own name."""

    heading: str  # as plain text
    file: str  # from the top of the notes, with forward slashes
    line: int  # of the heading, from 1
    level: int = 0  # 0 for a whole file
    text: str = ""  # its own Markdown, up to the next heading of any level
    text_line: int = 1  # of the file, on which `text` starts
    under: str = ""  # the heading above it
    parts: tuple["Note", ...] = ()  # under its subheadings
    twins_above: int = 0

    @property
    def place(self) -> Place:
        return Place(self.heading, self.file, self.under, self.twins_above)

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.line}"

    @property
    def address(self) -> str:
        """Returns a name that no other note has, until its file is edited."""
        return f"{self.file}:{self.line}"

    def walk(self) -> Iterator["Note"]:
        """Yields this note and all beneath it, in the order of the file."""
        yield self
        for part in self.parts:
            yield from part.walk()
