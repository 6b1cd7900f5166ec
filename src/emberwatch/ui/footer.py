"""Which keys the footer offers."""

from collections.abc import Callable
from functools import lru_cache

from emberwatch.commands.language.spec import Key
from emberwatch.commands.registry import KEYS, check_targets
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal

# A narrow footer keeps the first that fit, so the urgent and the frequent go before the rest.
FIRST = (
    "gasp",
    "pool",
    "next",
    "damage",
    "heal",
    "spend",
    "wound",
    "injure",
    "rest",
    "undo",
    "fight",
    "command",
)
OFFERED = [key for key in dict.fromkeys([*(KEYS[name] for name in FIRST), *KEYS.values()]) if key.footer]


def usable(campaign: Campaign, targets: list[Character]) -> list[Key]:
    able = _able(tuple(targets))
    return [key for key in able if not key.when or _passes(key.when, campaign)]


@lru_cache(maxsize=64)
def _able(targets: tuple[Character, ...]) -> list[Key]:
    return [key for key in OFFERED if _passes(check_targets, key, targets)]


def _passes(check: Callable[..., object], *args: object) -> bool:
    try:
        check(*args)
    except Refusal:
        return False
    return True
