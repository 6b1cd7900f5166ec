"""Which format a save is in: 1 while release 1 could read it, and 2 once it uses any other key."""

from typing import Any

OLDEST, NEWEST = 1, 2
ANY_NAME = "*"


def _plain(keys: str) -> dict[str, Any]:
    return {key: {} for key in keys.split()}


# This never changes. A new key needs no mention here: being absent is what makes it format 2.
FORMAT_1 = {
    **_plain("format name day time last_rest"),
    "setup": _plain("sheets abilities vitals pool rest_healing limits"),
    "fight": _plain("round turn order out done delayed"),
    "timers": _plain(ANY_NAME),
    "character": {
        **_plain("name side dead hidden note"),
        **_plain("hp stamina rank had_respite short_rests last_short_rest awake since_long_rest"),
        **_plain("check_due reduced vitals max_vit size wounds extra_dice used magic pool gasp_due"),
        "abilities": _plain(ANY_NAME),
        "injuries": _plain(ANY_NAME),
        "effects": _plain(ANY_NAME),
        "conditions": {ANY_NAME: _plain("rounds turn ends time until ended")},
        "counters": {ANY_NAME: _plain("left max refill")},
    },
}


def needed_by(data: dict[str, Any]) -> int:
    """The format of a parsed save, or of some of its tables."""
    return OLDEST if _fits(data, FORMAT_1) else NEWEST


def _fits(value: object, keys: dict[str, Any]) -> bool:
    if isinstance(value, list):
        return all(_fits(each, keys) for each in value)
    if not isinstance(value, dict):
        return True
    for_any_name = keys.get(ANY_NAME)
    for key, inner in value.items():
        inner_keys = keys.get(key.lower()) if for_any_name is None else for_any_name
        if inner_keys is None or (isinstance(inner, (dict, list)) and not _fits(inner, inner_keys)):
            return False
    return True
