"""Rest that is under way: one character's stretch of it, and a command that has stopped partway."""

from enum import StrEnum, auto

from emberwatch.model.health_sheet import Cap
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.value import Value


class Terms(Value, frozen=True):
    """The referee's exceptions for one character."""

    aid: bool = False
    unsafe: bool = False
    broken: int | None = None
    recover: tuple[str, ...] = ()
    cap: Cap | None = None
    halved: bool = False
    denied: bool = False
    forced: bool = False
    restore: int | None = None  # None leaves it to the table's setup

    def healing(self, usual: int) -> int:
        return usual if self.restore is None else self.restore


class Meal(Value, frozen=True):
    """What one midnight used of a daily supply or counter."""

    name: str
    taken: int = 0
    lacked: int = 0
    sharers: int = 0  # how many had it in common from the store; 0 for a counter of their own


class Stretch(Value, frozen=True):
    """Someone's unbroken rest so far, and what it has given them (R13). Each Respite restarts the counts."""

    minutes: int = 0
    asleep: int = 0  # those of the minutes that were taken as a Long Rest or better
    safe: int = 0  # those that were taken in safety
    kind: RestKind | None = None  # what it has counted as
    hp: int = 0
    stamina: int = 0
    mended: tuple[str, ...] = ()  # an Ability for each Injury
    healed: int = 0  # Vitality Wounds
    refilled: tuple[str, ...] = ()  # counters
    meals: tuple[Meal, ...] = ()  # had in safety, and so given back if it becomes a Respite (S1)
    reduced: Cap | None = None  # the reduced recovery that it has used up
    terms: Terms = Terms()
    left: int = 0  # minutes still to come, if it was paused (R14)
    # It can go on only while the clock and a checksum of the sheets are as it left them.
    until: int = 0
    checksum: str = ""


class Routine(StrEnum):
    """The commands that rest the party."""

    REST = auto()
    PLAN = auto()
    NIGHTLY = auto()
    DOWNTIME = auto()


class Sleep(Value, frozen=True):
    """One rest at a set time."""

    start: int
    kind: RestKind
    minutes: int


class Rester(Value, frozen=True):
    id: str
    terms: Terms = Terms()


class Schedule(Value, frozen=True):
    """What a command that rests the party sets out to do."""

    routine: Routine
    kind: RestKind
    until: int
    resters: tuple[Rester, ...] = ()
    sleeps: tuple[Sleep, ...] = ()  # of a rest or a plan
    eat: bool = False  # daily supplies are used even in a Respite (S1)


class Pause(Value, frozen=True):
    """A schedule that has stopped for an event (R14)."""

    schedule: Schedule
    at: int
    tired: tuple[str, ...] = ()  # the ids of those whose fatigue Check its later sleeps must leave due (F2)
    had_a_fight: bool = False  # which ended a journey's night, but not the journey
