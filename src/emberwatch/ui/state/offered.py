"""Which keys apply just now, for the footer and the menu."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from emberwatch.commands.registry import TOPICS
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import attackers
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.keymap import Keymap

T = TypeVar("T")
# A narrow footer keeps the first that fit, so the frequent go before the rest.
IN_A_FIGHT = ("next", "damage", "wound", "spend", "undo", "condition", "heal", "injure", "fight")
BETWEEN_FIGHTS = ("damage", "heal", "wound", "spend", "rest", "time", "fight", "undo", "add")
NOT_IN_THE_MENU = ("down", "up", "menu", "palette")


def by_topic(keys: Iterable[Key]) -> dict[str, list[Key]]:
    """Returns the keys under the headings that the help and the docs give them."""
    titles = {command.word: topic.title for topic in TOPICS for command in topic.commands}
    grouped: dict[str, list[Key]] = {}
    for key in keys:
        grouped.setdefault(titles[key.command.word] if key.command else "The screen", []).append(key)
    return grouped


def played(keymap: Keymap, campaign: Campaign) -> list[Key]:
    return [key for key in keymap.actions.values() if key.is_played(campaign)]


def for_footer(keymap: Keymap, campaign: Campaign, targets: list[Character]) -> list[Key]:
    """Returns what the targets' plight calls for, then what is usual at such a time, then the rest."""
    usual = IN_A_FIGHT if campaign.fight else BETWEEN_FIGHTS

    def rank(key: Key) -> int:
        if key.name == usual[0] == "next":
            return -3
        if key.name == "strike" and attackers.armed_and_up(campaign):
            return -2
        if key.urgent and any(map(key.urgent, targets)):
            return -1
        return usual.index(key.name) if key.name in usual else len(usual)

    return sorted((key for key in _applying(keymap, campaign, targets) if key.footer), key=rank)


def for_menu(keymap: Keymap, campaign: Campaign, targets: list[Character]) -> list[Key]:
    """Returns what the footer offers, then whatever else acts on the targets, then the rest."""
    others = (
        key
        for key in _applying(keymap, campaign, targets)
        if key.is_played(campaign) and key.name not in NOT_IN_THE_MENU
    )
    ranked = sorted(others, key=lambda key: (not key.has_targets, key.command is None))
    return list(dict.fromkeys([*for_footer(keymap, campaign, targets), *ranked]))


def _applying(keymap: Keymap, campaign: Campaign, targets: list[Character]) -> list[Key]:
    return [key for key in _suiting(keymap, tuple(targets)) if not key.when or _passes(key.when, campaign)]


@lru_cache(maxsize=64)
def _suiting(keymap: Keymap, targets: tuple[Character, ...]) -> list[Key]:
    return [key for key in keymap.actions.values() if _passes(key.check_targets, targets)]


def _passes(check: Callable[[T], object], argument: T) -> bool:
    try:
        check(argument)
    except Refusal:
        return False
    return True
