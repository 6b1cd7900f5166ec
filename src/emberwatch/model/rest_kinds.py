"""The four rests: what each needs and what it gives."""

from enum import StrEnum, auto
from typing import NamedTuple

from emberwatch.model.clock import DAY, HOUR

SHORT_RESTS = 3  # between Long Rests
HEALING_REST = 8 * HOUR  # the least that heals Vitality Wounds
DAWN = 6 * HOUR  # when a night's sleep ends (T3)
LATEST_LIE_IN = 6 * HOUR  # the most that a Long Rest runs on in order to count (R6)


class Recovery(NamedTuple):
    title: str
    needs: int
    usual: int
    hp_halves: int
    stamina_thirds: int  # with none, the minimum of 1 applies
    injuries: int


class RestKind(StrEnum):
    """A kind of rest. They are in order, from the least to the best."""

    SHORT = auto()
    UNSAFE = auto()
    SAFE = auto()
    RESPITE = auto()

    @property
    def recovery(self) -> Recovery:
        return RECOVERY[self]

    @property
    def is_long(self) -> bool:
        return self in (RestKind.UNSAFE, RestKind.SAFE)

    def named(self, vitality_only: bool) -> str:
        """Returns its title, which differs in the Vitality book (V5)."""
        if vitality_only:
            return "Breather" if self is RestKind.SHORT else "Rest"
        return self.recovery.title

    def at_least(self, other: "RestKind") -> bool:
        return LADDER.index(self) >= LADDER.index(other)


LADDER = tuple(RestKind)
RECOVERY = {
    RestKind.SHORT: Recovery("Short Rest", 10, 30, hp_halves=1, stamina_thirds=0, injuries=0),
    RestKind.UNSAFE: Recovery("Unsafe Long Rest", 6 * HOUR, 6 * HOUR, 2, stamina_thirds=1, injuries=0),
    RestKind.SAFE: Recovery("Safe Long Rest", 6 * HOUR, 6 * HOUR, 2, stamina_thirds=2, injuries=1),
    RestKind.RESPITE: Recovery("Respite", DAY, DAY, hp_halves=2, stamina_thirds=3, injuries=2),
}
LONG_REST = RestKind.UNSAFE.recovery.needs
RESPITE = RestKind.RESPITE.recovery.needs
ORDINARY_NIGHT = RestKind.UNSAFE  # of someone who is left out or away (F4, A1)

# What a condition waits for, or a counter refills on: that rest or a better one.
TRIGGERS = {
    "short": RestKind.SHORT,
    "long": RestKind.UNSAFE,
    "safe": RestKind.SAFE,
    "respite": RestKind.RESPITE,
}
RESTS_ELSEWHERE = LADDER[1:]  # that someone away can take (A1)
# Those that are offered where the Vitality book alone applies (V5).
VITALITY_KINDS = (RestKind.SHORT, RestKind.SAFE)
VITALITY_TRIGGERS = ("short", "long")
TRIGGERED_BY = {
    kind: frozenset(word for word, least in TRIGGERS.items() if kind.at_least(least)) for kind in RestKind
}
