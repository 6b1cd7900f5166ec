"""What players send from their phones, and what the referee calls on them for."""

from decimal import Decimal
from enum import StrEnum, auto

from emberwatch.model.text import counted
from emberwatch.model.value import Value


class Players(StrEnum):
    """What the phones may do."""

    WATCH = auto()
    ASK = auto()
    ACT = auto()  # their own spending applies at once, unless they are down


class ActionKind(StrEnum):
    """All that a player can do. History and the save store these by name."""

    SPEND = auto()
    SPEND_MAGIC = auto()
    TRANCE = auto()
    COMMIT = auto()
    RELEASE = auto()
    STAMINA = auto()
    COUNTER = auto()
    DAMAGE = auto()
    HEAL = auto()
    WOUND = auto()
    RESTORE = auto()
    INITIATIVE = auto()
    CHECK = auto()
    USE = auto()


SPENDING = (
    ActionKind.SPEND,
    ActionKind.SPEND_MAGIC,
    ActionKind.TRANCE,
    ActionKind.COMMIT,
    ActionKind.RELEASE,
    ActionKind.STAMINA,
    ActionKind.COUNTER,
)
ROLLS = ActionKind.INITIATIVE, ActionKind.CHECK
# Each follows "asks to".
WORDING = {
    ActionKind.SPEND: "spend {amount} AD{on}",
    ActionKind.SPEND_MAGIC: "spend {amount} MD{on}",
    ActionKind.TRANCE: "Trance {amount}",
    ActionKind.COMMIT: 'commit {amount} to "{name}"',
    ActionKind.RELEASE: 'release "{name}"',
    ActionKind.STAMINA: "spend {amount} Stamina",
    ActionKind.COUNTER: "use {amount} {name}",
    ActionKind.DAMAGE: "take {amount} damage",
    ActionKind.HEAL: "heal {amount} HP",
    ActionKind.WOUND: "take {wounds}",
    ActionKind.RESTORE: "regain {amount} VIT",
    ActionKind.INITIATIVE: "enter initiative {score}",
    ActionKind.CHECK: "enter {score} for {name}",
    ActionKind.USE: "use {name}{target}",
}


class PlayerAction(Value, frozen=True):
    kind: ActionKind
    amount: int = 0
    name: str = ""  # of an effect, a counter or a Check, or what dice bought
    score: Decimal = Decimal(0)  # what they rolled, for initiative or a Check
    on: str = ""  # on whom an item is used, as the players know them
    on_id: str = ""  # theirs, filled in as the tap is admitted

    @property
    def has_amount(self) -> bool:
        return self.kind not in (ActionKind.RELEASE, ActionKind.USE, *ROLLS)

    @property
    def has_a_half(self) -> bool:
        return self.has_amount and self.amount > 1

    @property
    def rolled_for(self) -> str:
        return self.name or self.kind

    def __str__(self) -> str:
        return WORDING[self.kind].format(
            amount=self.amount,
            wounds=counted(self.amount, "Wound"),
            name=self.name,
            on=f' on "{self.name}"' if self.name else "",
            score=self.score,
            target=f" on {self.on}" if self.on else "",
        )


class Status(StrEnum):
    WAITING = auto()
    APPLIED = auto()  # at once, with no word from the referee
    GRANTED = auto()
    HALVED = auto()
    CHANGED = auto()  # granted with another amount
    REFUSED = auto()
    LAPSED = auto()  # play moved on
    UNANSWERED = auto()  # no tap, but a call that lapsed


class Lapse(StrEnum):
    """Why a request or a call lapsed."""

    REFRESHED = auto()
    DIED = auto()
    REMOVED = auto()
    DELETED = auto()
    FIGHT_OVER = auto()
    LEFT_OUT = auto()
    OVERRULED = auto()
    CALLED_AGAIN = auto()
    REPLACED = auto()
    CALLED_OFF = auto()

    @property
    def words(self) -> str:
        return LAPSES[self]


# The player reads these too, so they name nobody.
LAPSES = {
    Lapse.REFRESHED: "the dice have Refreshed",
    Lapse.DIED: "the character has died",
    Lapse.REMOVED: "the character was removed",
    Lapse.DELETED: "it was deleted from the save",
    Lapse.FIGHT_OVER: "the fight is over",
    Lapse.LEFT_OUT: "the fight began without this character",
    Lapse.OVERRULED: "the order was set another way",
    Lapse.CALLED_AGAIN: "the roll was called again",
    Lapse.REPLACED: "another roll was called",
    Lapse.CALLED_OFF: "the roll was called off",
}


class PlayerRequest(Value, frozen=True):
    """One tap on a phone. It stays a while after it is answered, so that the phone learns how."""

    number: int  # what the referee's commands call it; a gap would show players a secret step
    who: str
    action: PlayerAction
    tap: str = ""  # the phone's own id for it, which a retry repeats
    status: Status = Status.WAITING
    given: int | None = None  # the amount, where it is not the one asked for
    lapse: Lapse | None = None

    @property
    def is_waiting(self) -> bool:
        return self.status is Status.WAITING

    @property
    def words(self) -> str:
        """Returns what was asked for, as in `spend 2 AD`, or called for, as in `roll CON`."""
        return f"roll {self.action.rolled_for}" if self.status is Status.UNANSWERED else str(self.action)

    def __str__(self) -> str:
        action = self.action
        if action.kind in ROLLS:
            return f"{self.who} rolled {action.score} for {action.rolled_for}"
        return f"{self.who} asks to {action}"


class RollCall(Value, frozen=True):
    """The rolls that the referee wants from one character."""

    name: str  # the character's
    check: str = ""
    wants_initiative: bool = False
    initiative: Decimal | None = None  # granted, and kept for the next fight
    vs: int | None = None  # the number that the Check is to reach, which the player is not told

    @property
    def less_initiative(self) -> "RollCall":
        return self.but(wants_initiative=False, initiative=None)
