"""What a table should say: the schema writes this, and the editor puts it into the text."""

from dataclasses import dataclass
from typing import Any

Data = dict[str, Any]  # a value of None means that the key must be absent

STALE = object()  # in place of an old value, it has the key rewritten whatever the new value is


@dataclass(frozen=True)
class Default:
    """A value that goes without saying. Its key is kept up to date if it is there, but never added."""

    value: object


class Shorthand(Data):
    """A table that one value can stand for, as `3` does for `{ left = 3 }`."""

    def __init__(self, table: Data, value: object) -> None:
        super().__init__(table)
        self.value = value


def is_needed(value: object) -> bool:
    """Returns whether a key must be written to give it this value."""
    if isinstance(value, dict) and any(isinstance(each, Default) for each in value.values()):
        return any(map(is_needed, value.values()))
    return value is not None and not isinstance(value, Default)
