"""One step of history."""

from typing import NamedTuple

from msgspec import field

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.events import Event, Seen
from emberwatch.model.requests import PlayerRequest
from emberwatch.model.value import Value


class TemplateChange(Value, frozen=True):
    """What a command did to the bestiary, so that undo can reverse it."""

    name: str
    before: Character | None
    after: Character | None


class Inputs(Value, frozen=True):
    """What a command took in besides its words and the campaign, so that a revert can replay it."""

    dice: tuple[tuple[int, int], ...] = ()  # the sides and the face of each, as they fell
    copied: tuple[Character, ...] = ()  # from the bestiary or another save, as they then were
    meant: tuple[tuple[str, tuple[str, ...]], ...] = ()  # words that named something, and its full names
    step: int = 0  # the number from which its newcomers' ids were made
    implied: str = ""  # words that its line needs today, to mean what it did in an earlier release
    days_in_week: int | None = None  # set for release 2's steps, whose weeks did not follow the calendar


class Reversion(Value, frozen=True):
    """How a revert rewrites the story."""

    entry: int  # which leaves it
    retold: tuple["Entry", ...] = ()  # the later ones that come out differently, under their own numbers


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
    inputs: Inputs | None = None  # of a command on the campaign, since release 2
    reversion: Reversion | None = None
    request: PlayerRequest | None = None  # of a player's step, whose line is no command
    replayed: bool = False  # set as the story is read: a later revert has left its snapshot out of date

    @property
    def player_id(self) -> str:
        """Returns the id of the character whose player took this step."""
        return self.events[0].who_id

    @property
    def rewound_to(self) -> int | None:
        rewound = self.events[0].reason(why.Rewound)
        return rewound.entry if rewound else None


class Logged(NamedTuple):
    entry: Entry
    stands: bool  # rather than being undone
    reverted_by: int | None = None
