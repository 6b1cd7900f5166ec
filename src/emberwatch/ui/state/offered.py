"""Which keys apply just now, for the footer and the menu."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from emberwatch.commands.language.spec import Key
from emberwatch.commands.registry import KEYS, check_targets, keys_for
from emberwatch.commands.screen_keys import SCREEN_KEYS
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import attackers

T = TypeVar("T")
# A narrow footer keeps the first that fit, so the frequent go before the rest.
IN_A_FIGHT = ("next", "damage", "wound", "spend", "undo", "condition", "heal", "injure", "fight")
BETWEEN_FIGHTS = ("damage", "heal", "wound", "spend", "rest", "time", "fight", "undo", "add")
NOT_IN_THE_MENU = ("down", "up", "menu", "palette")


def applying(campaign: Campaign, targets: list[Character]) -> list[Key]:
    return [key for key in _suiting(tuple(targets)) if not key.when or _passes(key.when, campaign)]


def for_footer(campaign: Campaign, targets: list[Character]) -> list[Key]:
    """First what the targets' plight calls for, then what is usual at such a time, then the rest."""
    usual = IN_A_FIGHT if campaign.fight else BETWEEN_FIGHTS

    def rank(key: Key) -> int:
        if key.name == usual[0] == "next":
            return -3
        if key.name == "strike" and attackers.armed_and_up(campaign):
            return -2
        if key.urgent and any(map(key.urgent, targets)):
            return -1
        return usual.index(key.name) if key.name in usual else len(usual)

    return sorted((key for key in applying(campaign, targets) if key.footer), key=rank)


def for_menu(campaign: Campaign, targets: list[Character]) -> list[Key]:
    """What the footer offers, then whatever else acts on the targets, then the rest."""
    played = [key for keys in keys_for(campaign).values() for key in keys]
    others = (key for key in applying(campaign, targets) if key in played and key.name not in NOT_IN_THE_MENU)
    ranked = sorted(others, key=lambda key: (not key.has_targets, key in SCREEN_KEYS))
    return list(dict.fromkeys([*for_footer(campaign, targets), *ranked]))


@lru_cache(maxsize=64)
def _suiting(targets: tuple[Character, ...]) -> list[Key]:
    return [key for key in KEYS.values() if _passes(lambda key: check_targets(key, targets), key)]


def _passes(check: Callable[[T], object], argument: T) -> bool:
    try:
        check(argument)
    except Refusal:
        return False
    return True
