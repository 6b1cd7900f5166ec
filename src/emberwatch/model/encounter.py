"""A prepared encounter: creatures kept off the roster until they are wanted."""

from emberwatch.model.character import Character
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.value import Value


class Troop(Value, frozen=True):
    """One creature, and how many of it there are."""

    creature: Character
    count: NumberOrDice = 1

    @property
    def name(self) -> str:
        return self.creature.name

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


class Encounter(Value, frozen=True, cache_hash=True):
    name: str
    troops: tuple[Troop, ...] = ()
    note: str = ""

    @property
    def creatures(self) -> tuple[Character, ...]:
        """Returns one creature of each kind."""
        return tuple(troop.creature for troop in self.troops)

    @property
    def outline(self) -> str:
        return ", ".join(map(str, self.troops)) or "nobody yet"
