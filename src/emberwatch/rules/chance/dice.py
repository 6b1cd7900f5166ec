"""Dice whose every fall follows from a key, so that they fall alike however often they are asked."""

from hashlib import blake2b

from emberwatch.model.dice import Roller

SEEDS = 999_999_999


def new_seed(roller: Roller) -> int:
    return roller.roll(SEEDS)


class KeyedRoller:
    """Rolls by hashing. A long journey needs thousands of these, and a `Random` is slow to seed."""

    def __init__(self, *key: object) -> None:
        self._key = repr(key)
        self._rolled = 0

    def roll(self, sides: int) -> int:
        self._rolled += 1
        digest = blake2b(f"{self._key}{self._rolled}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1
