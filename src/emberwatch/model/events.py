"""What happened, to whom, and what it changed."""

from enum import StrEnum
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, TypeVar

from emberwatch.model import why
from emberwatch.model.reason import Reason
from emberwatch.model.value import Value

R = TypeVar("R", bound=Reason)

REASONS = [it for it in vars(why).values() if isinstance(it, type) and hasattr(it, "words")]
if TYPE_CHECKING:
    AnyReason = Reason
else:
    AnyReason = reduce(or_, REASONS)  # msgspec decodes a union by its tags, but not a base class


class Measure(StrEnum):
    """A number that an event can change. History stores these values."""

    HP = "HP"
    STAMINA = "Stamina"
    RANK = "Rank"
    FATIGUE = "Fatigue"
    VIT = "VIT"
    MAX_VIT = "Maximum VIT"
    READY = "Ready"
    USED = "Used"
    MAGIC = "Magic"
    COMMITTED = "Committed"
    ABILITY = "Ability"
    COUNTER = "counter"


DICE_PILES = Measure.READY, Measure.USED, Measure.MAGIC, Measure.COMMITTED


class Change(Value, frozen=True):
    """One number before and after an event. A counter that does not exist is None."""

    measure: Measure
    before: int | None
    after: int | None
    name: str = ""  # of the Ability or the counter

    @property
    def title(self) -> str:
        return self.name or self.measure.value

    @property
    def label(self) -> str | None:
        return self.name if self.measure is Measure.COUNTER else None


class Event(Value, frozen=True):
    reasons: tuple[AnyReason, ...] = ()
    who: str | None = None
    changes: tuple[Change, ...] = ()
    # As things stood then.
    foe: bool = False
    hidden: bool = False
    at: int | None = None  # the clock, for what fell inside a longer stretch of time
    who_id: str = ""

    def reason(self, kind: type[R]) -> R | None:
        """Returns its first reason of this kind."""
        return next((reason for reason in self.reasons if isinstance(reason, kind)), None)

    def has(self, *kinds: type[Reason]) -> bool:
        """Returns whether it gives a reason of any of these kinds."""
        return any(isinstance(reason, kinds) for reason in self.reasons)


class Seen(Value, frozen=True):
    """What the players could see of one step, as it happened."""

    events: tuple[Event, ...] = ()
    withdrawn: tuple[tuple[str, str], ...] = ()  # each bearer's id, and a label that the step made secret
    aliases: tuple[tuple[str, str], ...] = ()  # each name in the step that had an alias, and that alias
