"""Short digests that are the same for equal values, in any process.

An encoding will not do, as it shows whether a default was given or left out, and the order within a set.
"""

import hashlib
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct, structs

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character


def digest(value: object) -> str:
    text = value if isinstance(value, str) else _spelled(value)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _spelled(value: object) -> str:
    match value:
        case Campaign():
            return " ".join(map(_digest_of_field, structs.astuple(value)))
        case Character():
            return _digest_of_character(value)
        case Struct():
            return _spelled(structs.astuple(value))
        case tuple():
            return f"({','.join(map(_spelled, value))})"
        case frozenset():
            return _spelled(tuple(sorted(value)))
    return repr(str(value.normalize() if isinstance(value, Decimal) else value))


# A command changes few of these.
_digest_of_field = lru_cache(maxsize=64)(digest)


@lru_cache(maxsize=2 * limits.CHARACTERS)
def _digest_of_character(character: Character) -> str:
    return digest(repr(character))
