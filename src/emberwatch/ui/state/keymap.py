"""Which key does what, after the user's own bindings."""

import re
from collections.abc import Mapping

from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import listed, quoted
from emberwatch.ui.state.key import Key

NAMED = re.compile(r"space|tab|shift\+tab|delete|insert|left|right|f([1-9]|1[0-2])|ctrl\+[abd-gklnopr-z]")
# The keys of release 1. Any later default gives way, silently, to a binding of the user's.
ESTABLISHED = {
    *"abcdefghijkmnopqrstuvwxyzABCDFGHIJKLMPRSTUVWXYZ+,./:?",
    *("space", "tab", "ctrl+o", "ctrl+p", "ctrl+s", "ctrl+t"),
}


class Keymap:
    """The key for each action. A binding that is mistyped or clashes is reported and dropped."""

    def __init__(self, actions: Mapping[str, Key], rebound: dict[str, str]) -> None:
        self.actions = actions
        self.problems: list[str] = []
        self.own: dict[str, str] = {}
        for name, key in rebound.items():
            try:
                if name not in actions:
                    raise unknown(name, "an action", actions, "The help screen gives each key's name.")
                self.own[name] = _checked(name, key)
            except Refusal as refusal:
                self.problems.append(f"keys: {refusal}")
        while clashing := self._clash():
            self.own = {name: key for name, key in self.own.items() if name not in clashing}

    def key(self, name: str) -> str:
        """Returns an action's key, or nothing if it has given that up and is left with the menu."""
        default = self.actions[name].default
        if name not in self.own and default not in ESTABLISHED and default in self.own.values():
            return ""
        return self.own.get(name, default)

    def _clash(self) -> list[str]:
        for key in self.own.values():
            if len(sharing := [name for name in self.actions if self.key(name) == key]) > 1:
                self.problems.append(
                    f"keys: {listed(sharing, 'and')} clash on {quoted(key)}. Give each its own."
                )
                return sharing
        return []


def _checked(name: str, key: str) -> str:
    key = "space" if key == " " else key
    if len(key) == 1 and key.isprintable() and not key.isdigit():
        return key
    if NAMED.fullmatch(key.lower()):
        return key.lower()
    raise Refusal(
        f"{name} cannot be {quoted(key)}. Use one character (not a digit), or a name like f2 or ctrl+k."
    )
