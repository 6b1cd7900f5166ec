"""Dice that record how they fell, and can fall the same way again."""

from collections import defaultdict, deque
from collections.abc import Iterable
from random import Random


class RecordingRoller:
    """Gives each kind of die the faces that it had in an earlier throw, in order, and then fresh ones."""

    def __init__(self, seed: int, earlier: Iterable[tuple[int, int]] = ()) -> None:
        self._random = Random(seed)
        self._earlier: defaultdict[int, deque[int]] = defaultdict(deque)
        for sides, face in earlier:
            self._earlier[sides].append(face)
        self.fallen: list[tuple[int, int]] = []  # the sides and the face of each

    def roll(self, sides: int) -> int:
        earlier = self._earlier[sides]
        face = earlier.popleft() if earlier else self._random.randint(1, sides)
        self.fallen.append((sides, face))
        return face
