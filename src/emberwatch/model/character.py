"""A character: one sheet or both, and what else the referee tracks on them."""

from enum import StrEnum, auto
from typing import Final, Literal

from emberwatch.model.cue import NO_PROGRESS, Cue, CueProgress
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.health_sheet import Ability, Health
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.resting import Stretch
from emberwatch.model.secrecy import Secrecy
from emberwatch.model.stat_block import Attack, Stat
from emberwatch.model.value import Value
from emberwatch.model.vitality_sheet import State, Vitality

EACH: Final = "each"  # of a shared supply: one a day for every member who is present (S1)
DailyAmount = int | Literal["each"]


class Side(StrEnum):
    PARTY = auto()
    FOE = auto()


class Sheet(StrEnum):
    HEALTH = auto()
    VITALITY = auto()


class Condition(Value, frozen=True):
    """A named state that lasts for rounds, for minutes, until a rest, or else until it is cleared."""

    name: str
    rounds: int | None = None
    turn: str | None = None  # whose turns count the rounds
    through_turn: bool = False  # ends as that last turn ends, not as it starts
    minutes: int | None = None
    until: str | None = None  # one of rest_kinds.TRIGGERS
    ended: bool = False  # waiting in the Due list
    secret: Secrecy = None
    elapsed: int = 0  # minutes outside a fight, for one that counts rounds (G5)
    value: int | None = None  # as in Frightened 2
    each: str = ""  # what comes due on each of the bearer's turns
    due: int | bool = 0  # the turns for which that text is owed; release 2 stored True for one
    last_round: int | None = None  # in which it covers its bearer's turn, once the order has changed (G11)


class Counter(Value, frozen=True):
    name: str
    left: int
    most: int | None = None
    refill: str | None = None  # one of rest_kinds.TRIGGERS
    secret: Secrecy = None
    daily: DailyAmount = 0  # used at each midnight
    short: int = 0  # what those midnights lacked; waiting in the Due list
    note: str = ""  # what it is, for whoever can see it
    use: str = ""  # what using one deals, read as a condition's `each` is

    @property
    def description(self) -> str:
        """Returns its note and its use, as in `Red and fizzy · heal 2d4`."""
        return " · ".join(filter(None, (self.note, self.use)))

    def __str__(self) -> str:
        return f"{self.left}" if self.most is None else f"{self.left}/{self.most}"


class Absence(Value, frozen=True):
    rest: RestKind | None = None  # that they take elsewhere
    elapsed: int = 0  # minutes towards the next such rest


class Character(Value, frozen=True):
    name: str
    side: Side = Side.PARTY
    health: Health | None = None
    vitality: Vitality | None = None
    dead: bool = False
    hidden: bool = False
    note: str = ""
    conditions: tuple[Condition, ...] = ()
    counters: tuple[Counter, ...] = ()
    alias: str = ""  # the only name that the players see
    stats: tuple[Stat, ...] = ()
    attacks: tuple[Attack, ...] = ()
    group: str = ""  # all who have the same one share a turn (G8)
    away: Absence | None = None
    fights: bool = True  # a mule does not, unless it is named
    encounter: str = ""  # from which they were deployed
    id: str = ""  # lasts through renames; templates and prepared creatures have none
    stretch: Stretch | None = None  # of rest, for as long as more could be added to it
    cues: tuple[Cue, ...] = ()
    cue_progress: CueProgress = NO_PROGRESS
    count: NumberOrDice | None = None  # of a template: how many appear, if not one

    def has(self, sheet: Sheet) -> bool:
        return (self.health if sheet is Sheet.HEALTH else self.vitality) is not None

    def health_sheet(self) -> Health:
        if self.health is None:
            raise Refusal(f"{self.name} has no Health sheet. Setting CON=d10 gives one.")
        return self.health

    def sheet_with_abilities(self) -> Health:
        if (sheet := self.health_sheet()).is_hp_alone:
            raise Refusal(f"{self.name} has HP alone: no Abilities or Stamina. CON=d10 gives them.")
        return sheet

    def vitality_sheet(self) -> Vitality:
        if self.vitality is None:
            raise Refusal(f"{self.name} has no Vitality sheet. Setting max_vit=5 gives one.")
        return self.vitality

    def require_living(self) -> None:
        if self.dead:
            raise Refusal(f"{self.name} is dead. To overrule that, undo it or set dead=no.")

    def require_present(self) -> None:
        if self.away:
            raise Refusal(f"{self.name} is away. Bring them back first.")

    @property
    def joins_fights(self) -> bool:
        """Returns whether they join a fight without being named."""
        return self.fights and not self.away

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.health.abilities if self.health else ()

    @property
    def known_as(self) -> str:
        """Returns what the players call them."""
        return self.alias or self.name

    @property
    def is_in_sight(self) -> bool:
        """Returns whether the players see them."""
        return not self.hidden and not (self.is_foe and self.away)

    @property
    def is_foe(self) -> bool:
        return self.side is Side.FOE

    @property
    def tires(self) -> bool:
        """Returns whether they gain fatigue. Foes never do (F4), nor does anyone with HP alone (H6)."""
        return bool(self.abilities) and not self.is_foe

    @property
    def state(self) -> State:
        return self.vitality.state if self.vitality else State.ACTIVE

    @property
    def is_down(self) -> bool:
        return self.state is not State.ACTIVE or (self.health is not None and self.health.hp == 0)

    @property
    def is_out(self) -> bool:
        """Returns whether they are dead or a beaten foe, and so take no turns and raise no reminders (G2)."""
        return self.dead or (self.is_foe and self.is_down)

    @property
    def running_conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if not condition.ended)
