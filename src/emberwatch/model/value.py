"""The base of every game value."""

from collections.abc import Iterable
from typing import ParamSpec, Protocol, TypeVar

import msgspec

from emberwatch.model.text import fold

Fields = ParamSpec("Fields")
V = TypeVar("V", covariant=True)


class Replaceable(Protocol[Fields, V]):
    """Lets mypy check the fields given to `but`.

    mypy gives every Struct a `__replace__` that lists its fields. `but` borrows that signature.
    """

    def __replace__(self, *args: Fields.args, **changes: Fields.kwargs) -> V: ...


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """An immutable, hashable value that is compared by content.

    History stores these, so field names are a format.
    """

    def but(self: Replaceable[Fields, V], /, *args: Fields.args, **changes: Fields.kwargs) -> V:
        """Returns a copy with these fields changed."""
        return self.__replace__(*args, **changes)


class Shift(Value, frozen=True):
    """A change to a number, given in place of its new value."""

    by: int


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def names(items: Iterable[Named]) -> list[str]:
    return [item.name for item in items]


def find(items: Iterable[N], name: str) -> N | None:
    wanted = fold(name)
    for item in items:  # a plain loop: every maximum and every command goes through here
        if fold(item.name) == wanted:
            return item
    return None


def put(items: tuple[N, ...], new: N) -> tuple[N, ...]:
    """Replaces the item of that name where it stands, or else adds it last."""
    old = find(items, new.name)
    return (*items, new) if old is None else tuple(new if item is old else item for item in items)


def drop(items: tuple[N, ...], name: str) -> tuple[N, ...]:
    return tuple(item for item in items if fold(item.name) != fold(name))
