"""One term of dice: `d20`, `3D6`, `d%`, `4d6kh3`, `4d6dl1`, `d6!`."""

import re
from typing import NamedTuple

from emberwatch.model import limits
from emberwatch.model.dice import Roller
from emberwatch.model.refusal import Refusal
from emberwatch.notation.numbers import number

PATTERN = (
    r"(?:(?P<count>\d+) ?)?d ?(?P<sides>\d+|%)(?P<explodes> ?!)?"
    r"(?: ?(?P<choice>k[hl]?|d[hl])(?![a-z])(?: ?(?P<chosen>\d+))?)?"
)
EXPLOSIONS = 20  # the most times that one die is rolled again


class Dice(NamedTuple):
    number: int
    sides: int
    explodes: bool
    keeping: int
    highest: bool

    @classmethod
    def read(cls, found: re.Match[str]) -> "Dice":
        count = number(found["count"] or "1", 1, limits.DICE)
        sides = 100 if found["sides"] == "%" else number(found["sides"], 1, limits.SIDES)
        if found["explodes"] and sides == 1:
            raise Refusal("A die of one side would explode for ever.")
        choice, keeping = (found["choice"] or "").lower(), count
        if choice.startswith("k"):
            keeping = number(found["chosen"] or "1", 1, count)
        elif choice:
            keeping -= number(found["chosen"] or "1", 1)
            if keeping < 1:
                raise Refusal("That drops every die.")
        return cls(count, sides, bool(found["explodes"]), keeping, highest=choice not in ("kl", "dh"))

    def throw(self, roller: Roller) -> tuple[int, str]:
        """Returns the total, and every die as it fell, with dropped ones in brackets: `[6+2, 4, (1)]`."""
        fallen = [self._faces(roller) for _ in range(self.number)]
        ranked = sorted(range(self.number), key=lambda index: sum(fallen[index]), reverse=self.highest)
        kept = set(ranked[: self.keeping])
        each = ("+".join(map(str, faces)) for faces in fallen)
        shown = (die if index in kept else f"({die})" for index, die in enumerate(each))
        return sum(sum(fallen[index]) for index in kept), f"[{', '.join(shown)}]"

    def _faces(self, roller: Roller) -> list[int]:
        faces = [roller.roll(self.sides)]
        while self.explodes and faces[-1] == self.sides and len(faces) <= EXPLOSIONS:
            faces.append(roller.roll(self.sides))
        return faces
