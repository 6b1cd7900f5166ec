"""One `[[character]]` of a save, in both directions."""

from emberwatch import notation
from emberwatch.model import clock
from emberwatch.model.character import Absence, Character, Side
from emberwatch.model.rest_kinds import RESTS_ELSEWHERE
from emberwatch.rules import validation
from emberwatch.storage.format import health_format, label_format, stat_block_format, vitality_format
from emberwatch.storage.format.reading import Table, flag, length, named, text, typed
from emberwatch.storage.toml.merge import Data, unless

SHEET_KEYS = (*health_format.KEYS, *vitality_format.KEYS)
KEYS = (
    *("name", "side", "dead", "hidden", "alias", "group", "note", "conditions", "counters"),
    *(*SHEET_KEYS, "stats", "attacks", "away", "fights"),
)


def read(data: object, notices: list[str]) -> Character:
    table = Table(data, KEYS)
    character = Character(
        table.need("name", typed(notation.name)),
        table.get("side", typed(notation.one_of, "a side", Side), Side.PARTY),
        health_format.read(table),
        vitality_format.read(table),
        table.get("dead", flag, False),
        table.get("hidden", flag, False),
        table.get("note", typed(notation.note), ""),
        table.get("conditions", label_format.read_conditions, ()),
        table.get("counters", named(label_format.read_counter), ()),
        alias=table.get("alias", typed(notation.alias), ""),
        group=table.get("group", _read_group, ""),
        stats=table.get("stats", stat_block_format.read_stats, ()),
        attacks=table.get("attacks", stat_block_format.read_attacks, ()),
        away=table.get("away", _read_absence, None),
        fights=table.get("fights", flag, True),
    )
    if (health := character.health) and health != (clamped := health.clamped()):
        for key in "hp", "stamina":
            if (written := getattr(health, key)) != (most := getattr(clamped, key)):
                notices.append(
                    f"{character.name}'s {key} of {written} is above the maximum: clamped to {most}."
                )
        character = character.but(health=clamped)
    validation.check(character)
    return character


def _read_group(value: object) -> str:
    return notation.group_name(text(value)) if text(value).strip() else ""


def _read_absence(value: object) -> Absence | None:
    if not isinstance(value, dict):
        return Absence() if flag(value) else None
    table = Table(value, ("rest", "elapsed"))
    rest = table.get("rest", typed(notation.one_of, "a kind of rest", RESTS_ELSEWHERE), None)
    return Absence(rest, table.get("elapsed", length, 0) if rest else 0)


def _write_absence(away: Absence) -> Data | bool:
    if away.rest is None:
        return True
    return {"rest": away.rest.value, "elapsed": clock.span(away.elapsed) if away.elapsed else None}


def write(character: Character) -> Data:
    return {
        "name": character.name,
        "side": unless(Side.PARTY.value, character.side.value),
        **dict.fromkeys(SHEET_KEYS),
        **(health_format.write(character.health) if character.health else {}),
        **(vitality_format.write(character.vitality) if character.vitality else {}),
        "stats": stat_block_format.write_stats(character.stats),
        "attacks": stat_block_format.write_attacks(character.attacks),
        "conditions": {each.name: label_format.write_condition(each) for each in character.conditions}
        or None,
        "counters": {each.name: label_format.write_counter(each) for each in character.counters} or None,
        "dead": unless(False, character.dead),
        "hidden": unless(False, character.hidden),
        "away": character.away and _write_absence(character.away),
        "fights": unless(True, character.fights),
        "alias": character.alias or None,
        "group": character.group or None,
        "note": unless("", character.note),
    }
