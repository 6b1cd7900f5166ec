"""A character's `stats` and `attacks`, in both directions."""

import re

from emberwatch import notation
from emberwatch.model import limits
from emberwatch.model.stat_block import Attack, Stat
from emberwatch.notation import stat_block
from emberwatch.storage.format.reading import Table, named, recurring, typed
from emberwatch.storage.toml.merge import Data

dice = recurring(stat_block.dice)


def _read_stat(name: str, value: object) -> Stat:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return Stat(name, typed(stat_block.stat_text)(value))


def _read_attack(name: str, data: object) -> Attack:
    if not isinstance(data, dict):
        return Attack(name, dice(data))
    table = Table(data, ("dice", "ad", "stamina", "deals"))
    return Attack(
        name,
        table.need("dice", dice),
        table.get("ad", typed(stat_block.ad), 0),
        table.get("stamina", typed(notation.number), 0),
        table.get("deals", typed(stat_block.harm), None),
    )


read_stats = named(_read_stat, stat_block.name, limits.STATS)
read_attacks = named(_read_attack, stat_block.name, limits.ATTACKS)


def write_stats(stats: tuple[Stat, ...]) -> Data | None:
    return {each.name: _as_typed(each.text) for each in stats} or None


def write_attacks(attacks: tuple[Attack, ...]) -> Data | None:
    return {each.name: _write_attack(each) for each in attacks} or None


def _write_attack(attack: Attack) -> Data | str:
    if attack == Attack(attack.name, attack.dice):
        return attack.dice
    return {
        "dice": attack.dice,
        "ad": attack.ad or None,
        "stamina": attack.stamina or None,
        "deals": attack.deals and attack.deals.value,
    }


def _as_typed(text: str) -> int | str:
    """A plain number goes without quotes."""
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,8}", text) else text
