"""A fight in progress: its order, and how far the round has got."""

from collections.abc import Callable, Mapping
from decimal import Decimal

from emberwatch.model.value import Value


class Marker(Value, frozen=True):
    """The round and the turn, as the players' screen shows them."""

    round: int
    turn: str
    sharing: frozenset[str] = frozenset()  # the others who are seen to take that turn

    @property
    def acting(self) -> frozenset[str]:
        return self.sharing | {self.turn}


class Fight(Value, frozen=True):
    """The order of a fight, and who has had this round's turn, so that none is skipped or repeated (G3)."""

    order: tuple[str, ...]
    turn: str
    round: int = 1
    done: frozenset[str] = frozenset()
    delayed: frozenset[str] = frozenset()  # their turn has started, and they take the rest of it later
    shown: Marker | None = None  # while someone hidden acts, if the order does not imply it
    sharing: frozenset[str] = frozenset()  # the others whose turn it is, as in a group (G8)
    initiative: tuple[tuple[str, Decimal], ...] = ()  # of those in the order who have one, sorted by name

    @property
    def acting(self) -> list[str]:
        """Returns all whose turn it is."""
        if not self.sharing:
            return [self.turn]
        return [name for name in self.order if name == self.turn or name in self.sharing]

    @property
    def waiting(self) -> list[str]:
        started = self.done | self.sharing | {self.turn}
        return [name for name in self.order if name not in started]

    @property
    def started(self) -> frozenset[str]:
        """Returns all whose turn has begun this round, whether or not it is over."""
        return self.done | self.delayed | self.sharing | {self.turn}

    @property
    def scores(self) -> dict[str, Decimal]:
        return dict(self.initiative)

    def with_scores(self, scores: Mapping[str, Decimal]) -> "Fight":
        return self.but(initiative=tuple(sorted((it, scores[it]) for it in self.order if it in scores)))

    def renamed(self, now: Callable[[str], str]) -> "Fight":
        return self.but(
            order=tuple(map(now, self.order)),
            turn=now(self.turn),
            done=frozenset(map(now, self.done)),
            delayed=frozenset(map(now, self.delayed)),
            sharing=frozenset(map(now, self.sharing)),
        ).with_scores({now(name): score for name, score in self.initiative})
