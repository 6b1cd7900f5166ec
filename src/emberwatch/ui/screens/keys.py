"""The one table of keys. Bindings, the search, menus, the footer, help and the docs are read from it."""

from emberwatch.commands.registry import COMMANDS
from emberwatch.ui.prompts import (
    attacks,
    belongings,
    conditions,
    counters,
    dice,
    health,
    history,
    items,
    players,
    random_tables,
    roster,
    timing,
    turns,
    vitality,
)
from emberwatch.ui.screens import actions, corrections, dialog_keys, live, menus, notes, search
from emberwatch.ui.state.key import Key

MODULES = (
    *(menus, search, actions, corrections, dialog_keys, attacks, belongings, conditions, counters, dice),
    *(health, history, items, players, random_tables, roster, timing, turns, vitality, live, notes),
)


def _place(key: Key) -> int:
    """Puts the screen's own keys first, and the rest in the order of their commands."""
    return list(COMMANDS).index(key.command.word) if key.command else -1


_declared = (it for module in MODULES for it in vars(module).values() if isinstance(it, Key))
KEYS = {key.name: key for key in sorted(_declared, key=_place)}
