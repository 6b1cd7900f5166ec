"""One entry of history, and the step that it stores so that it can be applied again."""

from typing import NamedTuple

from emberwatch.model.character import Character
from emberwatch.model.events import Event, Seen
from emberwatch.model.note import Note
from emberwatch.model.random_table import DrawKey, Drawn
from emberwatch.model.requests import PlayerRequest
from emberwatch.model.used import Used
from emberwatch.model.value import Value


class TemplateChange(Value, frozen=True):
    """What a command did to the bestiary, so that undo can reverse it."""

    name: str
    before: Character | None
    after: Character | None


class CommandStep(Value, frozen=True, tag="command"):
    """A command on the campaign: the entry's line, and all else that it took in."""

    number: int  # of the entry as which it was first played, from which its newcomers' ids are made
    dice: tuple[tuple[int, int], ...] = ()  # the sides and the face of each, as they fell
    copied: tuple[Character, ...] = ()  # from the bestiary or another save, as they then were
    meant: tuple[tuple[str, tuple[str, ...]], ...] = ()  # words that named something, and its full names
    implied: str = ""  # words that its line needs today, to mean what it did in an earlier release
    days_in_week: int | None = None  # set for release 2's steps, whose weeks did not follow the calendar
    used: tuple[Used, ...] = ()  # for prompts to offer again
    notes: tuple[tuple[str, Note], ...] = ()  # what it looked up in the notes, and what it kept of each
    drawn: tuple[tuple[DrawKey, Drawn], ...] = ()
    spreadsheet: str = ""  # the text of a file that it imported


class TapStep(Value, frozen=True, tag="tap"):
    """A player's step. The entry's line is only a heading, so nothing that a player typed is parsed."""

    request: PlayerRequest
    player_id: str


class EditStep(Value, frozen=True, tag="edit"):
    """A change known only by its result, such as an edit by hand: from the parent's snapshot to its own."""


class RewindStep(Value, frozen=True, tag="rewind"):
    entry: int


class RevertStep(Value, frozen=True, tag="revert"):
    """A revert or a correction: one entry is taken back, and what followed it is played again."""

    entry: int  # which leaves the story
    retold: tuple["Entry", ...] = ()  # the later ones that come out differently, under their own numbers
    instead: "Entry | None" = None  # what a correction plays in its place, under the same number


class BestiaryStep(Value, frozen=True, tag="bestiary"):
    changes: tuple[TemplateChange, ...] = ()


Step = CommandStep | TapStep | EditStep | RewindStep | RevertStep | BestiaryStep


class Entry(Value, frozen=True):
    """One line of the log, and one undo step."""

    id: int
    parent: int | None
    line: str  # the command, as typed
    events: tuple[Event, ...]
    clock: int  # as it began
    played_at: float
    step: Step | None = None  # none where the log starts, or where an earlier release did not record it
    seen: Seen | None = None  # release 1 did not record it
    replayed: bool = False  # set as the story is read: a later revert has left its snapshot out of date

    @property
    def request(self) -> PlayerRequest | None:
        """Returns what a player sent, if this is a player's step."""
        return self.step.request if isinstance(self.step, TapStep) else None

    @property
    def correction(self) -> "Entry | None":
        """Returns what it played in an earlier entry's place, if this is a correction."""
        return self.step.instead if isinstance(self.step, RevertStep) else None

    @property
    def template_changes(self) -> tuple[TemplateChange, ...]:
        return self.step.changes if isinstance(self.step, BestiaryStep) else ()


class Logged(NamedTuple):
    entry: Entry
    stands: bool  # rather than being undone
    reverted_by: Entry | None = None  # the latest revert or correction of it
