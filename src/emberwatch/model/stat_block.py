"""What a referee writes down about a creature, beside its sheets."""

from enum import StrEnum, auto

from emberwatch.model.value import Value


class Stat(Value, frozen=True):
    """A fact to show, such as Armour 2. No rule reads it, unless the table's `soak` names it."""

    name: str
    text: str


class Harm(StrEnum):
    DAMAGE = auto()
    WOUNDS = auto()

    @property
    def noun(self) -> str:
        return "damage" if self is Harm.DAMAGE else "Wounds"


class Attack(Value, frozen=True):
    """A named roll with a cost (G9)."""

    name: str
    dice: str  # an amount, as it was typed. It may name Abilities
    ad: int = 0
    stamina: int = 0
    deals: Harm | None = None  # None leaves it to the owner's sheets
