"""Dice that record how they fell, and can fall the same way again."""

from collections.abc import Iterable
from random import Random


class RecordingRoller:
    """Gives the faces of an earlier throw for as long as the same dice are asked for, and then fresh ones."""

    def __init__(self, seed: int, earlier: Iterable[tuple[int, int]] = ()) -> None:
        self._random = Random(seed)
        self._earlier = iter(earlier)
        self.fallen: list[tuple[int, int]] = []  # the sides and the face of each

    def roll(self, sides: int) -> int:
        earlier_sides, face = next(self._earlier, (0, 0))
        if earlier_sides != sides:
            face = self._random.randint(1, sides)
        self.fallen.append((sides, face))
        return face
