"""One `[[encounter]]` of a save, and each `[[encounter.creature]]` in it, in both directions."""

from collections.abc import Callable
from typing import Any

from emberwatch import notation
from emberwatch.model import limits
from emberwatch.model.character import Side
from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import N
from emberwatch.rules import validation
from emberwatch.storage.format import character_format
from emberwatch.storage.format.reading import Table, as_written, entries, typed
from emberwatch.storage.toml.merge import Data, unless

CREATURE = "creature"
KEYS = ("name", "note", CREATURE)
CREATURE_KEYS = ("count", *character_format.KEYS)


def read_all(value: object, notices: list[str]) -> tuple[Encounter, ...]:
    return _tables(value, "encounter", limits.ENCOUNTERS, lambda data: read(data, notices))


def read(data: object, notices: list[str]) -> Encounter:
    table = Table(data, KEYS)
    creatures = table.get(CREATURE, as_written, [])
    encounter = Encounter(
        table.need("name", typed(notation.label)),
        _tables(creatures, "encounter.creature", limits.TROOPS, lambda each: read_troop(each, notices)),
        table.get("note", typed(notation.note), ""),
    )
    validation.check_encounter(encounter)
    return encounter


def read_troop(data: object, notices: list[str]) -> Troop:
    """A character with a `count`, and a foe unless it says otherwise."""
    count = Table(data, CREATURE_KEYS).get("count", typed(notation.number, 1, limits.ENCOUNTER_SIZE), 1)
    written = {key.lower(): value for key, value in entries(data).items() if key.lower() != "count"}
    return Troop(character_format.read({"side": Side.FOE.value, **written}, notices), count)


def write_head(encounter: Encounter) -> Data:
    """All but its creatures."""
    return {"name": encounter.name, "note": unless("", encounter.note)}


def write_troop(troop: Troop) -> Data:
    return {
        "name": troop.name,
        "count": unless(1, troop.count),
        **character_format.write(troop.creature),
        "side": unless(Side.FOE.value, troop.creature.side.value),
    }


def _tables(value: object, header: str, most: int, read_one: Callable[[Any], N]) -> tuple[N, ...]:
    what = header.rpartition(".")[2]
    if not isinstance(value, list):
        raise Refusal(f"Start each {what} with [[{header}]], in double brackets.")
    if len(value) > most:
        raise Refusal(f"There are {len(value)}, and the limit is {most} {what}s.")
    by_name: dict[str, N] = {}
    for position, data in enumerate(value, start=1):
        name = data.get("name") if isinstance(data, dict) else None
        with concerning(f"{what} {quoted(name) if isinstance(name, str) else position}"):
            item = read_one(data)
        if by_name.setdefault(fold(item.name), item) is not item:
            raise Refusal(f"Two {what}s are called {quoted(item.name)}. Rename one.")
    return tuple(by_name.values())
