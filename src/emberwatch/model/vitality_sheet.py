"""The Vitality sheet, and all that follows from what is written on it."""

from enum import StrEnum, auto
from functools import cache

from emberwatch.model.secrecy import Secrecy
from emberwatch.model.value import Value

MOST_DICE = 10
VITALS = 5
MOST_VITAL = 10
PILES = "ready", "used", "magic", "committed", "wounded"  # where a die can be: each is an attribute
SIZES = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "huge": 1}
VIT_FROM_TOTAL = {22: 10, 18: 9, 15: 8, 12: 7, 10: 6, 7: 5, 6: 4, 5: 3}


class State(StrEnum):
    ACTIVE = auto()
    UNCONSCIOUS = auto()
    CRITICAL = auto()
    DYING = auto()


class Effect(Value, frozen=True):
    """Magic that is kept going by committed Magic Dice."""

    name: str
    dice: int
    secret: Secrecy = None


class Vitality(Value, frozen=True):
    basis: tuple[int, ...] | int  # the five Core Vitals, or Maximum VIT given directly
    size: str = "medium"
    wounds: int = 0  # VIT lost; below 0 when healed past the maximum
    used: int = 0
    magic: int = 0
    effects: tuple[Effect, ...] = ()  # oldest first
    pool: int | None = None  # None until the referee enters it (V7)
    gasp_due: bool = False
    rolled: bool = False  # this turn's Recovery Roll is settled

    @property
    def max_vit(self) -> int:
        return self.basis if isinstance(self.basis, int) else _max_vit(sum(self.basis), self.size)

    @property
    def vit(self) -> int:
        return self.max_vit - self.wounds

    @property
    def committed(self) -> int:
        return sum(effect.dice for effect in self.effects)

    @property
    def ready(self) -> int:
        return max(self.vit, 0) - self.used - self.magic - self.committed

    @property
    def wounded(self) -> int:
        return max(0, min(self.wounds, self.max_vit))

    @property
    def state(self) -> State:
        if self.vit >= 0:
            return State.ACTIVE if self.vit else State.UNCONSCIOUS
        return State.DYING if self.pool == 0 else State.CRITICAL


@cache
def _max_vit(total: int, size: str) -> int:
    vit = next(vit for least, vit in VIT_FROM_TOTAL.items() if total >= least)
    return max(1, min(MOST_DICE, vit + SIZES[size]))
