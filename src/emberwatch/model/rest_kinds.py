"""The four rests, and all about them that no house rule changes."""

from enum import StrEnum, auto

from emberwatch.model.clock import DAY, HOUR, span

SHORTEST_REST = 10  # minutes
SHORT_REST = 30  # unless the referee says otherwise (R4)
RESPITE = DAY
HEALING_REST = 8 * HOUR  # the least that heals Vitality Wounds
HEALING_SPAN = span(HEALING_REST)  # for messages
DAWN = 6 * HOUR  # when a night's sleep ends (T3)
LATEST_LIE_IN = 6 * HOUR  # the most that a Long Rest runs on in order to count (R6)


class RestKind(StrEnum):
    """A kind of rest. They are in order, from the least to the best."""

    SHORT = auto()
    UNSAFE = auto()
    SAFE = auto()
    RESPITE = auto()

    @property
    def full_name(self) -> str:
        return FULL_NAMES[self]

    @property
    def is_long(self) -> bool:
        return self in (RestKind.UNSAFE, RestKind.SAFE)

    def named(self, vitality_only: bool) -> str:
        """Returns its title, which differs in the Vitality book (V5)."""
        if vitality_only:
            return "Breather" if self is RestKind.SHORT else "Rest"
        return self.full_name

    def at_least(self, other: "RestKind") -> bool:
        return LADDER.index(self) >= LADDER.index(other)


LADDER = tuple(RestKind)
FULL_NAMES = {
    RestKind.SHORT: "Short Rest",
    RestKind.UNSAFE: "Unsafe Long Rest",
    RestKind.SAFE: "Safe Long Rest",
    RestKind.RESPITE: "Respite",
}
INJURIES_MENDED = {RestKind.SHORT: 0, RestKind.UNSAFE: 0, RestKind.SAFE: 1, RestKind.RESPITE: 2}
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
