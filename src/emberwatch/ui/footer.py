"""Which keys the footer offers."""

from emberwatch.commands.declare import Key
from emberwatch.commands.table import KEYS, check_applies
from emberwatch.rules.campaign import Campaign
from emberwatch.rules.character import Character
from emberwatch.rules.refusal import Refusal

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
    return [key for key in OFFERED if _applies(key, campaign, targets)]


def _applies(key: Key, campaign: Campaign, targets: list[Character]) -> bool:
    try:
        check_applies(key, campaign, targets)
    except Refusal:
        return False
    return True
