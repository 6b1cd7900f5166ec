"""How the bestiary is read differently from a save: a template that names no side is a foe."""

from typing import Any

from emberwatch.model.character import Character, Side
from emberwatch.storage.format import versions


def with_sides(templates: tuple[Character, ...], data: dict[str, Any]) -> tuple[Character, ...]:
    """Release 1 kept a party member with no `side`, so whatever it could have written stays in the party."""
    top = {key.lower(): value for key, value in data.items()}
    is_old = str(top.get("format")) == str(versions.OLDEST)

    def is_as_read(table: dict[str, Any]) -> bool:
        return names_a_side(table) or (is_old and versions.needed_by({"character": table}) == versions.OLDEST)

    written = zip(templates, top.get("character", []), strict=True)
    return tuple(each if is_as_read(table) else each.but(side=Side.FOE) for each, table in written)


def names_a_side(table: dict[str, Any]) -> bool:
    return "side" in map(str.lower, table)
