"""One step of history."""

from typing import NamedTuple

from msgspec import field

from emberwatch.model.character import Character
from emberwatch.model.events import Event, Seen
from emberwatch.model.value import Value


class TemplateChange(Value, frozen=True):
    """What a command did to the bestiary, so that undo can reverse it."""

    name: str
    before: Character | None
    after: Character | None


class Entry(Value, frozen=True):
    """One command in the log, and one undo step."""

    id: int
    parent: int | None
    line: str  # the command, as typed
    events: tuple[Event, ...]
    clock: int  # as it began
    played_at: float
    template_changes: tuple[TemplateChange, ...] = field(default=(), name="shelvings")  # as stored
    seen: Seen | None = None  # release 1 did not record it


class Logged(NamedTuple):
    entry: Entry
    stands: bool  # rather than being undone
