"""A fight in progress: its order, and how far the round has got."""

from emberwatch.model.value import Value


class Marker(Value, frozen=True):
    """The round and the turn, as the players' screen shows them."""

    round: int
    turn: str


class Fight(Value, frozen=True):
    """Remembers who has had this round's turn, so that no change of order skips or repeats one (G3)."""

    order: tuple[str, ...]
    turn: str
    round: int = 1
    done: frozenset[str] = frozenset()
    delayed: frozenset[str] = frozenset()  # their turn has started, and they take the rest of it later
    shown: Marker | None = None  # while someone hidden acts, if the order does not imply it

    @property
    def waiting(self) -> list[str]:
        return [name for name in self.order if name != self.turn and name not in self.done]
