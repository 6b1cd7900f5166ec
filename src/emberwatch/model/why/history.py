"""Reasons about the log itself: edits, undo, reverts and checkpoints."""

from emberwatch.model.reason import Reason


class Opened(Reason, frozen=True):
    words = "The log, and undo, start here"


class Begun(Reason, frozen=True):
    words = "The campaign begins"


class Edited(Reason, frozen=True):
    words = "The save was edited outside Emberwatch"


class ClockSet(Reason, frozen=True):
    at: int
    words = "The clock reads {at:clock}"


class Undid(Reason, frozen=True):
    step: str
    words = "Undid: {step}"


class Redid(Reason, frozen=True):
    step: str
    words = "Redid: {step}"


class Rewound(Reason, frozen=True):
    entry: int
    words = "Rewound to entry {entry}"


class Reverted(Reason, frozen=True):
    entry: int
    line: str
    words = "Reverted entry {entry}, {line}"


class Corrected(Reason, frozen=True):
    entry: int
    line: str  # the new one
    words = "Corrected entry {entry} to {line}"
    step_name = "correcting entry {entry}"


class SamePresent(Reason, frozen=True):
    words = "The campaign stands as it did, and only its story changes"


class Differs(Reason, frozen=True):
    what: str
    words = "{what} changed"


class NoFight(Reason, frozen=True):
    words = "No fight is on"


class NowIncluded(Reason, frozen=True):
    entries: str
    names: str
    words = "Now included in {entries}: {names}"


class NowShown(Reason, frozen=True):
    secrets: str
    words = "Now shown to the players: {secrets}"


class CheckpointSet(Reason, frozen=True):
    name: str
    entry: int
    words = 'Checkpoint "{name}" at entry {entry}'


class NoCheckpoints(Reason, frozen=True):
    words = "There are no checkpoints"


class Nothing(Reason, frozen=True):
    words = "Nothing changed"
    is_detail = True
