"""Declaring the keys of a table, from which it is both read and written."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec import NODEFAULT, Struct, structs

from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.model.text import fold, quoted
from emberwatch.storage.save.data import Data, Default, Shorthand
from emberwatch.storage.save.schema import codecs
from emberwatch.storage.save.schema.codecs import Codec

T = TypeVar("T")


@dataclass(frozen=True)
class SaveKey:
    """One key. Most need only a name and a codec: the model's field of that name gives the rest."""

    name: str
    codec: Codec[Any]
    field: str = ""  # of the model, where that is not `name`
    _: KW_ONLY
    default: Any = NODEFAULT  # where it is not the field's; or a function of the whole value
    get: Callable[[Any], Any] | None = None  # takes it from the whole value, where it is not just the field
    always: bool = False  # written even at its default

    @property
    def stored_as(self) -> str:
        return self.field or self.name


@dataclass(frozen=True)
class Embedded:
    """A field whose own keys stand among its owner's, as a sheet's do among a character's."""

    field: str
    record: "Record[Any]"


@dataclass(frozen=True)
class Tables:
    """A field that is a list of `[[tables]]`."""

    name: str
    record: "Record[Any]"
    field: str
    noun: str  # for one of them, in a message
    most: int

    def read(self, tables: object, parent: str) -> tuple[Any, ...]:
        if not isinstance(tables, list):
            raise Refusal(f"Start each {self.noun} with [[{parent}{self.name}]], in double brackets.")
        if len(tables) > self.most:
            raise Refusal(f"There are {len(tables)}, and the limit is {self.most} {self.noun}s.")
        items = []
        for position, table in enumerate(tables, start=1):
            try:
                items.append(self.record.read(table, f"{parent}{self.name}."))
            except Refusal:
                name = table.get("name") if isinstance(table, dict) else None
                with concerning(f"{self.noun} {quoted(name) if isinstance(name, str) else position}"):
                    raise
        return tuple(items)


class Record(Generic[T]):
    """A table with known keys, in any letter case, that holds one value of the model.

    `build` makes the value from what was read, by field, where the model's constructor will not do.
    A table that holds only its `shorthand` key may be written as that key's value.
    With `keeps_defaults`, a key that returns to its default is updated rather than taken out.
    """

    def __init__(
        self,
        model: type[T],
        *members: SaveKey | Embedded | Tables,
        build: Callable[..., Any] | None = None,
        shorthand: str = "",
        keeps_defaults: bool = False,
    ) -> None:
        self.model = model
        self._build = build or model
        self._shorthand = shorthand
        self._keeps_defaults = keeps_defaults
        defaults = {it.name: it.default for it in structs.fields(model)} if issubclass(model, Struct) else {}
        self.members = [_completed(it, defaults) if isinstance(it, SaveKey) else it for it in members]
        self.lists = [it for it in self.members if isinstance(it, Tables)]
        self._parts = [it for it in self.members if isinstance(it, Embedded)]
        self._keys = {it.name: it for it in self.members if isinstance(it, SaveKey)}
        # What the model's constructor cannot fill in.
        self._needed = [
            it for it in self._keys.values() if it.default is NODEFAULT or _has_own_default(it, defaults)
        ]
        self.names: dict[str, None] = {}
        for it in self.members:
            self.names |= it.record.names if isinstance(it, Embedded) else {it.name: None}

    @property
    def codec(self) -> Codec[T]:
        return Codec(self.read, self.write)

    def by_name(self, **options: Any) -> Codec[tuple[T, ...]]:
        """Returns the codec of a table that holds one of these under each name."""
        name = attrgetter("name")
        return codecs.named(
            lambda key, data: self.read(data, name=key), lambda it: (name(it), self.write(it)), **options
        )

    def read(self, data: object, header: str = "", /, **given: object) -> T:
        if self._shorthand and not isinstance(data, dict):
            key = self._keys[self._shorthand]
            return self._read_keys({}, header, given | {key.stored_as: key.codec.read(data)})
        if not isinstance(data, dict) or not data.keys() <= self.names.keys():
            data = codecs.lower_keys(codecs.entries(data))
            if strays := [name for name in data if name not in self.names]:
                raise unknown(strays[0], "a key that belongs here", self.names)
        return self._read_keys(data, header, given)

    def write(self, value: T) -> Data:
        """Returns every key but its lists, which are edited table by table."""
        data: Data = {}
        for member in self.members:
            if isinstance(member, SaveKey):
                data[member.name] = self._write_key(member, value)
            elif isinstance(member, Embedded):
                part = getattr(value, member.field)
                data |= dict.fromkeys(member.record.names) if part is None else member.record.write(part)
        if self._shorthand and [name for name in data if data[name] is not None] == [self._shorthand]:
            return Shorthand(data, data[self._shorthand])
        return data

    def _read_keys(self, table: Data, header: str, values: Data) -> T:
        for name, written in table.items():
            if key := self._keys.get(name):
                try:
                    values[key.stored_as] = key.codec.read(written)
                except Refusal:
                    with concerning(name):
                        raise
        for key in self._needed:
            if values.setdefault(key.stored_as, key.default) is NODEFAULT:
                raise Refusal(f"The key {key.name} is missing.")
        for part in self._parts:
            values[part.field] = part.record._read_keys(table, header, {})
        for tables in self.lists:
            values[tables.field] = tables.read(table.get(tables.name, []), header)
        value: T = self._build(**values)
        return value

    def _write_key(self, key: SaveKey, owner: T) -> object:
        value = key.get(owner) if key.get else getattr(owner, key.stored_as)
        if value is None:
            return None
        if key.always or value != (key.default(owner) if callable(key.default) else key.default):
            return key.codec.write(value)
        written = key.codec.write(value) if self._keeps_defaults else None
        return None if written in (None, "") else Default(written)


def check_names_differ(names: Iterable[str], noun: str) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"Two {noun}s are called {quoted(name)}. Rename one.")
        seen.add(fold(name))


def _completed(key: SaveKey, defaults: Data) -> SaveKey:
    return replace(key, default=defaults.get(key.stored_as, NODEFAULT)) if key.default is NODEFAULT else key


def _has_own_default(key: SaveKey, defaults: Data) -> bool:
    """Returns whether its default differs from the model's. None, or a function, is left for `build`."""
    return not (key.default is None or callable(key.default) or key.default == defaults.get(key.stored_as))
