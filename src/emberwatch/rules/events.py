"""What happened and why, as data. History stores these, and `reports.words` puts them into sentences."""

from enum import StrEnum, auto
from typing import NamedTuple

from emberwatch.rules.character import Character
from emberwatch.rules.value import Value


class Why(StrEnum):
    # The roster
    ADDED = auto()
    HEALTHY_D6 = auto()
    REMOVED = auto()
    RENAMED = auto()
    NOTED = auto()
    OVERRULED = auto()
    HIDDEN = auto()
    REVEALED = auto()
    DIED = auto()
    REVIVED = auto()
    DEFEATED = auto()
    KEPT = auto()
    FORGOTTEN = auto()
    TEMPLATE = auto()
    SET_UP = auto()
    # Health
    DAMAGE = auto()
    HEALING = auto()
    STAMINA_SPENT = auto()
    STAMINA_REGAINED = auto()
    SHORTFALL = auto()
    EXCESS = auto()
    ZERO_HP = auto()
    INJURY = auto()
    WOUNDED = auto()
    BELOW_D6 = auto()
    SECOND_D6 = auto()
    MENDED = auto()
    RANK = auto()
    RANK_APPROVED = auto()
    FATIGUE = auto()
    TO_BE_REDUCED = auto()
    NOT_TO_BE_REDUCED = auto()
    # Vitality
    SPENT = auto()
    TRANCE = auto()
    COMMITTED = auto()
    RELEASED = auto()
    EFFECT_LOST = auto()
    REFRESH = auto()
    WOUNDS = auto()
    RESTORED = auto()
    POOL = auto()
    GASP = auto()
    COLLAPSED = auto()
    # Rests and time
    REST = auto()
    RAN_ON = auto()
    COULD_BE = auto()
    RESTED = auto()
    NO_REST = auto()
    BROKEN = auto()
    UNSAFE = auto()
    TOO_EARLY = auto()
    SAME_PHASE = auto()
    THREE_SHORT = auto()
    FORCE_IT = auto()
    IDLE = auto()
    DENIED = auto()
    FORCED = auto()
    ADVISORY = auto()
    REDUCED = auto()
    AIDED = auto()
    NO_AID = auto()
    UNSAFE_FOR_INJURIES = auto()
    HEALED_BY_REST = auto()
    TOO_SHORT_TO_HEAL = auto()
    STILL_DOWN = auto()
    TIME = auto()
    SLEEPLESS = auto()
    NIGHTS = auto()
    DOWNTIME = auto()
    PLAN = auto()
    PLAN_STEP = auto()
    PLAN_EARLY = auto()
    FIT = auto()
    RECOVERED = auto()
    # Fights
    FIGHT = auto()
    INITIATIVE = auto()
    ROUND = auto()
    TURN = auto()
    RESUMED = auto()
    ROLL_DUE = auto()
    DELAYED = auto()
    ORDER = auto()
    JOINED = auto()
    LEFT = auto()
    FIGHT_OVER = auto()
    # Dice, conditions, counters and timers
    ROLL = auto()
    CHECK = auto()
    CONDITION = auto()
    EXPIRED = auto()
    CLEARED = auto()
    COUNTED = auto()
    TIMER = auto()
    TIMER_OUT = auto()
    TIMER_OFF = auto()
    SETTLED = auto()
    # History
    OPENED = auto()
    BEGUN = auto()
    EDITED = auto()
    CLOCK = auto()
    UNDID = auto()
    REDID = auto()
    REWOUND = auto()
    CHECKPOINT = auto()
    NO_CHECKPOINTS = auto()
    NOTHING = auto()


class Reason(Value, frozen=True):
    why: Why
    facts: tuple[int | str, ...] = ()


def because(why: Why, *facts: int | str) -> Reason:
    return Reason(why, facts)


class Change(Value, frozen=True):
    what: str
    before: str
    after: str


class Event(Value, frozen=True):
    reasons: tuple[Reason, ...] = ()
    who: str | None = None
    changes: tuple[Change, ...] = ()
    # As things stood then, which the players' recap needs long afterwards.
    foe: bool = False
    hidden: bool = False

    def reason(self, why: Why) -> Reason | None:
        return next((reason for reason in self.reasons if reason.why is why), None)


class Shelving(Value, frozen=True):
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
    shelvings: tuple[Shelving, ...] = ()


class Result(NamedTuple):
    """What a rule made of one character, and why. What changed is measured later, never claimed."""

    character: Character
    reasons: tuple[Reason, ...] = ()


def result(character: Character, *reasons: Reason | None) -> Result:
    return Result(character, tuple(reason for reason in reasons if reason))
