"""What saves and bestiaries of formats 1 and 2 meant differently. Their keys are all still read."""

from typing import Any

from emberwatch.model.character import Character
from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.journal import JournalLine

ANY_NAME = "*"


def _plain(keys: str) -> dict[str, Any]:
    return {key: {} for key in keys.split()}


FORMAT_1_CHARACTER = {
    **_plain("name side dead hidden note"),
    **_plain("hp stamina rank had_respite short_rests last_short_rest awake since_long_rest"),
    **_plain("check_due reduced vitals max_vit size wounds extra_dice used magic pool gasp_due"),
    "abilities": _plain(ANY_NAME),
    "injuries": _plain(ANY_NAME),
    "effects": _plain(ANY_NAME),
    "conditions": {ANY_NAME: _plain("rounds turn ends time until ended")},
    "counters": {ANY_NAME: _plain("left max refill")},
}


def is_release_1_template(top: dict[str, Any], table: dict[str, Any]) -> bool:
    """Returns whether release 1 could have written this template, and so meant the party by no `side`."""
    return str(top.get("format")) == "1" and _has_only(table, FORMAT_1_CHARACTER)


def release_2_key(encounter: str, item: object) -> str:
    """Returns the key under which a history of format 1 or 2 kept a removed table."""
    match item:
        case Character():
            return item.name
        case Encounter():
            return f"encounter\n{item.name}"
        case Troop():
            return f"encounter\n{encounter}\n{item.name}"
        case JournalLine():
            return f"journal\n{item.clock}\n{item.text}"
    return ""


def _has_only(value: object, keys: dict[str, Any]) -> bool:
    if not isinstance(value, dict):
        return True
    inner = ((each, keys.get(ANY_NAME, keys.get(key.lower()))) for key, each in value.items())
    return all(known is not None and _has_only(each, known) for each, known in inner)
